#include "texture/tb-mip-sinc.h"

#include <math.h>

#include "base/tb-parallel.h"
#include "image/tb-light.h"

#define KAISER_ALPHA 4
#define ROWS_PER_JOB 128

/* A side shrinks by at most 3, from three texels to one. */
#define MAX_TAPS (2 * TB_MIP_SINC_RADIUS * 3)

/* How far taps may lie past the edge of a part. */
#define MAX_REACH (2 * MAX_TAPS)
#define HALVING_TAPS (2 * TB_MIP_SINC_RADIUS * 2)

/* The old texels that one new texel reads along an axis. They may lie past the edges. */
typedef struct
{
  int first;
  int count;
  float weights[MAX_TAPS]; /* zero past the count */
} Taps;

typedef struct
{
  const TbImage *from;
  TbImage *to;
  const TbSrgb *srgb;
  gboolean wraps;
  gboolean halves; /* the whole level's width is even */
  const Taps *columns;
  const Taps *rows;
} Reduction;

static double
sinc (double x)
{
  return x == 0 ? 1 : sin (G_PI * x) / (G_PI * x);
}

/* The modified Bessel function I₀, by its series. */
static double
bessel (double x)
{
  double term = 1;
  double sum = 1;

  for (int k = 1; k < 16; k++)
    {
      term *= x * x / (4 * k * k);
      sum += term;
    }
  return sum;
}

static double
weigh (TbMipFilter filter, double x)
{
  double along = x / TB_MIP_SINC_RADIUS;

  if (filter == TB_MIP_FILTER_LANCZOS)
    return sinc (x) * sinc (along);
  return sinc (x) * bessel (KAISER_ALPHA * sqrt (MAX (1 - along * along, 0)));
}

static Taps *
new_taps (TbMipFilter filter, const TbMipPart *part, int axis)
{
  int old_size = part->old_size[axis];
  int new_size = MAX (old_size / 2, 1);
  int count = axis ? part->to.height : part->to.width;
  Taps *all = g_new0 (Taps, count);
  double ratio = (double) old_size / new_size;

  for (int index = 0; index < count; index++)
    {
      Taps *taps = &all[index];
      double centre = ((axis ? part->to.y : part->to.x) + index + 0.5) * ratio - 0.5 - part->from[axis];
      float sum = 0;

      if (index > 0 && old_size == 2 * new_size)
        {
          *taps = taps[-1];
          taps->first += 2;
          continue;
        }

      taps->first = (int) floor (centre - TB_MIP_SINC_RADIUS * ratio) + 1;
      taps->count = (int) ceil (centre + TB_MIP_SINC_RADIUS * ratio) - taps->first;
      for (int i = 0; i < taps->count; i++)
        sum += taps->weights[i] = (float) weigh (filter, (taps->first + i - centre) / ratio);
      for (int i = 0; i < taps->count; i++)
        taps->weights[i] /= sum;
    }
  return all;
}

static inline int
bring_inside (const Reduction *reduction, int index, int size)
{
  if (index >= 0 && index < size)
    return index;
  return reduction->wraps ? (index % size + size) % size : CLAMP (index, 0, size - 1);
}

/* Inlined with a constant `count`, these two loops unroll. */
static inline __attribute__ ((always_inline)) void
narrow_line (const Taps *columns, int count, const TbLight *line, TbLight *restrict narrowed, int width)
{
  for (int x = 0; x < width; x++)
    {
      const Taps *taps = count == HALVING_TAPS ? columns : &columns[x];
      const TbLight *first = line + (count == HALVING_TAPS ? taps->first + 2 * x : taps->first);
      TbLight sum = { 0 };

#pragma GCC unroll 18
      for (int i = 0; i < count; i++)
        sum += first[i] * taps->weights[i];
      narrowed[x] = sum;
    }
}

static inline __attribute__ ((always_inline)) void
blend_rows (const Reduction *reduction, Taps taps, int count, const TbLight *const *rows, TbRgba *restrict to)
{
  for (int x = 0; x < reduction->to->width; x++)
    {
      TbLight sum = { 0 };

#pragma GCC unroll 18
      for (int j = 0; j < count; j++)
        sum += rows[j][x] * taps.weights[j];

      TbCodes is_over = sum > 255;
      TbCodes clamped = ((TbCodes) sum & (sum > 0) & ~is_over) | ((TbCodes) (255 + (TbLight){ 0 }) & is_over);
      to[x] = tb_light_pack ((TbLight) clamped, reduction->srgb);
    }
}

/* `line` has room for the old row and MAX_REACH more on each side. */
static void
narrow_row (const Reduction *reduction, int y, TbRgba *room, TbLight *line, TbLight *narrowed)
{
  int width = reduction->from->width;
  const TbRgba *row =
      tb_image_read_row (reduction->from, bring_inside (reduction, y, reduction->from->height), room);

  line += (gsize) MAX_REACH;
  for (int x = 0; x < width; x++)
    line[x] = tb_light_unpack (row[x], reduction->srgb);
  for (int past = 0; past < MAX_REACH; past++)
    {
      line[-1 - past] = line[bring_inside (reduction, -1 - past, width)];
      line[width + past] = line[bring_inside (reduction, width + past, width)];
    }

  if (reduction->halves)
    narrow_line (reduction->columns, HALVING_TAPS, line, narrowed, reduction->to->width);
  else
    narrow_line (reduction->columns, MAX_TAPS, line, narrowed, reduction->to->width);
}

static void
reduce_rows (int job, gpointer data)
{
  const Reduction *reduction = data;
  gsize width = reduction->to->width;
  int top = job * ROWS_PER_JOB;
  g_autofree TbRgba *room = g_new (TbRgba, reduction->from->width);
  g_autofree TbLight *line = g_new (TbLight, reduction->from->width + 2 * MAX_REACH);
  g_autofree TbLight *recent = g_new (TbLight, (gsize) MAX_TAPS * width); /* narrowed rows, in rotation */
  int next = reduction->rows[top].first;

  for (int y = top; y < MIN (top + ROWS_PER_JOB, reduction->to->height); y++)
    {
      const Taps *taps = &reduction->rows[y];
      const TbLight *rows[MAX_TAPS];
      TbRgba *to = tb_image_get_row (reduction->to, y);

      for (; next < taps->first + taps->count; next++)
        narrow_row (reduction, next, room, line, recent + (next + MAX_REACH) % MAX_TAPS * width);
      for (int j = 0; j < taps->count; j++)
        rows[j] = recent + (taps->first + j + MAX_REACH) % MAX_TAPS * width;

      if (taps->count == HALVING_TAPS)
        blend_rows (reduction, *taps, HALVING_TAPS, rows, to);
      else
        blend_rows (reduction, *taps, taps->count, rows, to);
    }
}

TbImage *
tb_mip_sinc_new_level (const TbImage *from, const TbMipPart *part, const TbScene *scene, GError **error)
{
  TbMipPart at = tb_mip_part_get (from, part);
  TbImage *to = tb_image_try_new (at.to.width, at.to.height, error);

  if (!to)
    return NULL;

  g_autofree Taps *columns = new_taps (scene->recipe.mip_filter, &at, 0);
  g_autofree Taps *rows = new_taps (scene->recipe.mip_filter, &at, 1);
  Reduction reduction = { from,
                          to,
                          tb_scene_mips_in_light (scene) ? tb_srgb_get () : NULL,
                          scene->recipe.mip_edges == TB_MIP_EDGES_WRAP,
                          at.old_size[0] % 2 == 0,
                          columns,
                          rows };

  tb_parallel_for ((to->height - 1) / ROWS_PER_JOB + 1, reduce_rows, &reduction);
  return to;
}
