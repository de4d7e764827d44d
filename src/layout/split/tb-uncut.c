#include "layout/split/tb-uncut.h"

#include "texture/tb-mip-sinc.h"

/* Level 1 of the image extended without end, as far as the first texels that read nothing but its edges. */
static TbImage *
get_half (TbPreparedImage *prepared, const TbScene *scene, GError **error)
{
  gboolean is_light = tb_scene_mips_in_light (scene);

  if (!prepared->half.image || prepared->half.filter != scene->recipe.mip_filter
      || prepared->half.is_light != is_light)
    {
      int past = 2 + (tb_mip_filter_is_wide (scene->recipe.mip_filter) ? TB_MIP_SINC_RADIUS : 0);
      g_autoptr (TbImage) extended = tb_image_new_extended (
          prepared->image, 2 * (prepared->image->width / 2 + past), 2 * (prepared->image->height / 2 + past));

      g_clear_pointer (&prepared->half.image, tb_image_unref);
      prepared->half.image = tb_texture_new_next_level (extended, NULL, scene, error);
      prepared->half.filter = scene->recipe.mip_filter;
      prepared->half.is_light = is_light;
    }
  return prepared->half.image;
}

static TbImage *
new_second_level (TbPreparedImage *prepared, const int size[2], const int kept[2], const TbScene *scene,
                  GError **error)
{
  TbImage *half = get_half (prepared, scene, error);
  g_autoptr (TbImage) part = half ? tb_image_new_part (half, 0, 0, MIN ((kept[0] + 1) / 2, half->width),
                                                       MIN ((kept[1] + 1) / 2, half->height), error)
                                  : NULL;

  return part ? tb_image_new_extended (part, size[0] / 2, size[1] / 2) : NULL;
}

TbTexture *
tb_uncut_new_texture (const TbLayout *layout, TbPreparedImage *prepared, GError **error)
{
  const TbScene *scene = layout->scene;
  int kept[2] = { tb_layout_get_tiled_size (layout, 0), tb_layout_get_tiled_size (layout, 1) };
  int size[2];

  tb_layout_get_uncut_size (layout, size);
  g_autoptr (TbImage) top = tb_image_new_extended (prepared->image, size[0], size[1]);
  g_autoptr (TbTexture) texture = tb_texture_begin (top, prepared, scene);
  gboolean is_ours =
      scene->recipe.mip_filter != TB_MIP_FILTER_DRIVER && scene->recipe.mip_filter != TB_MIP_FILTER_FILE;

  if (is_ours && texture->n_levels > 1 && size[0] % 2 == 0 && size[1] % 2 == 0
      && !(texture->levels[1] = new_second_level (prepared, size, kept, scene, error)))
    return NULL;
  return tb_texture_complete (texture, 0, kept, prepared, scene, error) ? g_steal_pointer (&texture) : NULL;
}
