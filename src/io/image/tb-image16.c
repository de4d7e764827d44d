#include "io/image/tb-image16.h"

#include <math.h>

#include "image/tb-srgb.h"
#include "texture/tb-alpha.h"
#include "texture/tb-prepared-image.h"

#define ALPHA TB_RGBA (0, 0, 0, 255)

void
tb_image16_clear (TbImage16 *image)
{
  g_clear_pointer (&image->high, tb_image_unref);
  g_clear_pointer (&image->low, tb_image_unref);
}

void
tb_image16_set (const TbImage16 *image, int x, int y, const guint16 texel[4])
{
  tb_image_get_row (image->high, y)[x] = TB_RGBA (texel[0] >> 8, texel[1] >> 8, texel[2] >> 8, texel[3] >> 8);
  tb_image_get_row (image->low, y)[x] =
      TB_RGBA (texel[0] & 0xff, texel[1] & 0xff, texel[2] & 0xff, texel[3] & 0xff);
}

static int
get_channel (const TbImage16 *image, int x, int y, int channel)
{
  return tb_rgba_channel (tb_image_get_row (image->high, y)[x], channel) << 8
         | tb_rgba_channel (tb_image_get_row (image->low, y)[x], channel);
}

gboolean
tb_image16_rounds_to (const TbImage16 *image, const TbImage *rounded)
{
  if (!image->low || image->high->width != rounded->width || image->high->height != rounded->height)
    return FALSE;

  for (int y = 0; y < rounded->height; y++)
    for (int x = 0; x < rounded->width; x++)
      for (int c = 0; c < 4; c++)
        if (ABS (get_channel (image, x, y, c) - 257 * tb_rgba_channel (tb_image_get_row (rounded, y)[x], c))
            > 257)
          return FALSE;
  return TRUE;
}

/* One half of the image, with its colour spread under the texels that are clear in both. */
static TbImage *
new_spread_half (const TbImage16 *image, const TbImage *half, const TbAtlas *cells, GError **error)
{
  g_autoptr (TbImage) masked = tb_image_try_new (half->width, half->height, error);

  for (int y = 0; masked && y < half->height; y++)
    for (int x = 0; x < half->width; x++)
      tb_image_get_row (masked, y)[x] =
          tb_image_get_row (half, y)[x] | (get_channel (image, x, y, 3) ? ALPHA : 0);

  TbImage *spread = masked ? tb_alpha_new_spread (masked, cells, error) : NULL;
  for (int y = 0; spread && y < half->height; y++)
    for (int x = 0; x < half->width; x++)
      tb_image_get_row (spread, y)[x] &= tb_image_get_row (half, y)[x] | ~ALPHA;
  return spread;
}

/* As tb_alpha_new_converted(). */
static gboolean
convert (const TbImage16 *from, TbImage16 *to, gboolean is_srgb, GError **error)
{
  if (!(to->high = tb_image_try_new (from->high->width, from->high->height, error))
      || !(to->low = tb_image_try_new (from->high->width, from->high->height, error)))
    return FALSE;

  for (int y = 0; y < from->high->height; y++)
    for (int x = 0; x < from->high->width; x++)
      {
        guint16 texel[4] = { [3] = get_channel (from, x, y, 3) };
        double factor = from->high->is_premultiplied ? 65535.0 / MAX (texel[3], 1) : texel[3] / 65535.0;

        for (int c = 0; c < 3; c++)
          {
            double value = get_channel (from, x, y, c) / 65535.0;

            value = MIN ((is_srgb ? tb_srgb_to_light (value) : value) * factor, 1);
            value = is_srgb ? tb_srgb_from_light (value) : value;
            texel[c] = (guint16) lround (value * 65535);
          }
        tb_image16_set (to, x, y, texel);
      }
  return TRUE;
}

static gboolean
treat (const TbImage16 *from, TbImage16 *to, TbPreparedImage *prepared, const TbScene *scene, GError **error)
{
  g_auto (TbImage16) straight = { NULL };

  if (!from->low)
    return tb_prepared_image_prepare (prepared, scene, error) && (to->high = tb_image_ref (prepared->image));
  if (prepared->alpha == TB_ALPHA_PREMULTIPLY)
    return convert (from, to, prepared->is_srgb, error);
  if (from->high->is_premultiplied)
    {
      if (!convert (from, &straight, prepared->is_srgb, error))
        return FALSE;
      from = &straight;
    }
  return (to->high = new_spread_half (from, from->high, &prepared->cells, error))
         && (to->low = new_spread_half (from, from->low, &prepared->cells, error));
}

gboolean
tb_image16_treat_alpha (TbImage16 *image, TbMaterial *material, const TbScene *scene, GError **error)
{
  g_autoptr (TbPreparedImage) prepared = tb_prepared_image_new (material, scene);

  if (prepared->alpha == TB_ALPHA_KEEP)
    return TRUE;

  g_auto (TbImage16) untreated = *image;
  *image = (TbImage16){ NULL };
  return treat (&untreated, image, prepared, scene, error);
}
