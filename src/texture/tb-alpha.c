#include "texture/tb-alpha.h"

#include <math.h>

#include "asset/tb-cutout.h"
#include "image/tb-dilate.h"
#include "image/tb-light.h"

#define COLOR_BITS TB_RGBA (255, 255, 255, 0)

/* `distances` is as large as the image, or larger. */
static void
spread_within (TbImage *image, TbRectangle area, const TbImage *distances)
{
  TbImage colors = tb_image_get_window (image, area.x, area.y, area.width, area.height);
  TbImage steps = tb_image_get_window (distances, 0, 0, area.width, area.height);

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      tb_image_get_row (&steps, y)[x] =
          tb_rgba_channel (tb_image_get_row (&colors, y)[x], 3) ? 0 : TB_DILATE_FAR;
  tb_dilate (&colors, &steps, COLOR_BITS);
}

/* A neighbour may reach into the frame's rectangle, and neither takes colour from the other. */
static gboolean
spread_within_polygon (TbImage *image, const TbAtlas *cells, int cell, const TbImage *distances,
                       GError **error)
{
  TbRectangle at = tb_atlas_get_cell (cells, cell);
  g_autoptr (TbImage) mask = tb_cutout_new_mask (cells->frames, cell, error);
  g_autoptr (TbImage) cutout = mask ? tb_cutout_new (cells->frames, cell, image, 0, 0, error) : NULL;

  if (!cutout)
    return FALSE;

  spread_within (cutout, (TbRectangle){ 0, 0, at.width, at.height }, distances);
  for (int y = 0; y < at.height; y++)
    for (int x = 0; x < at.width; x++)
      if (tb_image_get_row (mask, y)[x] >= TB_MASK_OWN)
        tb_image_get_row (image, at.y + y)[at.x + x] = tb_image_get_row (cutout, y)[x];
  return TRUE;
}

TbImage *
tb_alpha_new_spread (const TbImage *image, const TbAtlas *cells, GError **error)
{
  g_autoptr (TbImage) distances = tb_image_try_new (image->width, image->height, error);
  g_autoptr (TbImage) spread = distances ? tb_image_try_new (image->width, image->height, error) : NULL;

  if (!spread)
    return NULL;

  tb_image_paste (spread, image, 0, 0);
  spread_within (spread, (TbRectangle){ 0, 0, image->width, image->height }, distances);
  for (int cell = 0; cells && cell < cells->n_cells; cell++)
    if (!tb_regions_get_polygon (cells->frames, cell))
      spread_within (spread, tb_atlas_get_cell (cells, cell), distances);
    else if (!spread_within_polygon (spread, cells, cell, distances, error))
      return NULL;
  return g_steal_pointer (&spread);
}

TbImage *
tb_alpha_new_converted (const TbImage *image, gboolean is_srgb, GError **error)
{
  TbImage *result = tb_image_try_new (image->width, image->height, error);
  const TbSrgb *srgb = is_srgb ? tb_srgb_get () : NULL;

  if (!result)
    return NULL;

  result->is_premultiplied = !image->is_premultiplied;
  for (int y = 0; y < image->height; y++)
    {
      const TbRgba *from = tb_image_get_row (image, y);
      TbRgba *to = tb_image_get_row (result, y);

      for (int x = 0; x < image->width; x++)
        {
          TbLight light = tb_light_unpack (from[x], srgb);
          float factor = result->is_premultiplied ? light[3] / 255 : 255 / MAX (light[3], 1);

          for (int c = 0; c < 3; c++)
            light[c] = MIN (light[c] * factor, 255);
          to[x] = tb_light_pack (light, srgb);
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
