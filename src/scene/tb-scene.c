#include "scene/tb-scene.h"

#include <math.h>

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

gboolean
tb_scene_has_tile_borders (const TbScene *scene)
{
  return tb_scene_has_trait (scene, TB_TRAIT_TILES) && scene->tile_border;
}

gboolean
tb_scene_has_rings (const TbScene *scene)
{
  return tb_scene_has_tile_borders (scene)
         || (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) && scene->sampler.cube_seamless);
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
