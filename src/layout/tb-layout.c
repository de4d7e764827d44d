#include "layout/tb-layout.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "layout/tb-layout-class.h"

#define CLASS(constant, name, ...) &tb_##name##_layout,
static const TbLayoutClass *const classes[] = { TB_LAYOUTS (CLASS) };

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

  const TbLayoutClass *class = classes[scene->layout];
  if (class->check_keys && !class->check_keys (scene, tb_asset_get_image (asset), error))
    return FALSE;

  TbLayout layout;
  tb_layout_init (&layout, scene, asset);
  return !class->check || class->check (&layout, error);
}

TbScene
tb_scene_get_ideal (const TbScene *scene)
{
  TbScene ideal = *scene;

  tb_scene_drop_habits (&ideal);
  ideal.profile = TB_PROFILE_DESKTOP;
  if (tb_format_has_blocks (scene->recipe.format))
    ideal.recipe.format = TB_FORMAT_RGBA8;
  classes[scene->layout]->make_ideal (&ideal, scene);
  return ideal;
}

int
tb_layout_count_materials (const TbScene *scene, const TbAsset *asset)
{
  return tb_scene_has_trait (scene, TB_TRAIT_MATERIALS) ? asset->n_materials : 1;
}

void
tb_layout_init (TbLayout *layout, const TbScene *scene, const TbAsset *asset)
{
  tb_layout_init_material (layout, scene, asset, 0);
}

void
tb_layout_init_material (TbLayout *layout, const TbScene *scene, const TbAsset *asset, int material)
{
  const TbImage *image = asset->materials[material]->image;

  *layout = (TbLayout){
    .scene = scene,
    .asset = asset,
    .material = material,
    .image_size = { image->width, image->height },
    .count = { 1, 1 },
    .extent = { image->width, image->height },
    .pitch = { image->width, image->height },
    .texture_size = { image->width, image->height },
    .n_textures = 1,
    .n_ideal_textures = 1,
    .class = classes[scene->layout],
  };
  layout->class->init (layout);
}

TbQuad
tb_layout_get_quad (const TbLayout *layout, int column, int row)
{
  return layout->class->get_quad (layout, column, row);
}

TbQuad
tb_layout_get_ideal_quad (const TbLayout *layout, int column, int row)
{
  const TbLayoutClass *class = layout->class;

  return (class->get_ideal_quad ? class->get_ideal_quad : class->get_quad) (layout, column, row);
}

TbFace
tb_layout_get_face (const TbLayout *layout, int index)
{
  return layout->class->get_face (layout, index);
}

int
tb_layout_get_cell (const TbLayout *layout, int column, int row)
{
  return tb_layout_get_face (layout, row * layout->count[0] + column).region;
}

gboolean
tb_layout_is_join (const TbLayout *layout, int axis, int index)
{
  if (layout->class->is_join)
    return layout->class->is_join (layout, axis, index);
  return tb_scene_has_trait (layout->scene, TB_TRAIT_JOINS);
}

gboolean
tb_layout_may_differ_inside (const TbLayout *layout, int column, int row, int level)
{
  return layout->class->may_differ_inside && layout->class->may_differ_inside (layout, column, row, level);
}

char *
tb_layout_dup_subject (const TbLayout *layout)
{
  return layout->class->dup_subject (layout);
}

const char *
tb_layout_describe_clean (const TbLayout *layout)
{
  return _ (layout->class->when_clean);
}

char *
tb_layout_dup_texture_name (const TbLayout *layout, int column, int row)
{
  return layout->class->dup_texture_name ? layout->class->dup_texture_name (column, row) : NULL;
}
