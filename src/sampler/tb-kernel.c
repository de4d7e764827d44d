/* Compiled once for each instruction set, with TB_LANES and TB_KERNEL set by the build. */
#include "sampler/tb-stage-bound.h"
#include "sampler/tb-stage-shortcuts.h"

/* Replaces each pixel of the batch. */
typedef void (*ShadeFunc) (const TbShading *shading, TbBatch *batch);

/* A batch, and the runs of the frame that its pixels belong to. */
typedef struct
{
  TbBatch batch;
  ShadeFunc shade;
  int n_runs;
  struct
  {
    TbRgba *pixels;
    int count;
  } runs[TB_BATCH_SIZE];
} Queue;

/* Unpacking a texel, weighing it by one and packing it again would give the same bits. */
TB_INLINE void
copy_texels (const TbShading *restrict shading, const TbSamples *samples, TbUints *restrict pixels)
{
  TbImage level = *shading->texture->levels[level_of_step (shading, samples->first_step)];
  TbInts offsets[TB_BATCH_VECTORS];

  for (int v = 0; v < samples->n_vectors; v++)
    {
      TbFloats border = floats (0);
      TbTaps taps;

      find_taps (shading, &level, TB_FILTER_NEAREST, &samples->at[v], floats (1), &taps, &border);
      offsets[v] = taps.offsets[0];
    }
  for (int v = 0; v < samples->n_vectors; v++)
    pixels[v] = gather (level.texels, &offsets[v]);
}

TB_INLINE TbUints
finish_pixels (const TbShading *shading, TbColors sum, const TbFloats *border, TbUints behind)
{
  return pack_colors (shading, blend_colors (shading, resolve_sum (shading, sum, border), behind));
}

/* With one level there is nothing to add up, so the sums stay in registers. */
TB_INLINE void
filter_one_level (const TbShading *restrict shading, const TbSamples *samples, TbUints *restrict pixels)
{
  TbImage level = *shading->texture->levels[level_of_step (shading, samples->first_step)];
  TbTaps taps[TB_BATCH_VECTORS];
  TbFloats border[TB_BATCH_VECTORS];

  for (int v = 0; v < samples->n_vectors; v++)
    {
      border[v] = floats (0);
      find_taps (shading, &level, TB_FILTER_LINEAR, &samples->at[v], floats (1), &taps[v], &border[v]);
      if (needs_prefetch (shading, &level))
        prefetch_taps (level.texels, TB_FILTER_LINEAR, &taps[v]);
    }
  for (int v = 0; v < samples->n_vectors; v++)
    {
      TbColors sum = { 0 };

      add_taps (shading, level.texels, TB_FILTER_LINEAR, FALSE, &taps[v], &sum);
      pixels[v] = finish_pixels (shading, sum, &border[v], pixels[v]);
    }
}

static void
shade_color (const TbShading *restrict shading, TbBatch *restrict batch)
{
  TbUints *pixels = (TbUints *) batch->pixels;
  TbSamples samples;
  TbSums sums;

  if (shading->last_level < 0)
    {
      for (int v = 0; v < count_vectors (batch); v++)
        pixels[v] = pack_colors (shading, blend_colors (shading, incomplete_color (), pixels[v]));
      return;
    }

  locate_samples (shading, batch, &samples);
  gboolean has_one_level = samples.first_step == samples.last_step && shading->scene->sampler.anisotropy == 1;
  TbFilter filter = filter_of_step (shading, samples.first_step);

  if (has_one_level && filter == TB_FILTER_NEAREST && shading->keeps_texels)
    copy_texels (shading, &samples, pixels);
  else if (has_one_level && filter == TB_FILTER_LINEAR && !shading->is_srgb)
    filter_one_level (shading, &samples, pixels);
  else
    {
      filter_samples (shading, &samples, add_step, &sums);
      for (int v = 0; v < samples.n_vectors; v++)
        pixels[v] = finish_pixels (shading, sums.colors[v], &sums.border[v], pixels[v]);
    }
}

static void
shade_with_shortcuts (const TbShading *restrict shading, TbBatch *restrict batch)
{
  TbUints *pixels = (TbUints *) batch->pixels;
  TbSamples samples;
  TbSums sums;

  locate_samples (shading, batch, &samples);
  if (shading->needs_lod)
    estimate_levels (shading, batch, &samples);
  filter_samples (shading, &samples, add_step_inexactly, &sums);
  for (int v = 0; v < samples.n_vectors; v++)
    pixels[v] = finish_pixels (shading, sums.colors[v], &sums.border[v], pixels[v]);
}

static ShadeFunc
choose_color_func (const TbShading *shading)
{
  return shading->shortcuts && shading->last_level >= 0 ? shade_with_shortcuts : shade_color;
}

static void
shade_lambda (const TbShading *restrict shading, TbBatch *restrict batch)
{
  for (int v = 0; v < count_vectors (batch); v++)
    {
      TbCoordinates at;
      TbProbes probes;
      TbFloats inverse_q = find_coordinates (shading, get_x (batch, v), get_y (batch, v), &at);
      TbFootprint footprint = find_given_footprint (shading, get_x (batch, v), get_y (batch, v), inverse_q);

      ((TbUints *) batch->pixels)[v] = (TbUints) find_lambda (
          shading, 0.5F * log2_floats (find_rho_squared (shading, &footprint, &probes)));
    }
}

static void
flush (const TbShading *shading, Queue *queue)
{
  const TbRgba *from = queue->batch.pixels;

  if (queue->n_runs == 0)
    return;

  pad_batch (&queue->batch);
  queue->shade (shading, &queue->batch);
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
draw (TbPass pass, const TbShading *shading, const TbPixelSpan *spans, int top, int n_rows, TbImage *frame)
{
  int width = shading->is_rotated || shading->has_jumps ? TB_COLUMN_WIDTH : frame->width;
  TbPixelSpan bounds = { frame->width, 0 };
  Queue queue;

  for (int row = 0; row < n_rows; row++)
    if (spans[row].left < spans[row].right)
      bounds = (TbPixelSpan){ MIN (bounds.left, spans[row].left), MAX (bounds.right, spans[row].right) };

  queue.shade = pass == TB_PASS_COLOR ? choose_color_func (shading) : shade_lambda;
  queue.n_runs = queue.batch.count = 0;
  for (int left = bounds.left; left < bounds.right; left += width)
    for (int row = n_rows - 1; row >= 0; row--)
      enqueue (shading, &queue, tb_image_get_row (frame, top + row), top + row, MAX (spans[row].left, left),
               MIN (spans[row].right, left + width));
  flush (shading, &queue);
}

static void
shade (const TbShading *shading, TbBatch *batch)
{
  pad_batch (batch);
  choose_color_func (shading) (shading, batch);
}

const TbKernel TB_KERNEL = { TB_KERNEL_NAME, draw, shade, shade_lambda, admit, bound };
