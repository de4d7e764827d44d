#include "layout/split/tb-uncut.h"

#include "texture/tb-mip-sinc.h"

/* The uncut texture may always be rounded up to this many texels. */
#define UNCUT_FREE_TEXELS (2048 * 2048)

/* Where the last tile ends: at the image's edge or past it. */
static int
get_tiled_size (const TbLayout *layout, int axis)
{
  return tb_layout_get_tile_origin (layout, layout->count[axis] - 1) + layout->scene->tile_size;
}

void
tb_uncut_get_size (const TbLayout *layout, int size[2])
{
  int tiled[2] = { get_tiled_size (layout, 0), get_tiled_size (layout, 1) };
  double budget = MAX (UNCUT_FREE_TEXELS, 1.25 * tiled[0] * tiled[1]);

  /* A multiple of 2^k keeps k levels on the grid. Every level that a tile has must be; the smaller ones, of a
   * few texels each, give way before the memory of a large image doubles. */
  for (int unit = 1 << g_bit_storage (MAX (tiled[0], tiled[1]) - 1);; unit /= 2)
    {
      for (int axis = 0; axis < 2; axis++)
        size[axis] = (tiled[axis] + unit - 1) / unit * unit;
      if (unit <= layout->scene->tile_size || (double) size[0] * size[1] <= budget)
        return;
    }
}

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
  int kept[2] = { get_tiled_size (layout, 0), get_tiled_size (layout, 1) };
  int size[2];

  tb_uncut_get_size (layout, size);
  g_autoptr (TbImage) top = tb_image_new_extended (prepared->image, size[0], size[1]);
  g_autoptr (TbTexture) texture = tb_texture_begin (top, prepared, scene);
  gboolean is_ours =
      scene->recipe.mip_filter != TB_MIP_FILTER_DRIVER && scene->recipe.mip_filter != TB_MIP_FILTER_FILE;

  if (is_ours && texture->n_levels > 1 && size[0] % 2 == 0 && size[1] % 2 == 0
      && !(texture->levels[1] = new_second_level (prepared, size, kept, scene, error)))
    return NULL;
  return tb_texture_complete (texture, 0, kept, prepared, scene, error) ? g_steal_pointer (&texture) : NULL;
}
