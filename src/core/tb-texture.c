#include "core/tb-texture.h"

#include <math.h>

#include "core/tb-alpha.h"
#include "core/tb-cube.h"
#include "core/tb-file-levels.h"
#include "core/tb-mip-sinc.h"
#include "core/tb-mip.h"

int
tb_texture_count_levels (int width, int height)
{
  return (int) g_bit_storage (MAX (width, height));
}

int
tb_texture_count_given_levels (int width, int height, const TbScene *scene)
{
  int full = tb_texture_count_levels (width, height);

  return scene->mip_count_all ? full : MIN (full, scene->mip_count);
}

gint64
tb_texture_count_bytes (int width, int height, const TbScene *scene)
{
  int rings = scene->layout == TB_LAYOUT_SPLIT && scene->tile_border ? 2 : 0;
  gint64 texels = 0;
  int bits = 0;

  for (int level = 0; level < tb_texture_count_given_levels (width, height, scene); level++)
    texels += (gint64) (MAX (width >> level, 1) + rings) * (MAX (height >> level, 1) + rings);
  for (int c = 0; c < 4; c++)
    bits += tb_format_get_bits (scene->format, c);
  return texels * bits / 8;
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

/* What is done to a level once the next has been made from it. */
typedef struct
{
  int level;
  int alpha_from, alpha_to; /* alpha is scaled so that the one becomes the other */
  double fade;
  TbRgba mean;
} Finish;

static int
finish_code (const Finish *finish, const TbScene *scene, int c, int code)
{
  if (c == 3)
    code = MIN (code * finish->alpha_to / finish->alpha_from, 255);
  code += (int) lround (finish->fade * (tb_rgba_channel (finish->mean, c) - code));
  if (scene->tint_levels && finish->level > 0 && c < 3)
    code = (code + tb_rgba_channel (tb_texture_get_tint (finish->level), c)) / 2;
  if (scene->solid_levels)
    code = tb_rgba_channel (TB_SOLID_LEVEL (finish->level), c);
  return tb_format_round (scene->format, c, code);
}

/* A level as the texture holds it. */
static TbImage *
store_level (TbImage *image, const Finish *finish, const TbScene *scene, GError **error)
{
  TbRgba stored[4][256];

  if (finish->alpha_from == finish->alpha_to && finish->fade == 0
      && !(scene->tint_levels && finish->level > 0) && !scene->solid_levels
      && tb_format_get_bits (scene->format, 0) == 8)
    return tb_image_ref (image);

  for (int c = 0; c < 4; c++)
    for (int code = 0; code < 256; code++)
      stored[c][code] = (TbRgba) finish_code (finish, scene, c, code) << 8 * c;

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

static TbImage *
reduce (const TbImage *from, const TbScene *scene, GError **error)
{
  if (tb_mip_filter_is_wide (scene->mip_filter))
    return tb_mip_sinc_new_level (from, scene, error);
  if (scene->mip_filter == TB_MIP_FILTER_POINT)
    return tb_mip_new_point_level (from, error);
  return tb_mip_new_level (from, tb_scene_mips_in_light (scene), error);
}

TbImage
tb_texture_get_part (const TbTexture *texture, int level, const int *kept)
{
  const TbImage *top = texture->levels[0];
  const TbImage *image = texture->levels[level];

  if (!kept)
    return *image;
  return tb_image_get_window (image, 0, 0, (int) (((gint64) kept[0] * image->width - 1) / top->width + 1),
                              (int) (((gint64) kept[1] * image->height - 1) / top->height + 1));
}

static gboolean
make_levels (TbTexture *texture, int face, const int *kept, const TbMaster *master, const TbScene *scene,
             GError **error)
{
  if (scene->mip_filter == TB_MIP_FILTER_DRIVER
      && !tb_master_ask_driver (master, texture->levels, texture->n_levels, tb_scene_mips_in_light (scene),
                                error))
    return FALSE;
  if (scene->mip_filter == TB_MIP_FILTER_FILE && !tb_file_levels_fill (texture, face, master, scene, error))
    return FALSE;

  for (int level = 1; level < texture->n_levels; level++)
    {
      if (!texture->levels[level]
          && !(texture->levels[level] = reduce (texture->levels[level - 1], scene, error)))
        return FALSE;
      if (kept)
        {
          TbImage part = tb_texture_get_part (texture, level, kept);
          tb_image_fill_from (texture->levels[level], &part, 0, 0);
        }
    }
  return TRUE;
}

static gboolean
finish_levels (TbTexture *texture, const int *kept, const TbMaster *master, const TbScene *scene,
               GError **error)
{
  TbImage top = tb_texture_get_part (texture, 0, kept);
  int cutoff = (int) ceil (scene->cutoff * 255);
  gboolean keeps_coverage = scene->mip_coverage && cutoff > 0 && !master->is_opaque;
  double coverage = keeps_coverage ? tb_alpha_get_coverage (&top, cutoff) : 0;

  /* The uncut image fades in step with its tiles, or the fading itself would count as a seam. */
  int faded_side = scene->layout == TB_LAYOUT_SPLIT ? scene->tile_size : MAX (top.width, top.height);
  int last_faded = MAX (tb_texture_count_levels (faded_side, faded_side) - 1, 1);

  for (int level = 0; level < texture->n_levels; level++)
    {
      Finish finish = { level, 1, 1, scene->mip_fade * MIN (level, last_faded) / last_faded,
                        master->means[tb_scene_mips_in_light (scene)] };

      if (keeps_coverage && level > 0)
        {
          TbImage part = tb_texture_get_part (texture, level, kept);

          finish.alpha_from = tb_alpha_find_cutoff (&part, coverage, cutoff);
          finish.alpha_to = cutoff;
        }

      TbImage *stored = store_level (texture->levels[level], &finish, scene, error);
      if (!stored)
        return FALSE;
      tb_image_unref (texture->levels[level]);
      texture->levels[level] = stored;
    }
  return TRUE;
}

static TbTexture *
new_texture (TbImage *image, int face, const int *kept, const TbMaster *master, const TbScene *scene,
             GError **error)
{
  g_autoptr (TbTexture) texture = g_new0 (TbTexture, 1);

  texture->n_levels = tb_texture_count_given_levels (image->width, image->height, scene);
  texture->levels[0] = tb_image_ref (image);
  texture->is_opaque = master->is_opaque || scene->solid_levels || !tb_format_get_bits (scene->format, 3);
  if (!make_levels (texture, face, kept, master, scene, error)
      || !finish_levels (texture, kept, master, scene, error))
    return NULL;
  return g_steal_pointer (&texture);
}

TbTexture *
tb_texture_new_from_master (TbImage *image, const int *kept, const TbMaster *master, const TbScene *scene,
                            GError **error)
{
  return new_texture (image, 0, kept, master, scene, error);
}

TbTexture *
tb_texture_new_face (int face, const TbMaster *master, const TbScene *scene, GError **error)
{
  g_autoptr (TbImage) image = tb_cube_new_face (master->image, face, error);

  return image ? new_texture (image, face, NULL, master, scene, error) : NULL;
}

TbTexture *
tb_texture_new (TbImage *image, const TbScene *scene, GError **error)
{
  g_autoptr (TbMaster) master = tb_master_new (image, scene);

  if (!tb_master_prepare (master, scene, error))
    return NULL;
  return tb_texture_new_from_master (master->image, NULL, master, scene, error);
}

void
tb_texture_free (TbTexture *texture)
{
  for (int level = 0; level < texture->n_levels; level++)
    {
      g_clear_pointer (&texture->levels[level], tb_image_unref);
      g_clear_pointer (&texture->blocks[level], g_bytes_unref);
    }
  g_free (texture);
}

TbCompleteness
tb_texture_check (int width, int height, const TbScene *scene)
{
  gboolean has_mipmap = tb_min_filter_get_mipmap (scene->min_filter) != TB_MIPMAP_NONE;
  int n_levels = tb_texture_count_given_levels (width, height, scene);

  if (scene->base_level >= n_levels)
    return TB_INCOMPLETE_NO_BASE;
  if (has_mipmap && scene->base_level > scene->max_level)
    return TB_INCOMPLETE_BASE_PAST_MAX;
  if (has_mipmap && n_levels < tb_texture_count_levels (width, height) && n_levels <= scene->max_level)
    return TB_INCOMPLETE_SHORT_CHAIN;

  if (scene->profile != TB_PROFILE_ES2 || ((width & (width - 1)) == 0 && (height & (height - 1)) == 0))
    return TB_COMPLETE;
  if (!tb_scene_has_rings (scene)
      && (scene->wrap[0] != TB_WRAP_CLAMP_TO_EDGE || scene->wrap[1] != TB_WRAP_CLAMP_TO_EDGE))
    return TB_INCOMPLETE_ES2_WRAP;
  return has_mipmap ? TB_INCOMPLETE_ES2_MIPMAP : TB_COMPLETE;
}

int
tb_texture_get_last_level (const TbTexture *texture, const TbScene *scene)
{
  if (tb_texture_check (texture->levels[0]->width, texture->levels[0]->height, scene) != TB_COMPLETE)
    return -1;
  if (tb_min_filter_get_mipmap (scene->min_filter) == TB_MIPMAP_NONE)
    return scene->base_level;
  return MIN (texture->n_levels - 1, scene->max_level);
}
