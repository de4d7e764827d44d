#include "scene/tb-scene.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "layout/tb-layout.h"
#include "scene/tb-key.h"

void
tb_scene_init (TbScene *scene)
{
  *scene =
      (TbScene){ .zoom = 1, .cell = { 16, 16 }, .recipe.mip_count = 1, .background = TB_RGBA (0, 0, 0, 255) };
  for (const TbKey *key = tb_keys; key->name; key++)
    tb_key_parse (key, scene, key->initial, NULL);
}

gboolean
tb_scene_set (TbScene *scene, const char *name, const char *value, GError **error)
{
  const TbKey *key = tb_key_find (name, error);

  return key && tb_key_parse (key, scene, value, error);
}

gboolean
tb_scene_set_all (TbScene *scene, const char *settings, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (settings, " \t\n", -1);
  TbScene changed = *scene;

  for (char **word = words; *word; word++)
    {
      g_auto (GStrv) parts = g_strsplit (*word, "=", 2);

      if (parts[0] && !tb_scene_set (&changed, parts[0], parts[1] ? parts[1] : "", error))
        return FALSE;
    }
  *scene = changed;
  return TRUE;
}

void
tb_scene_hold (TbScene *scene, const char *names)
{
  g_auto (GStrv) list = scene->left ? g_strsplit (names, " ", -1) : NULL;

  for (char **name = list; name && *name; name++)
    scene->left &= ~tb_key_get_bit (tb_key_find (*name, NULL));
}

gboolean
tb_scene_validate (const TbScene *scene, const TbAsset *asset, GError **error)
{
  if (scene->sampler.min_lod > scene->sampler.max_lod)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                   _ ("min-lod (%g) must not be above max-lod (%g): OpenGL leaves that undefined"),
                   scene->sampler.min_lod, scene->sampler.max_lod);
      return FALSE;
    }
  if (scene->recipe.mip_filter == TB_MIP_FILTER_FILE && asset->materials[0]->levels->len == 0)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("mip-filter=file needs a DDS or KTX file that has mip levels"));
      return FALSE;
    }
  return tb_layout_check (scene, asset, error);
}

gboolean
tb_scene_equal (const TbScene *a, const TbScene *b)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!tb_key_equal (key, a, b))
      return FALSE;
  return TRUE;
}

static void
append_key (GString *text, const TbKey *key, const TbScene *scene)
{
  g_autofree char *value = tb_key_dup_value (key, scene);

  g_string_append_printf (text, "%s%s=%s", text->len ? " " : "", key->name, value);
}

char *
tb_scene_dup_keys (const TbScene *scene, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  GString *text = g_string_new (NULL);

  for (char **name = list; *name; name++)
    append_key (text, tb_key_find (*name, NULL), scene);
  return g_string_free (text, FALSE);
}

char *
tb_scene_dup_changes (const TbScene *from, const TbScene *to)
{
  GString *text = g_string_new (NULL);

  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && !tb_key_equal (key, from, to))
      append_key (text, key, to);
  return g_string_free (text, FALSE);
}

int
tb_scene_get_level_at_zoom (const TbScene *scene, double zoom)
{
  TbMipmap mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter);
  double lambda = CLAMP (scene->sampler.lod_bias - log2 (zoom) - scene->sampler.base_level,
                         scene->sampler.min_lod, scene->sampler.max_lod);

  if (mipmap == TB_MIPMAP_NONE || lambda <= 0)
    return scene->sampler.base_level;
  return MIN (scene->sampler.base_level + (int) ceil (mipmap == TB_MIPMAP_LINEAR ? lambda : lambda - 0.5),
              scene->sampler.max_level);
}

void
tb_scene_copy_habits (TbScene *scene, const TbScene *from)
{
  scene->msaa = from->msaa;
  scene->centroid = from->centroid;
  scene->shader_wrap = from->shader_wrap;
  scene->uv_precision = from->uv_precision;
  scene->snap = from->snap;
}

void
tb_scene_drop_habits (TbScene *scene)
{
  static const TbScene plain = {
    .msaa = TB_MSAA_OFF, .shader_wrap = TB_SHADER_WRAP_OFF, .uv_precision = TB_UV_FULL, .snap = TB_SNAP_OFF
  };

  tb_scene_copy_habits (scene, &plain);
}

TbScene
tb_scene_get_ideal (const TbScene *scene)
{
  TbScene ideal = *scene;

  tb_scene_drop_habits (&ideal);
  ideal.profile = TB_PROFILE_DESKTOP;
  if (tb_format_has_blocks (scene->recipe.format))
    ideal.recipe.format = TB_FORMAT_RGBA8;

  /* A shader that takes the fraction is there to repeat the texture. */
  if (scene->layout == TB_LAYOUT_QUAD && scene->shader_wrap != TB_SHADER_WRAP_OFF)
    ideal.sampler.wrap[0] = ideal.sampler.wrap[1] = TB_WRAP_REPEAT;

  switch (scene->layout)
    {
    case TB_LAYOUT_QUAD:
      break;
    case TB_LAYOUT_GRID:
      for (int axis = 0; axis < 2; axis++)
        if (scene->sampler.wrap[axis] != TB_WRAP_MIRRORED_REPEAT)
          ideal.sampler.wrap[axis] = TB_WRAP_REPEAT;
      break;
    case TB_LAYOUT_SPLIT:
      ideal.sampler.wrap[0] = ideal.sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
      ideal.tile_border = FALSE;
      ideal.recipe.mip_order = TB_MIP_MIP_FIRST;
      ideal.recipe.mip_edges = TB_MIP_EDGES_CLAMP;
      ideal.recipe.mip_count_all = TRUE;
      break;
    case TB_LAYOUT_ATLAS:
      ideal.sampler.wrap[0] = ideal.sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
      ideal.recipe.mip_edges = TB_MIP_EDGES_CLAMP;
      tb_scene_hold (&ideal, "wrap");
      break;
    case TB_LAYOUT_CUBE:
      ideal.sampler.cube_seamless = TRUE;
      break;
    }
  return ideal;
}

gboolean
tb_scene_has_rings (const TbScene *scene)
{
  return (scene->layout == TB_LAYOUT_SPLIT && scene->tile_border)
         || (scene->layout == TB_LAYOUT_CUBE && scene->sampler.cube_seamless);
}

gboolean
tb_scene_is_premultiplied (const TbScene *scene, const TbImage *image)
{
  return scene->recipe.alpha == TB_ALPHA_KEEP ? image->is_premultiplied
                                              : scene->recipe.alpha == TB_ALPHA_PREMULTIPLY;
}

gboolean
tb_scene_mips_in_light (const TbScene *scene)
{
  if (scene->recipe.mip_space == TB_MIP_SPACE_AUTO)
    return scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  return scene->recipe.mip_space == TB_MIP_SPACE_LINEAR;
}

gboolean
tb_mip_filter_is_wide (TbMipFilter filter)
{
  return filter == TB_MIP_FILTER_LANCZOS || filter == TB_MIP_FILTER_KAISER;
}

static const struct
{
  TbFilter filter;
  TbMipmap mipmap;
} min_filters[] = {
  [TB_MIN_LINEAR_MIPMAP_LINEAR] = { TB_FILTER_LINEAR, TB_MIPMAP_LINEAR },
  [TB_MIN_NEAREST] = { TB_FILTER_NEAREST, TB_MIPMAP_NONE },
  [TB_MIN_LINEAR] = { TB_FILTER_LINEAR, TB_MIPMAP_NONE },
  [TB_MIN_NEAREST_MIPMAP_NEAREST] = { TB_FILTER_NEAREST, TB_MIPMAP_NEAREST },
  [TB_MIN_LINEAR_MIPMAP_NEAREST] = { TB_FILTER_LINEAR, TB_MIPMAP_NEAREST },
  [TB_MIN_NEAREST_MIPMAP_LINEAR] = { TB_FILTER_NEAREST, TB_MIPMAP_LINEAR },
};

TbFilter
tb_min_filter_get_filter (TbMinFilter filter)
{
  return min_filters[filter].filter;
}

TbMipmap
tb_min_filter_get_mipmap (TbMinFilter filter)
{
  return min_filters[filter].mipmap;
}

gboolean
tb_wrap_reads_border (TbWrap wrap)
{
  return wrap == TB_WRAP_CLAMP_TO_BORDER || wrap == TB_WRAP_CLAMP;
}

gboolean
tb_format_has_blocks (TbFormat format)
{
  return format == TB_FORMAT_BC1 || format == TB_FORMAT_BC3;
}

int
tb_format_get_bits (TbFormat format, int channel)
{
  switch (format)
    {
    case TB_FORMAT_RGBA8:
    case TB_FORMAT_SRGB8_ALPHA8:
    case TB_FORMAT_BC1:
    case TB_FORMAT_BC3:
      return 8;
    case TB_FORMAT_RGB565:
      return (const int[]){ 5, 6, 5, 0 }[channel];
    case TB_FORMAT_RGBA4444:
      return 4;
    }
  g_assert_not_reached ();
}

int
tb_format_round (TbFormat format, int channel, int code)
{
  int steps = (1 << tb_format_get_bits (format, channel)) - 1;

  if (steps == 0)
    return 255;
  return ((code * steps + 127) / 255 * 255 + steps / 2) / steps;
}
