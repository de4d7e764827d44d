#include "analysis/compare/tb-heat-map.h"

#include <stdlib.h>

#define N_STOPS 5

static const guint8 heat[N_STOPS][3] = {
  { 44, 34, 112 }, { 138, 44, 150 }, { 228, 78, 92 }, { 253, 168, 50 }, { 255, 250, 190 }
};
static const guint8 higher[N_STOPS][3] = {
  { 92, 44, 8 }, { 160, 80, 10 }, { 226, 124, 22 }, { 254, 182, 86 }, { 255, 238, 196 }
};
static const guint8 lower[N_STOPS][3] = {
  { 16, 48, 112 }, { 24, 92, 180 }, { 56, 146, 232 }, { 132, 198, 252 }, { 216, 240, 255 }
};

TbRgba
tb_heat_style_get_color (const TbHeatStyle *style, int error)
{
  const guint8 (*stops)[3] = !style->is_signed ? heat : error > 0 ? higher : lower;
  int position = MIN (abs (error) * style->gain, 255) * (N_STOPS - 1);
  int stop = MIN (position / 255, N_STOPS - 2);
  int share = position - stop * 255;
  TbRgba color = TB_RGBA (0, 0, 0, 255);

  for (int c = 0; c < 3 && abs (error) > style->threshold; c++)
    color |= (TbRgba) ((stops[stop][c] * (255 - share) + stops[stop + 1][c] * share) / 255) << 8 * c;
  return color;
}

/* In the one channel, or in the channel that differs most. */
static int
find_signed_error (TbRgba first, TbRgba second, int channel)
{
  int largest = 0;

  for (int c = 0; c < 4; c++)
    {
      int error = tb_rgba_channel (first, c) - tb_rgba_channel (second, c);

      if (channel == c || (channel == TB_ALL_CHANNELS && abs (error) > abs (largest)))
        largest = error;
    }
  return largest;
}

TbImage *
tb_heat_map_new (const TbDifference *difference, const TbHeatStyle *style, GError **error)
{
  TbImage *map = tb_image_try_new (difference->frames[0]->width, difference->frames[0]->height, error);
  gboolean is_plain = !style->is_signed && style->channel == TB_ALL_CHANNELS;
  TbRgba colors[511];

  if (!map)
    return NULL;

  for (int codes = -255; codes <= 255; codes++)
    colors[255 + codes] = tb_heat_style_get_color (style, codes);

  for (int y = 0; y < map->height; y++)
    {
      const guint8 *errors = tb_difference_get_row (difference, y);
      const TbRgba *first = tb_image_get_row (difference->frames[0], y);
      const TbRgba *second = tb_image_get_row (difference->frames[1], y);
      TbRgba *row = tb_image_get_row (map, y);

      for (int x = 0; x < map->width; x++)
        row[x] =
            colors[255 + (is_plain ? errors[x] : find_signed_error (first[x], second[x], style->channel))];
    }
  return map;
}
