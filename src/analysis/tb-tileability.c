#include "analysis/tb-tileability.h"

#define ALLOWANCE 2

/* sums[i] totals the differences from line i to the next, which for the last is the first. */
static TbTileability
judge (const int *sums, int count, int length)
{
  TbTileability axis = { .join_step = (double) sums[count - 1] / length };

  for (int i = 0; i + 1 < count; i++)
    {
      axis.mean_step += (double) sums[i] / length / (count - 1);
      axis.largest_step = MAX (axis.largest_step, (double) sums[i] / length);
    }
  axis.tiles = axis.join_step <= axis.largest_step + ALLOWANCE;
  axis.score = axis.tiles ? 1 : (axis.largest_step + ALLOWANCE) / axis.join_step;
  return axis;
}

void
tb_tileability_measure (TbTileability axes[2], const TbImage *image)
{
  g_autofree int *columns = g_new0 (int, image->width);
  g_autofree int *rows = g_new0 (int, image->height);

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
  axes[0] = judge (columns, image->width, image->height);
  axes[1] = judge (rows, image->height, image->width);
}
