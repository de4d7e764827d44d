#include "texture/tb-mip.h"

#include "base/tb-parallel.h"
#include "image/tb-light.h"

#define TEXELS_PER_JOB 65536

/* More than the error of a sum, so that an exact half rounds up wherever in the level it falls. */
#define TIE_BREAK 0x1p-13F

typedef guint32 Texels __attribute__ ((vector_size (16), aligned (4), may_alias));

/* The old texels that one new texel covers along an axis. */
typedef struct
{
  int first;
  int count;
  float weights[3];
} Cover;

typedef struct
{
  const TbImage *from;
  TbImage *to;
  TbMipPart part;
  const TbSrgb *srgb;
  Cover *columns; /* none where each new texel is the plain mean of 2×2 */
  int rows_per_job;
} Reduction;

static Cover
find_cover (int index, int old_size)
{
  int new_size = MAX (old_size / 2, 1);

  /* In units of 1 / new_size of an old texel, all the edges are whole numbers. */
  gint64 start = (gint64) index * old_size;
  gint64 end = start + old_size;
  Cover cover = { .first = (int) (start / new_size) };

  for (gint64 edge = (gint64) cover.first * new_size; edge < end; edge += new_size)
    cover.weights[cover.count++] =
        (float) (MIN (edge + new_size, end) - MAX (edge, start)) / (float) old_size;
  return cover;
}

/* Inlined with constants for `srgb` being NULL and for the counts, its inner loops unroll. */
static inline __attribute__ ((always_inline)) void
weigh_row (const Reduction *reduction, const TbSrgb *srgb, const TbRgba *const *old_rows, const Cover *rows,
           int n_rows, int n_columns, TbRgba *restrict to)
{
  for (int x = 0; x < reduction->to->width; x++)
    {
      const Cover *columns = &reduction->columns[x];
      TbLight sum = TIE_BREAK + (TbLight){ 0 };

#pragma GCC unroll 3
      for (int j = 0; j < n_rows; j++)
#pragma GCC unroll 3
        for (int i = 0; i < n_columns; i++)
          sum += tb_light_unpack (old_rows[j][columns->first + i], srgb)
                 * (columns->weights[i] * rows->weights[j]);
      to[x] = tb_light_pack (sum, srgb);
    }
}

static void
reduce_row (const Reduction *reduction, int y, TbRgba *room)
{
  Cover rows = find_cover (reduction->part.to.y + y, reduction->part.old_size[1]);
  int n_columns = reduction->columns[0].count; /* 1, 2 or 3, by the old width alone */
  TbRgba *to = tb_image_get_row (reduction->to, y);
  const TbRgba *old_rows[3] = { NULL };

  for (gssize j = 0; j < rows.count; j++)
    old_rows[j] = tb_image_read_row (reduction->from, rows.first - reduction->part.from[1] + (int) j,
                                     room + j * reduction->from->width);

  if (reduction->srgb && rows.count == 2 && n_columns == 2)
    weigh_row (reduction, reduction->srgb, old_rows, &rows, 2, 2, to);
  else if (reduction->srgb)
    weigh_row (reduction, reduction->srgb, old_rows, &rows, rows.count, n_columns, to);
  else if (n_columns == 3)
    weigh_row (reduction, NULL, old_rows, &rows, rows.count, 3, to);
  else
    weigh_row (reduction, NULL, old_rows, &rows, rows.count, n_columns, to);
}

/* Four new texels from eight on each of two rows, two channels to a 32-bit sum. */
static inline void
average_blocks (const TbRgba *upper, const TbRgba *lower, TbRgba *to)
{
  Texels sums[2] = { { 0 }, { 0 } };

  for (int half = 0; half < 2; half++)
    {
      Texels left = (((const Texels *) upper)[0] >> 8 * half & 0x00ff00ff)
                    + (((const Texels *) lower)[0] >> 8 * half & 0x00ff00ff);
      Texels right = (((const Texels *) upper)[1] >> 8 * half & 0x00ff00ff)
                     + (((const Texels *) lower)[1] >> 8 * half & 0x00ff00ff);
      Texels sum = __builtin_shufflevector (left, right, 0, 2, 4, 6)
                   + __builtin_shufflevector (left, right, 1, 3, 5, 7);

      sums[half] = (sum + 0x00020002) >> 2 & 0x00ff00ff;
    }
  *(Texels *) to = sums[0] | sums[1] << 8;
}

static void
halve_row (const Reduction *reduction, int y, TbRgba *room)
{
  const TbRgba *upper = tb_image_read_row (reduction->from, 2 * y, room);
  const TbRgba *lower = tb_image_read_row (reduction->from, 2 * y + 1, room + reduction->from->width);
  TbRgba *to = tb_image_get_row (reduction->to, y);
  int last = reduction->to->width - 4;

  /* A tile's rows are short and far apart, which the processor does not foresee. They are made upwards. */
  gssize ahead = y > 1 && !tb_image_is_sparse (reduction->from) ? (gssize) 4 * reduction->from->stride : 0;

  /* The last step backs up to fit, and writes a few texels twice. */
  for (int next = 0; next < last + 4; next += 4)
    {
      gssize x = MIN (next, last);

      __builtin_prefetch (upper + 2 * x + ahead);
      __builtin_prefetch (lower + 2 * x + ahead);
      average_blocks (upper + 2 * x, lower + 2 * x, to + x);
    }
}

static void
reduce_rows (int job, gpointer data)
{
  const Reduction *reduction = data;
  int top = job * reduction->rows_per_job;
  g_autofree TbRgba *room = g_new (TbRgba, (gsize) 3 * reduction->from->width);

  for (int y = MIN (top + reduction->rows_per_job, reduction->to->height) - 1; y >= top; y--)
    (reduction->columns ? reduce_row : halve_row) (reduction, y, room);
}

TbMipPart
tb_mip_part_get (const TbImage *from, const TbMipPart *part)
{
  if (part)
    return *part;
  return (TbMipPart){ { from->width, from->height },
                      .to = { 0, 0, MAX (from->width / 2, 1), MAX (from->height / 2, 1) } };
}

/* The old texels that the new part covers. It moves `part->from` to their top left. */
static TbImage *
new_covered (const TbImage *from, TbMipPart *part, GError **error)
{
  const TbRectangle *to = &part->to;
  Cover first[2] = { find_cover (to->x, part->old_size[0]), find_cover (to->y, part->old_size[1]) };
  Cover last[2] = { find_cover (to->x + to->width - 1, part->old_size[0]),
                    find_cover (to->y + to->height - 1, part->old_size[1]) };
  TbImage *covered = tb_image_try_new (last[0].first + last[0].count - first[0].first,
                                       last[1].first + last[1].count - first[1].first, error);

  if (covered)
    tb_image_fill_from (covered, from, first[0].first - part->from[0], first[1].first - part->from[1]);
  part->from[0] = first[0].first;
  part->from[1] = first[1].first;
  return covered;
}

TbImage *
tb_mip_new_level (const TbImage *from, const TbMipPart *part, gboolean is_srgb, GError **error)
{
  Reduction reduction = { .part = tb_mip_part_get (from, part), .srgb = is_srgb ? tb_srgb_get () : NULL };
  const TbMipPart *at = &reduction.part;
  g_autoptr (TbImage) covered = NULL;
  g_autofree Cover *columns = NULL;

  if (part && !(covered = new_covered (from, &reduction.part, error)))
    return NULL;
  reduction.from = covered ? covered : from;
  if (!(reduction.to = tb_image_try_new (at->to.width, at->to.height, error)))
    return NULL;

  if (is_srgb || at->old_size[0] % 2 || at->old_size[1] % 2 || at->to.width < 4)
    {
      reduction.columns = columns = g_new (Cover, at->to.width);
      for (int x = 0; x < at->to.width; x++)
        {
          columns[x] = find_cover (at->to.x + x, at->old_size[0]);
          columns[x].first -= at->from[0];
        }
    }

  reduction.rows_per_job = TEXELS_PER_JOB / at->to.width;
  tb_parallel_for ((at->to.height - 1) / reduction.rows_per_job + 1, reduce_rows, &reduction);
  return reduction.to;
}

TbImage *
tb_mip_new_point_level (const TbImage *from, const TbMipPart *part, GError **error)
{
  TbMipPart at = tb_mip_part_get (from, part);
  TbImage *to = tb_image_try_new (at.to.width, at.to.height, error);
  g_autofree TbRgba *room = g_new (TbRgba, from->width);

  for (int y = 0; to && y < to->height; y++)
    {
      const TbRgba *source =
          tb_image_read_row (from, CLAMP (2 * (at.to.y + y) - at.from[1], 0, from->height - 1), room);
      TbRgba *row = tb_image_get_row (to, y);

      for (int x = 0; x < to->width; x++)
        row[x] = source[CLAMP (2 * (at.to.x + x) - at.from[0], 0, from->width - 1)];
    }
  return to;
}
