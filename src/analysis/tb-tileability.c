#include "analysis/tb-tileability.h"

#define ALLOWANCE 2

static gboolean
is_clear (const TbImage *image, int axis, int line)
{
  for (int i = 0; i < (axis ? image->width : image->height); i++)
    if (tb_rgba_channel (tb_image_get_row (image, axis ? line : i)[axis ? i : line], 3) > 0)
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
  axis.tiles = axis.join_step <= axis.largest_step + ALLOWANCE;
  axis.score = axis.tiles ? 1 : (axis.largest_step + ALLOWANCE) / axis.join_step;
  return axis;
}

void
tb_tileability_add_steps (const TbImage *image, int *columns, int *rows)
{
  for (int y = 0; y < image->height; y++)
    {
      const TbRgba *row = tb_image_get_row (image, y);
      const TbRgba *below = tb_image_get_row (image, (y + 1) % image->height);

      for (int x = 0; x < image->width; x++)
        {
          columns[x] += tb_rgba_distance (row[x], row[x + 1 < image->width ? x + 1 : 0]);
          rows[y] += tb_rgba_distance (row[x], below[x]);
        }
    }
}

void
tb_tileability_measure (TbTileability axes[2], const TbImage *image)
{
  g_autofree int *columns = g_new0 (int, image->width);
  g_autofree int *rows = g_new0 (int, image->height);

  tb_tileability_add_steps (image, columns, rows);
  axes[0] = judge (columns, image->width, image->height);
  axes[1] = judge (rows, image->height, image->width);
  for (int axis = 0; axis < 2; axis++)
    if (is_clear (image, axis, 0) || is_clear (image, axis, (axis ? image->height : image->width) - 1))
      axes[axis].is_pattern = FALSE;
}
