#include "texture/tb-texture.h"

#include <math.h>

#include "image/tb-cube.h"
#include "texture/tb-alpha.h"
#include "texture/tb-file-levels.h"
#include "texture/tb-mip-sinc.h"

int
tb_texture_count_levels (int width, int height)
{
  return (int) g_bit_storage (MAX (width, height));
}

int
tb_texture_count_given_levels (int width, int height, const TbScene *scene)
{
  int full = tb_texture_count_levels (width, height);

  return scene->recipe.mip_count_all ? full : MIN (full, scene->recipe.mip_count);
}

gint64
tb_texture_count_level_bytes (int width, int height, TbFormat format)
{
  int bits = 0;

  if (tb_format_has_blocks (format))
    return (gint64) ((width + 3) / 4) * ((height + 3) / 4) * (format == TB_FORMAT_BC1 ? 8 : 16);

  for (int c = 0; c < 4; c++)
    bits += tb_format_get_bits (format, c);
  return (gint64) width * height * bits / 8;
}

gint64
tb_texture_count_bytes (int width, int height, const TbScene *scene)
{
  int rings = tb_scene_has_tile_borders (scene) ? 2 : 0;
  gint64 bytes = 0;

  for (int level = 0; level < tb_texture_count_given_levels (width, height, scene); level++)
    bytes += tb_texture_count_level_bytes (MAX (width >> level, 1) + rings, MAX (height >> level, 1) + rings,
                                           scene->recipe.format);
  return bytes;
}

TbRgba
tb_texture_get_tint (int level)
{
  /* Once round the hues, so that a blend of two neighbours lies between them and near no other. Neighbours
   * differ in lightness too. */
  static const TbRgba tints[] = {
    TB_RGBA (225, 20, 30, 255),  TB_RGBA (255, 140, 0, 255),   TB_RGBA (255, 245, 40, 255),
    TB_RGBA (0, 180, 60, 255),   TB_RGBA (0, 225, 240, 255),   TB_RGBA (0, 110, 245, 255),
    TB_RGBA (130, 20, 210, 255), TB_RGBA (255, 110, 220, 255),
  };
  G_STATIC_ASSERT (G_N_ELEMENTS (tints) == TB_N_TINTS);

  return tints[(level - 1) % G_N_ELEMENTS (tints)];
}

TbFinish *
tb_texture_dup_finish (const TbTexture *texture, int level, const TbPreparedImage *prepared,
                       const TbScene *scene)
{
  /* The uncut image fades in step with its tiles, or the fading itself would count as a seam. */
  const TbImage *top = texture->levels[0];
  int faded_side =
      tb_scene_has_trait (scene, TB_TRAIT_TILES) ? scene->tile_size : MAX (top->width, top->height);
  int last_faded = MAX (tb_texture_count_levels (faded_side, faded_side) - 1, 1);
  double fade = scene->recipe.mip_fade * MIN (level, last_faded) / last_faded;
  TbRgba mean = prepared->means[tb_scene_mips_in_light (scene)];
  gboolean is_tinted = scene->recipe.tint_levels && level > 0;
  int cutoff = (int) ceil (scene->cutoff * 255);
  gboolean scales_alpha = texture->cutoffs[level] && texture->cutoffs[level] != cutoff;

  if (!scales_alpha && fade == 0 && !is_tinted && !scene->recipe.solid_levels
      && tb_format_get_bits (scene->recipe.format, 0) == 8)
    return NULL;

  TbFinish *finish = g_new (TbFinish, 1);
  for (int c = 0; c < 4; c++)
    for (int from = 0; from < 256; from++)
      {
        int code = c == 3 && scales_alpha ? MIN (from * cutoff / texture->cutoffs[level], 255) : from;

        code += (int) lround (fade * (tb_rgba_channel (mean, c) - code));
        if (is_tinted && c < 3)
          code = (code + tb_rgba_channel (tb_texture_get_tint (level), c)) / 2;
        if (scene->recipe.solid_levels)
          code = tb_rgba_channel (TB_SOLID_LEVEL (level), c);
        finish->stored[c][from] = (TbRgba) tb_format_round (scene->recipe.format, c, code) << 8 * c;
      }
  return finish;
}

void
tb_finish_apply (const TbFinish *finish, const TbImage *from, TbImage *to)
{
  const TbRgba (*stored)[256] = finish->stored;

  for (int y = 0; y < from->height; y++)
    {
      const guint8 *codes = (const guint8 *) tb_image_get_row (from, y);
      TbRgba *row = tb_image_get_row (to, y);

      for (int x = 0; x < from->width; x++, codes += 4)
        row[x] = stored[0][codes[0]] | stored[1][codes[1]] | stored[2][codes[2]] | stored[3][codes[3]];
    }
}

TbImage *
tb_texture_new_next_level (const TbImage *from, const TbMipPart *part, const TbScene *scene, GError **error)
{
  if (tb_mip_filter_is_wide (scene->recipe.mip_filter))
    return tb_mip_sinc_new_level (from, part, scene, error);
  if (scene->recipe.mip_filter == TB_MIP_FILTER_POINT)
    return tb_mip_new_point_level (from, part, error);
  return tb_mip_new_level (from, part, tb_scene_mips_in_light (scene), error);
}

static void
find_part_size (const TbTexture *texture, int level, const int *kept, int size[2])
{
  const TbImage *top = texture->levels[0];
  const TbImage *image = texture->levels[level];

  size[0] = kept ? (int) (((gint64) kept[0] * image->width - 1) / top->width + 1) : image->width;
  size[1] = kept ? (int) (((gint64) kept[1] * image->height - 1) / top->height + 1) : image->height;
}

TbImage
tb_texture_get_part (const TbTexture *texture, int level, const int *kept)
{
  int size[2];

  find_part_size (texture, level, kept, size);
  return tb_image_get_window (texture->levels[level], 0, 0, size[0], size[1]);
}

static gboolean
make_levels (TbTexture *texture, int face, const int *kept, const TbPreparedImage *prepared,
             const TbScene *scene, GError **error)
{
  if (scene->recipe.mip_filter == TB_MIP_FILTER_DRIVER
      && !tb_prepared_image_ask_driver (prepared, texture->levels, texture->n_levels,
                                        tb_scene_mips_in_light (scene), error))
    return FALSE;
  if (scene->recipe.mip_filter == TB_MIP_FILTER_FILE
      && !tb_file_levels_fill (texture, face, prepared, scene, error))
    return FALSE;

  for (int level = 1; level < texture->n_levels; level++)
    {
      if (!texture->levels[level]
          && !(texture->levels[level] =
                   tb_texture_new_next_level (texture->levels[level - 1], NULL, scene, error)))
        return FALSE;
      if (kept && !tb_image_is_sparse (texture->levels[level]))
        {
          TbImage part = tb_texture_get_part (texture, level, kept);
          tb_image_fill_from (texture->levels[level], &part, 0, 0);
        }
    }
  return TRUE;
}

static TbImage *
new_finished (const TbImage *level, const TbFinish *finish, GError **error)
{
  TbImage part = tb_image_is_sparse (level)
                     ? tb_image_get_window (level, 0, 0, level->n_stored[0], level->n_stored[1])
                     : *level;
  g_autoptr (TbImage) stored = tb_image_try_new (part.width, part.height, error);

  if (!stored)
    return NULL;
  tb_finish_apply (finish, &part, stored);
  return tb_image_is_sparse (level) ? tb_image_new_extended (stored, level->width, level->height)
                                    : g_steal_pointer (&stored);
}

/* Finds the alpha on each level that passes as many texels as the cutoff does on the first. */
static gboolean
find_cutoffs (TbTexture *texture, const int *kept, int cutoff, GError **error)
{
  double coverage = 0;

  for (int level = 0; level < texture->n_levels; level++)
    {
      int size[2];

      find_part_size (texture, level, kept, size);
      g_autoptr (TbImage) part = tb_image_new_part (texture->levels[level], 0, 0, size[0], size[1], error);
      if (!part)
        return FALSE;
      if (level == 0)
        coverage = tb_alpha_get_coverage (part, cutoff);
      else
        texture->cutoffs[level] = (guint8) tb_alpha_find_cutoff (part, coverage, cutoff);
    }
  return TRUE;
}

static gboolean
finish_levels (TbTexture *texture, const int *kept, const TbPreparedImage *prepared, const TbScene *scene,
               GError **error)
{
  int cutoff = (int) ceil (scene->cutoff * 255);

  if (scene->recipe.mip_coverage && cutoff > 0 && !prepared->is_opaque
      && !find_cutoffs (texture, kept, cutoff, error))
    return FALSE;

  for (int level = 0; level < texture->n_levels; level++)
    {
      g_autofree TbFinish *finish = tb_texture_dup_finish (texture, level, prepared, scene);
      if (!finish)
        continue;

      TbImage *stored = new_finished (texture->levels[level], finish, error);
      if (!stored)
        return FALSE;
      tb_image_unref (texture->levels[level]);
      texture->levels[level] = stored;
    }
  return TRUE;
}

TbTexture *
tb_texture_begin (TbImage *image, const TbPreparedImage *prepared, const TbScene *scene)
{
  TbTexture *texture = g_new0 (TbTexture, 1);

  texture->n_levels = tb_texture_count_given_levels (image->width, image->height, scene);
  texture->levels[0] = tb_image_ref (image);
  texture->is_opaque =
      prepared->is_opaque || scene->recipe.solid_levels || !tb_format_get_bits (scene->recipe.format, 3);
  return texture;
}

gboolean
tb_texture_complete (TbTexture *texture, int face, const int *kept, const TbPreparedImage *prepared,
                     const TbScene *scene, GError **error)
{
  return make_levels (texture, face, kept, prepared, scene, error)
         && finish_levels (texture, kept, prepared, scene, error);
}

static TbTexture *
new_texture (TbImage *image, int face, const TbPreparedImage *prepared, const TbScene *scene, GError **error)
{
  g_autoptr (TbTexture) texture = tb_texture_begin (image, prepared, scene);

  return tb_texture_complete (texture, face, NULL, prepared, scene, error) ? g_steal_pointer (&texture)
                                                                           : NULL;
}

TbTexture *
tb_texture_new_from_prepared (TbImage *image, const TbPreparedImage *prepared, const TbScene *scene,
                              GError **error)
{
  return new_texture (image, 0, prepared, scene, error);
}

TbTexture *
tb_texture_new_face (int face, const TbPreparedImage *prepared, const TbScene *scene, GError **error)
{
  g_autoptr (TbImage) image = tb_cube_new_face (prepared->image, face, error);

  return image ? new_texture (image, face, prepared, scene, error) : NULL;
}

TbTexture *
tb_texture_new (TbImage *image, const TbScene *scene, GError **error)
{
  g_autoptr (TbMaterial) material = tb_material_new (image);
  g_autoptr (TbPreparedImage) prepared = tb_prepared_image_new (material, scene);

  if (!tb_prepared_image_prepare (prepared, scene, error))
    return NULL;
  return tb_texture_new_from_prepared (prepared->image, prepared, scene, error);
}

void
tb_texture_evict (TbTexture *texture, int first_resident)
{
  for (; texture->first_resident < first_resident; texture->first_resident++)
    {
      g_autoptr (TbImage) level = texture->levels[texture->first_resident];

      texture->levels[texture->first_resident] = tb_image_new_non_resident (level->width, level->height);
    }
}

void
tb_texture_make_resident (TbTexture *texture, int first_resident, const TbTexture *whole)
{
  for (int level = MIN (first_resident, texture->first_resident);
       level < MAX (first_resident, texture->first_resident); level++)
    tb_image_set_texels (texture->levels[level], level < first_resident ? NULL : whole->levels[level]);
  texture->first_resident = first_resident;
}

gsize
tb_texture_count_own_bytes (const TbTexture *texture, const TbImage *source)
{
  gsize bytes = 0;

  for (int level = texture->first_resident; level < texture->n_levels; level++)
    {
      const TbImage *image = texture->levels[level];
      const TbImage *owner = image;
      gsize texels = tb_image_is_sparse (image) ? (gsize) image->n_stored[0] * image->n_stored[1]
                                                : (gsize) image->width * image->height;

      while (owner->owner)
        owner = owner->owner;
      bytes += sizeof *image + (owner == source ? 0 : texels * sizeof (TbRgba));
    }
  return bytes;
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
  gboolean has_mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter) != TB_MIPMAP_NONE;
  int n_levels = tb_texture_count_given_levels (width, height, scene);

  if (scene->sampler.base_level >= n_levels)
    return TB_INCOMPLETE_NO_BASE;
  if (has_mipmap && scene->sampler.base_level > scene->sampler.max_level)
    return TB_INCOMPLETE_BASE_PAST_MAX;
  if (has_mipmap && n_levels < tb_texture_count_levels (width, height)
      && n_levels <= scene->sampler.max_level)
    return TB_INCOMPLETE_SHORT_CHAIN;

  if (scene->profile != TB_PROFILE_ES2 || ((width & (width - 1)) == 0 && (height & (height - 1)) == 0))
    return TB_COMPLETE;
  if (!tb_scene_has_rings (scene)
      && (scene->sampler.wrap[0] != TB_WRAP_CLAMP_TO_EDGE || scene->sampler.wrap[1] != TB_WRAP_CLAMP_TO_EDGE))
    return TB_INCOMPLETE_ES2_WRAP;
  return has_mipmap ? TB_INCOMPLETE_ES2_MIPMAP : TB_COMPLETE;
}

int
tb_texture_find_last_level (int width, int height, const TbScene *scene)
{
  if (tb_texture_check (width, height, scene) != TB_COMPLETE)
    return -1;
  if (tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_NONE)
    return scene->sampler.base_level;
  return MIN (tb_texture_count_given_levels (width, height, scene) - 1, scene->sampler.max_level);
}

int
tb_texture_get_last_level (const TbTexture *texture, const TbScene *scene)
{
  return MIN (tb_texture_find_last_level (texture->levels[0]->width, texture->levels[0]->height, scene),
              texture->n_levels - 1);
}
