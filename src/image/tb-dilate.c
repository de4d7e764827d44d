#include "image/tb-dilate.h"

/* Hands colour on from the two neighbours that come earlier in the direction `step`. One sweep each way finds
 * the nearest texel that stays. */
static void
sweep (TbImage *image, TbImage *distances, int step, TbRgba kept)
{
  for (int row = 0; row < image->height; row++)
    {
      int y = step > 0 ? row : image->height - 1 - row;
      int earlier = row > 0 ? y - step : y;
      TbRgba *colors[2] = { tb_image_get_row (image, y), tb_image_get_row (image, earlier) };
      guint32 *steps[2] = { tb_image_get_row (distances, y), tb_image_get_row (distances, earlier) };

      for (int column = 0; column < image->width; column++)
        {
          int x = step > 0 ? column : image->width - 1 - column;
          int from[2] = { column > 0 ? x - step : x, x };

          for (int i = 0; i < 2; i++)
            if (steps[i][from[i]] + 1 < steps[0][x])
              {
                steps[0][x] = steps[i][from[i]] + 1;
                colors[0][x] = colors[i][from[i]] & kept;
              }
        }
    }
}

void
tb_dilate (TbImage *image, TbImage *distances, TbRgba kept)
{
  sweep (image, distances, 1, kept);
  sweep (image, distances, -1, kept);
}
