/* Compiled once for each instruction set, with TB_LANES and TB_KERNEL set by the build. */
#include "sampler/tb-stage-filter.h"

/* A rotated view crosses the texture's rows, so it is drawn in columns this wide to stay in the cache. */
#define COLUMN_WIDTH 32

/* A batch, and the runs of the frame that its pixels belong to. */
typedef struct
{
  TbBatch batch;
  int n_runs;
  struct
  {
    TbRgba *pixels;
    int count;
  } runs[TB_BATCH_SIZE];
} Queue;

/* Replaces each pixel of the batch by the patch drawn over it. */
static void
shade (const TbShading *restrict shading, TbBatch *restrict batch)
{
  TbUints *pixels = (TbUints *) batch->pixels;
  int n_vectors = count_vectors (batch);
  TbSums sums;

  pad_batch (batch);
  if (shading->last_level < 0)
    {
      for (int v = 0; v < n_vectors; v++)
        pixels[v] = pack_colors (shading, incomplete_color ());
      return;
    }

  sample_batch (shading, batch, &sums);
  for (int v = 0; v < n_vectors; v++)
    pixels[v] = pack_colors (
        shading, blend_colors (shading, resolve_sum (shading, sums.colors[v], sums.border[v]), pixels[v]));
}

static void
flush (const TbShading *shading, Queue *queue)
{
  const TbRgba *from = queue->batch.pixels;

  if (queue->n_runs == 0)
    return;

  shade (shading, &queue->batch);
  for (int i = 0; i < queue->n_runs; from += queue->runs[i++].count)
    memcpy (queue->runs[i].pixels, from, queue->runs[i].count * sizeof (TbRgba));
  queue->n_runs = queue->batch.count = 0;
}

TB_INLINE void
enqueue (const TbShading *shading, Queue *queue, TbRgba *row, int y, int left, int right)
{
  static const _Alignas(
      64) float steps[TB_MAX_LANES] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
  TbBatch *batch = &queue->batch;

  while (left < right)
    {
      int start = batch->count;
      int count = MIN (right - left, TB_BATCH_SIZE - start);
      TbFloats xs = *(const TbFloats *) steps + (float) left;
      TbFloats ys = floats ((float) y);

      for (int i = start; i < start + count; i += TB_LANES, xs += TB_LANES)
        {
          memcpy (&batch->x[i], &xs, sizeof xs);
          memcpy (&batch->y[i], &ys, sizeof ys);
        }
      if (shading->blend != TB_BLEND_OFF)
        memcpy (&batch->pixels[start], row + left, count * sizeof (TbRgba));

      queue->runs[queue->n_runs].pixels = row + left;
      queue->runs[queue->n_runs++].count = count;
      left += count;
      batch->count += count;
      if (batch->count == TB_BATCH_SIZE)
        flush (shading, queue);
    }
}

static void
draw (const TbShading *shading, const TbSpan *spans, int top, int n_rows, TbImage *frame)
{
  int width = shading->st[1].x == 0 ? frame->width : COLUMN_WIDTH;
  TbSpan bounds = { frame->width, 0 };
  Queue queue;

  for (int row = 0; row < n_rows; row++)
    if (spans[row].left < spans[row].right)
      bounds = (TbSpan){ MIN (bounds.left, spans[row].left), MAX (bounds.right, spans[row].right) };

  queue.n_runs = queue.batch.count = 0;
  for (int left = bounds.left; left < bounds.right; left += width)
    for (int row = n_rows - 1; row >= 0; row--)
      enqueue (shading, &queue, tb_image_get_row (frame, top + row), top + row, MAX (spans[row].left, left),
               MIN (spans[row].right, left + width));
  flush (shading, &queue);
}

const TbKernel TB_KERNEL = { TB_KERNEL_NAME, draw };
