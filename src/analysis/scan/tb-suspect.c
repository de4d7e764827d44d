#include "analysis/scan/tb-suspect.h"

#include <math.h>

#include "analysis/seams/tb-seam-levels.h"
#include "asset/tb-cutout.h"

/* In texels. A line is judged by its worst stretch this long, and one of less than half that is a speck. */
#define STRETCH 16

/* In texels: the side of the squares that are compared for their fringe or their detail. */
#define BLOCK 16

/* Detail is sampled on every so many rows, and a large image in at most so many blocks a side. */
#define DETAIL_ROWS 3
#define DETAIL_BLOCKS 32

#define COLOR_BITS TB_RGBA (255, 255, 255, 0)

static int
get_alpha (TbRgba texel)
{
  return tb_rgba_channel (texel, 3);
}

/* The most by which two texels can look different, on any background. */
static int
measure_step (TbRgba a, TbRgba b)
{
  int step = 255 * ABS (get_alpha (a) - get_alpha (b));

  for (int c = 0; c < 3 && a != b; c++)
    {
      int difference = tb_rgba_channel (a, c) * get_alpha (a) - tb_rgba_channel (b, c) * get_alpha (b);

      step = MAX (step, ABS (difference));
    }
  return step / 255;
}

/* One side of a cell. `axis` runs across it. */
typedef struct
{
  const TbImage *image;
  const TbSampler *wraps;
  int axis;
  int inner;         /* the cell's last line of texels */
  int outwards;      /* 1 or -1 */
  int start, length; /* along it */

  /* A filter at the edge gives each of the first `near` lines outside one weight, and the rest another. */
  int near, depth;
  double weights[2];
} Side;

static int
get_size (const TbImage *image, int axis)
{
  return axis ? image->height : image->width;
}

static TbRgba
get_texel (const Side *side, int across, int along)
{
  return side->axis ? tb_image_get_row (side->image, across)[along]
                    : tb_image_get_row (side->image, along)[across];
}

/* `own` stands for whatever this search is not about. */
static TbRgba
get_outer_texel (const Side *side, int distance, int along, TbRgba own)
{
  int size = get_size (side->image, side->axis);
  int across = side->inner + side->outwards * distance;

  if (across >= 0 && across < size)
    return side->wraps ? own : get_texel (side, across, along);
  if (side->wraps && side->wraps->wrap[side->axis] == TB_WRAP_REPEAT)
    return get_texel (side, (across % size + size) % size, along);
  return side->wraps && tb_wrap_reads_border (side->wraps->wrap[side->axis]) ? side->wraps->border_color
                                                                             : own;
}

/* The filter blends the level's two texels round the edge, and each is a mean of the image's. */
static void
find_weights (Side *side, int level)
{
  int size = get_size (side->image, side->axis);
  double width = (double) size / MAX (size >> level, 1);
  double edge = side->outwards > 0 ? side->inner + 1 : size - side->inner;
  double first = floor (edge / width - 0.5);
  double share = edge / width - 0.5 - first;

  side->near = (int) ceil ((first + 1) * width - edge);
  side->depth = (int) ceil ((first + 2) * width - edge);
  side->weights[0] = (1 - share) / width;
  side->weights[1] = share / width;
}

typedef struct
{
  float all, foreign, stray;
} Error;

/* One step past either end is the corner, which is compared with the side's last texel. */
static Error
measure_across (const Side *side, int index, gboolean *is_solid)
{
  TbRgba own = get_texel (side, side->inner, side->start + CLAMP (index, 0, side->length - 1));
  int along = CLAMP (side->start + index, 0, get_size (side->image, !side->axis) - 1);
  Error error = { 0 };

  *is_solid &= get_alpha (own) == 255;
  for (int distance = 1; distance <= side->depth; distance++)
    {
      TbRgba outer = get_outer_texel (side, distance, along, own);
      float step =
          outer == own ? 0 : (float) (side->weights[distance > side->near] * measure_step (own, outer));

      error.all += step;
      error.foreign += step * (float) get_alpha (outer) / 255;
    }
  error.stray = error.foreign * (float) (255 - get_alpha (own)) / 255;
  return error;
}

static void
search_side (TbSuspect *suspect, const Side *side, TbSide name, const TbRectangle *cell)
{
  double divisor = CLAMP (side->length, STRETCH / 2, STRETCH);
  Error recent[STRETCH] = { { 0 } };
  double sums[2] = { 0 };
  Error total = { 0 };

  for (int i = -1; i <= side->length; i++)
    {
      Error error = measure_across (side, i, &suspect->is_solid);
      Error *oldest = &recent[(i + 1) % STRETCH];
      gboolean is_corner = i < 0 || i == side->length;

      if (!is_corner)
        {
          sums[0] += error.all - oldest->all;
          sums[1] += error.foreign - oldest->foreign;
          *oldest = error;
          total.foreign += error.foreign;
          total.stray += error.stray;
        }
      suspect->line = MAX (suspect->line, (sums[0] + sums[1]) / 2 / divisor);

      double peak = is_corner ? error.all / 2 : error.all;
      double rank = peak + (sums[0] + 2 * sums[1]) / divisor;
      if (peak > TB_SEAM_PIXEL_ERROR && rank > suspect->rank)
        {
          suspect->rank = rank;
          suspect->side = name;
          suspect->at[side->axis] = side->outwards > 0 ? (side->axis ? cell->height : cell->width) : 0;
          suspect->at[!side->axis] = is_corner ? MAX (i, 0) : i + 0.5;
        }
    }
  suspect->foreign = MAX (suspect->foreign, total.foreign / MAX (side->length, STRETCH));
  suspect->stray = MAX (suspect->stray, total.stray / MAX (side->length, STRETCH));
}

TbSuspect
tb_suspect_find_line (const TbImage *image, TbRectangle cell, int level, const TbSampler *wraps)
{
  const int low[2] = { cell.x, cell.y };
  const int size[2] = { cell.width, cell.height };
  TbSuspect suspect = { .is_solid = TRUE };

  for (TbSide name = TB_SIDE_TOP; name <= TB_SIDE_RIGHT && cell.width > 0 && cell.height > 0; name++)
    {
      int axis = name <= TB_SIDE_BOTTOM;
      gboolean is_far = name == TB_SIDE_BOTTOM || name == TB_SIDE_RIGHT;
      Side side = { image,           wraps,      axis,       is_far ? low[axis] + size[axis] - 1 : low[axis],
                    is_far ? 1 : -1, low[!axis], size[!axis] };

      find_weights (&side, level);
      search_side (&suspect, &side, name, &cell);
    }
  return suspect.rank > 0 ? suspect : (TbSuspect){ 0 };
}

static gboolean
is_own (const TbImage *mask, int x, int y)
{
  return x >= 0 && y >= 0 && x < mask->width && y < mask->height
         && tb_image_get_row (mask, y)[x] >= TB_MASK_OWN;
}

/* An outline has no sides to follow, so its errors are summed as if they lay in one line. */
TbSuspect
tb_suspect_find_polygon_line (const TbImage *image, const TbRegions *regions, int frame)
{
  static const int ways[4][2] = { { 0, -1 }, { 0, 1 }, { -1, 0 }, { 1, 0 } };
  TbRectangle cell = g_array_index (regions->frames, TbRectangle, frame);
  g_autoptr (TbImage) mask = tb_cutout_new_mask (regions, frame, NULL);
  TbSuspect suspect = { 0 };
  double foreign = 0;
  int count = 0;

  for (int y = 0; mask && y < cell.height; y++)
    for (int x = 0; x < cell.width; x++)
      for (TbSide side = TB_SIDE_TOP; side <= TB_SIDE_RIGHT && is_own (mask, x, y); side++)
        {
          int to[2] = { x + ways[side][0], y + ways[side][1] };

          if (is_own (mask, to[0], to[1]))
            continue;

          TbRgba outer = tb_image_get_row (
              image,
              CLAMP (cell.y + to[1], 0, image->height - 1))[CLAMP (cell.x + to[0], 0, image->width - 1)];
          double error = measure_step (tb_image_get_row (image, cell.y + y)[cell.x + x], outer) / 2.0;

          if (error <= TB_SEAM_PIXEL_ERROR)
            continue;
          count++;
          foreign += error * get_alpha (outer) / 255;
          if (error > suspect.rank)
            suspect = (TbSuspect){ { (x + to[0] + 1) / 2.0, (y + to[1] + 1) / 2.0 }, error, side };
        }
  suspect.line = suspect.foreign = foreign / MAX (count, STRETCH);
  return suspect;
}

/* The errors of one block, and the place of the greatest. */
typedef struct
{
  double total, length, peak;
  double at[2];
} Tally;

static void
tally_add (Tally *tally, double error, double x, double y)
{
  tally->total += error;
  tally->length++;
  if (error > tally->peak)
    *tally = (Tally){ tally->total, tally->length, error, { x, y } };
}

static void
add_block (TbSuspect *suspect, const Tally *tally)
{
  suspect->total += tally->total;
  suspect->length += tally->length;
  if (tally->peak > TB_SEAM_PIXEL_ERROR && tally->total > suspect->rank)
    {
      suspect->rank = tally->total;
      memcpy (suspect->at, tally->at, sizeof suspect->at);
    }
}

/* Half way between the two, a filter has half the alpha and half the hidden colour. */
static inline void
add_hidden_color (Tally *tally, TbRgba a, TbRgba b, double x, double y)
{
  if ((get_alpha (a) == 0) != (get_alpha (b) == 0))
    tally_add (tally, tb_rgba_distance (a & COLOR_BITS, b & COLOR_BITS) * get_alpha (a | b) / (4.0 * 255), x,
               y);
}

static void
add_mismatch (Tally *tally, TbRgba texel, double x, double y)
{
  if (get_alpha (texel) < 255 && texel != 0)
    tally_add (tally, tb_rgba_distance (texel & COLOR_BITS, 0) * (255 - get_alpha (texel)) / 255.0, x, y);
}

TbSuspect
tb_suspect_find_fringe (const TbImage *image, TbRectangle cell, int level, gboolean filters,
                        gboolean is_mismatched)
{
  int step = 1 << level;
  int side = BLOCK * step;
  TbSuspect suspect = { 0 };

  for (int top = 0; top < cell.height; top += side)
    for (int left = 0; left < cell.width; left += side)
      {
        Tally tally = { 0 };

        for (int y = top; y < MIN (top + side, cell.height); y += step)
          {
            const TbRgba *row = tb_image_get_row (image, cell.y + y) + cell.x;
            const TbRgba *below = tb_image_get_row (image, cell.y + MIN (y + step, cell.height - 1)) + cell.x;

            for (int x = left; filters && x < MIN (left + side, cell.width); x += step)
              {
                add_hidden_color (&tally, row[x], row[MIN (x + step, cell.width - 1)], x + 1, y + 0.5);
                add_hidden_color (&tally, row[x], below[x], x + 0.5, y + 1);
              }
            for (int x = left; is_mismatched && x < MIN (left + side, cell.width); x += step)
              add_mismatch (&tally, row[x], x + 0.5, y + 0.5);
          }
        add_block (&suspect, &tally);
      }
  return suspect;
}

TbSuspect
tb_suspect_find_detail (const TbImage *image, TbRectangle cell)
{
  int pitch[2] = { MAX (cell.width / DETAIL_BLOCKS, BLOCK), MAX (cell.height / DETAIL_BLOCKS, BLOCK) };
  TbSuspect suspect = { 0 };

  for (int top = 0; top < cell.height; top += pitch[1])
    for (int left = 0; left < cell.width; left += pitch[0])
      {
        int right = MIN (left + pitch[0], cell.width);
        Tally tally = { 0 };

        for (int y = top; y < MIN (top + BLOCK, cell.height); y += DETAIL_ROWS)
          {
            const TbRgba *row = tb_image_get_row (image, cell.y + y) + cell.x;
            const TbRgba *below = tb_image_get_row (image, cell.y + MIN (y + 1, cell.height - 1)) + cell.x;

            for (int x = left; x < right; x++)
              tally_add (&tally,
                         measure_step (row[x], row[MIN (x + 1, cell.width - 1)])
                             + measure_step (row[x], below[x]),
                         x + 0.5, y + 0.5);
          }
        add_block (&suspect, &tally);
      }
  return suspect;
}
