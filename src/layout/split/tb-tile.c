#include "layout/split/tb-tile.h"

#include <math.h>

/* A file's levels are those of the whole image. */
static gboolean
makes_own_levels (const TbScene *scene)
{
  return scene->recipe.mip_order == TB_MIP_CUT_FIRST && scene->recipe.mip_filter != TB_MIP_FILTER_FILE;
}

gboolean
tb_tile_needs_uncut (const TbScene *scene)
{
  return scene->tile_border || !makes_own_levels (scene);
}

/* Where a tile's level begins in the same level of the uncut image. If the tile is off that level's grid, the
 * two are centred on each other as nearly as whole texels allow. */
static int
find_start (int origin, int tile_size, int level)
{
  return (int) ceil (ldexp (origin + tile_size / 2.0, -level) - (tile_size >> level) / 2.0 - 0.5);
}

/* Cuts a level from the uncut image's, with any ring round it. `own` replaces the inside, if there is one. */
static TbImage *
cut_level (const TbScene *scene, const int origin[2], int level, TbImage *uncut, const TbImage *own,
           GError **error)
{
  int ring = scene->tile_border ? 1 : 0;
  int side = scene->tile_size >> level;
  int x = find_start (origin[0], scene->tile_size, level) - ring;
  int y = find_start (origin[1], scene->tile_size, level) - ring;
  int outer_side = side + 2 * ring;
  g_autoptr (TbImage) outer = own ? tb_image_try_new (outer_side, outer_side, error)
                                  : tb_image_new_part (uncut, x, y, outer_side, outer_side, error);

  if (!outer)
    return NULL;
  if (own)
    {
      tb_image_fill_from (outer, uncut, x, y);
      tb_image_paste (outer, own, ring, ring);
    }
  return tb_image_new_part (outer, ring, ring, side, side, error);
}

TbTexture *
tb_tile_new_texture (const TbLayout *layout, int index, const TbPreparedImage *prepared,
                     const TbTexture *uncut, GError **error)
{
  const TbScene *scene = layout->scene;
  int side = scene->tile_size;
  int origin[2] = { tb_layout_get_tile_origin (layout, index % layout->count[0]),
                    tb_layout_get_tile_origin (layout, index / layout->count[0]) };
  g_autoptr (TbTexture) own = NULL;

  if (makes_own_levels (scene))
    {
      g_autoptr (TbImage) image =
          tb_image_new_part (prepared->image, origin[0], origin[1], side, side, error);

      own = image ? tb_texture_new_from_prepared (image, prepared, scene, error) : NULL;
      if (!own || !scene->tile_border)
        return g_steal_pointer (&own);
    }

  g_autoptr (TbTexture) texture = g_new0 (TbTexture, 1);
  texture->n_levels = tb_texture_count_given_levels (side, side, scene);
  texture->is_opaque = uncut->is_opaque;
  texture->has_ring = scene->tile_border;
  for (int level = 0; level < texture->n_levels; level++)
    if (!(texture->levels[level] = cut_level (scene, origin, level, uncut->levels[level],
                                              own && level > 0 ? own->levels[level] : NULL, error)))
      return NULL;
  return g_steal_pointer (&texture);
}
