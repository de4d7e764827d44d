#include "core/tb-alpha.h"

#include <math.h>

#include "core/tb-light.h"

#define COLOR_BITS TB_RGBA (255, 255, 255, 0)
#define FAR (4 * TB_IMAGE_MAX_SIDE)

/* Hands colour on from the two neighbours that come earlier in the direction `step`. One sweep each way finds
 * the nearest visible texel. */
static void
sweep (TbImage *image, TbImage *distances, int step)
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
                colors[0][x] = colors[i][from[i]] & COLOR_BITS;
              }
        }
    }
}

TbImage *
tb_alpha_new_spread (const TbImage *image, GError **error)
{
  g_autoptr (TbImage) distances = tb_image_try_new (image->width, image->height, error);
  TbImage *spread = distances ? tb_image_try_new (image->width, image->height, error) : NULL;

  if (!spread)
    return NULL;

  tb_image_paste (spread, image, 0, 0);
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (distances, y)[x] = tb_rgba_channel (tb_image_get_row (image, y)[x], 3) ? 0 : FAR;

  sweep (spread, distances, 1);
  sweep (spread, distances, -1);
  return spread;
}

TbImage *
tb_alpha_new_premultiplied (const TbImage *image, gboolean is_srgb, GError **error)
{
  TbImage *result = tb_image_try_new (image->width, image->height, error);
  const TbSrgb *srgb = is_srgb ? tb_srgb_get () : NULL;

  for (int y = 0; result && y < image->height; y++)
    {
      const TbRgba *from = tb_image_get_row (image, y);
      TbRgba *to = tb_image_get_row (result, y);

      for (int x = 0; x < image->width; x++)
        {
          TbLight light = tb_light_unpack (from[x], srgb);
          float alpha = light[3] / 255;

          to[x] = tb_light_pack (light * (TbLight){ alpha, alpha, alpha, 1 }, srgb);
        }
    }
  return result;
}

static void
measure_coverages (const TbImage *image, double coverages[256])
{
  gint64 counts[256] = { 0 };
  gint64 passing = 0;

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      counts[tb_rgba_channel (tb_image_get_row (image, y)[x], 3)]++;

  for (int cutoff = 255; cutoff >= 0; cutoff--)
    {
      passing += counts[cutoff];
      coverages[cutoff] = (double) passing / image->width / image->height;
    }
}

double
tb_alpha_get_coverage (const TbImage *image, int cutoff)
{
  double coverages[256];

  measure_coverages (image, coverages);
  return coverages[cutoff];
}

int
tb_alpha_find_cutoff (const TbImage *image, double coverage, int usual)
{
  double coverages[256];
  int best = usual;

  measure_coverages (image, coverages);
  for (int away = 1; away < 255; away++)
    for (int cutoff = usual - away; cutoff <= usual + away; cutoff += 2 * away)
      if (cutoff >= 1 && cutoff <= 255
          && fabs (coverages[cutoff] - coverage) < fabs (coverages[best] - coverage))
        best = cutoff;
  return best;
}
