#include "core/tb-scene.h"

#include <glib/gi18n.h>

#include "core/tb-error.h"
#include "core/tb-key.h"
#include "core/tb-layout.h"

void
tb_scene_init (TbScene *scene)
{
  *scene = (TbScene){ .zoom = 1, .background = TB_RGBA (0, 0, 0, 255) };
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

gboolean
tb_scene_validate (const TbScene *scene, const TbImage *image, GError **error)
{
  if (scene->min_lod > scene->max_lod)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                   _ ("min-lod (%g) must not be above max-lod (%g): OpenGL leaves that undefined"),
                   scene->min_lod, scene->max_lod);
      return FALSE;
    }
  return tb_layout_check (scene, image, error);
}

gboolean
tb_scene_equal (const TbScene *a, const TbScene *b)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!tb_key_equal (key, a, b))
      return FALSE;
  return TRUE;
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

int
tb_format_get_bits (TbFormat format, int channel)
{
  switch (format)
    {
    case TB_FORMAT_RGBA8:
    case TB_FORMAT_SRGB8_ALPHA8:
      return 8;
    case TB_FORMAT_RGB565:
      return (const int[]){ 5, 6, 5, 0 }[channel];
    case TB_FORMAT_RGBA4444:
      return 4;
    }
  g_assert_not_reached ();
}
