#include "core/tb-texture.h"

#include "core/tb-mip.h"

int
tb_texture_count_levels (int width, int height)
{
  return (int) g_bit_storage (MAX (width, height));
}

TbRgba
tb_texture_get_tint (int level)
{
  /* Neighbours differ in lightness as well as in hue. */
  static const TbRgba tints[] = {
    TB_RGBA (0, 110, 255, 255), TB_RGBA (255, 225, 0, 255),   TB_RGBA (225, 20, 40, 255),
    TB_RGBA (0, 235, 235, 255), TB_RGBA (150, 30, 220, 255),  TB_RGBA (255, 150, 20, 255),
    TB_RGBA (0, 130, 50, 255),  TB_RGBA (255, 160, 220, 255),
  };

  return tints[(level - 1) % G_N_ELEMENTS (tints)];
}

static int
quantise (int code, int bits)
{
  int steps = (1 << bits) - 1;

  if (bits == 0)
    return 255;
  return ((code * steps + 127) / 255 * 255 + steps / 2) / steps;
}

/* A level as the texture holds it: tinted, and rounded to the format. */
static TbImage *
store_level (TbImage *image, int level, const TbScene *scene, GError **error)
{
  gboolean is_tinted = scene->tint_levels && level > 0;
  TbRgba stored[4][256];

  if (!is_tinted && !scene->solid_levels && tb_format_get_bits (scene->format, 0) == 8)
    return tb_image_ref (image);

  for (int c = 0; c < 4; c++)
    for (int code = 0; code < 256; code++)
      {
        int tint = is_tinted && c < 3 ? tb_rgba_channel (tb_texture_get_tint (level), c) : code;
        int painted = scene->solid_levels ? tb_rgba_channel (TB_SOLID_LEVEL (level), c) : (code + tint) / 2;

        stored[c][code] = (TbRgba) quantise (painted, tb_format_get_bits (scene->format, c)) << 8 * c;
      }

  TbImage *result = tb_image_try_new (image->width, image->height, error);
  for (int y = 0; result && y < image->height; y++)
    {
      const guint8 *from = (const guint8 *) tb_image_get_row (image, y);
      TbRgba *to = tb_image_get_row (result, y);

      for (int x = 0; x < image->width; x++, from += 4)
        to[x] = stored[0][from[0]] | stored[1][from[1]] | stored[2][from[2]] | stored[3][from[3]];
    }
  return result;
}

TbTexture *
tb_texture_new (TbImage *image, const TbScene *scene, GError **error)
{
  g_autoptr (TbTexture) texture = g_new0 (TbTexture, 1);
  g_autoptr (TbImage) exact = tb_image_ref (image);

  texture->n_levels = tb_texture_count_levels (image->width, image->height);
  for (int level = 0; level < texture->n_levels; level++)
    {
      if (level > 0)
        {
          g_autoptr (TbImage) larger = g_steal_pointer (&exact);
          exact = tb_mip_new_level (larger, scene->format == TB_FORMAT_SRGB8_ALPHA8, error);
        }
      if (!exact || !(texture->levels[level] = store_level (exact, level, scene, error)))
        return NULL;
    }

  texture->is_opaque = tb_image_is_opaque (texture->levels[0]);
  return g_steal_pointer (&texture);
}

void
tb_texture_free (TbTexture *texture)
{
  for (int level = 0; level < texture->n_levels; level++)
    g_clear_pointer (&texture->levels[level], tb_image_unref);
  g_free (texture);
}

int
tb_texture_get_last_level (const TbTexture *texture, const TbScene *scene)
{
  if (scene->base_level >= texture->n_levels)
    return -1;
  if (tb_min_filter_get_mipmap (scene->min_filter) == TB_MIPMAP_NONE)
    return scene->base_level;
  if (scene->base_level > scene->max_level)
    return -1;
  return MIN (texture->n_levels - 1, scene->max_level);
}
