#include "analysis/seams/tb-tileability.h"

#define ALLOWANCE 2

/* Resizing and JPEG soften an edge inside the image over this many steps, and leave the join sharp. */
#define SOFT_EDGE 3

static TbRgba
read_texel (const TbImage *image, int axis, int line, int along)
{
  return tb_image_get_row (image, axis ? line : along)[axis ? along : line];
}

static gboolean
is_clear (const TbImage *image, int axis, int line)
{
  for (int i = 0; i < (axis ? image->width : image->height); i++)
    if (tb_rgba_channel (read_texel (image, axis, line, i), 3) > 0)
      return FALSE;
  return TRUE;
}

static TbTileability
judge (const int *sums, int count, int length)
{
  TbTileability axis = { .join_step = (double) sums[count - 1] / length };
  int n_as_steep = 0;

  for (int i = 0; i + 1 < count; i++)
    {
      axis.mean_step += (double) sums[i] / length / (count - 1);
      axis.largest_step = MAX (axis.largest_step, (double) sums[i] / length);
      n_as_steep += (double) sums[i] / length + ALLOWANCE >= axis.join_step;
    }
  axis.is_pattern = n_as_steep > 1;
  return axis;
}

static gboolean
are_visible (TbRgba a, TbRgba b)
{
  return tb_rgba_channel (a, 3) > 0 && tb_rgba_channel (b, 3) > 0;
}

static inline void
add_steps (const TbImage *image, gboolean skips_clear, int *columns, int *rows)
{
  for (int y = 0; y < image->height; y++)
    {
      const TbRgba *row = tb_image_get_row (image, y);
      const TbRgba *below = tb_image_get_row (image, (y + 1) % image->height);

      for (int x = 0; x < image->width; x++)
        {
          TbRgba beside = row[x + 1 < image->width ? x + 1 : 0];

          columns[x] += skips_clear && !are_visible (row[x], beside) ? 0 : tb_rgba_distance (row[x], beside);
          rows[y] += skips_clear && !are_visible (row[x], below[x]) ? 0 : tb_rgba_distance (row[x], below[x]);
        }
    }
}

void
tb_tileability_add_steps (const TbImage *image, int *columns, int *rows)
{
  add_steps (image, FALSE, columns, rows);
}

/* In thousandths of a code: the luma of ITU-R BT.601, as JPEG has it. */
static int
find_luma_distance (TbRgba a, TbRgba b)
{
  static const int weights[3] = { 299, 587, 114 };
  int luma = 0;

  for (int c = 0; c < 3; c++)
    luma += weights[c] * (tb_rgba_channel (a, c) - tb_rgba_channel (b, c));
  return are_visible (a, b) ? ABS (luma) : 0;
}

/* How unlike two steps are, the second taken forwards (1) or backwards (-1). */
static int
compare_steps (const TbRgba first[2], const TbRgba second[2], int sign)
{
  int distance = 0;

  for (int c = 0; c < 4; c++)
    {
      int difference = tb_rgba_channel (first[1], c) - tb_rgba_channel (first[0], c)
                       - sign * (tb_rgba_channel (second[1], c) - tb_rgba_channel (second[0], c));

      distance = MAX (distance, ABS (difference));
    }
  return distance;
}

/* Sums along one line, for the step from it to the next. */
typedef struct
{
  gint64 luma;
  int unlike_join[2]; /* of a soft edge that starts here, each way round */
} LineSums;

static LineSums *
sum_lines (const TbImage *image, int axis, int count)
{
  LineSums *sums = g_new0 (LineSums, count);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        int line = axis ? y : x;
        int along = axis ? x : y;
        TbRgba join[2] = { read_texel (image, axis, count - 1, along), read_texel (image, axis, 0, along) };
        TbRgba edge[2] = { read_texel (image, axis, line, along),
                           read_texel (image, axis, (line + SOFT_EDGE) % count, along) };

        sums[line].luma += find_luma_distance (edge[0], read_texel (image, axis, (line + 1) % count, along));
        sums[line].unlike_join[0] += compare_steps (join, edge, 1);
        sums[line].unlike_join[1] += compare_steps (join, edge, -1);
      }
  return sums;
}

/* A join that is steeper than any step inside may still belong. It may be one more of the pattern's own
 * edges, as in a checker. Or it may stand out only in colour, which JPEG keeps at half the resolution, and
 * smooths everywhere but there. */
static gboolean
is_excused (const TbImage *image, int axis, const TbTileability *steps)
{
  int count = axis ? image->height : image->width;
  int length = axis ? image->width : image->height;
  g_autofree LineSums *sums = sum_lines (image, axis, count);
  gint64 largest_luma = 0;

  for (int line = 0; line + 1 < count; line++)
    {
      gboolean is_inside = line >= SOFT_EDGE && line + 2 * SOFT_EDGE < count;

      if (is_inside
          && 3.0 * MIN (sums[line].unlike_join[0], sums[line].unlike_join[1]) < steps->join_step * length)
        return TRUE;
      largest_luma = MAX (largest_luma, sums[line].luma);
    }
  return sums[count - 1].luma <= largest_luma + (gint64) 1000 * ALLOWANCE * length
         && steps->join_step <= 2 * steps->largest_step + ALLOWANCE;
}

static void
measure (TbTileability axes[2], const TbImage *image, gboolean skips_clear)
{
  g_autofree int *columns = g_new0 (int, image->width);
  g_autofree int *rows = g_new0 (int, image->height);

  add_steps (image, skips_clear, columns, rows);
  axes[0] = judge (columns, image->width, image->height);
  axes[1] = judge (rows, image->height, image->width);
  for (int axis = 0; axis < 2; axis++)
    {
      TbTileability *steps = &axes[axis];

      if (is_clear (image, axis, 0) || is_clear (image, axis, (axis ? image->height : image->width) - 1))
        steps->is_pattern = FALSE;
      steps->tiles = steps->join_step <= steps->largest_step + ALLOWANCE || is_excused (image, axis, steps);
      steps->score = steps->tiles ? 1 : (steps->largest_step + ALLOWANCE) / steps->join_step;
    }
}

void
tb_tileability_measure (TbTileability axes[2], const TbImage *image)
{
  TbTileability visible[2];

  measure (axes, image, FALSE);
  if (tb_image_is_opaque (image))
    return;

  /* The outline of a hole is a steep step, which would hide a join between the colours round it. */
  measure (visible, image, TRUE);
  for (int axis = 0; axis < 2; axis++)
    if (axes[axis].tiles && !visible[axis].tiles)
      axes[axis] = visible[axis];
}
