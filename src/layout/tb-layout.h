/* A scene's faces as a lattice of quads on the plane. Columns count from the left and rows from the top. A
 * plain value. Each function asks the layout's class.
 *
 * A cube's faces are six quads in a row, which only its class places in space. An asset's faces are one row
 * too, and may lie anywhere and overlap. */
#pragma once

#include "asset/tb-atlas.h"
#include "layout/tb-quad.h"

typedef struct TbLayoutClass TbLayoutClass;

typedef struct
{
  const TbScene *scene; /* borrowed, as is the asset */
  const TbAsset *asset;
  int material;       /* the one that `image_size`, `atlas` and the textures are of */
  gboolean has_faces; /* it draws the asset's, and is no lattice */
  int image_size[2];
  int count[2];     /* columns and rows */
  double extent[2]; /* on the plane */
  int pitch[2];     /* from one column or row to the next */
  double shift;     /* of the edges between them, from multiples of the pitch */
  int texture_size[2];
  int n_textures, n_ideal_textures;
  TbAtlas atlas; /* only with TB_TRAIT_CELLS */
  const TbLayoutClass *class;
} TbLayout;

/* Checks what no single key can: that the keys agree with each other and stay within the limits on this
 * asset. Everything that draws takes a scene that has passed. */
gboolean tb_scene_validate (const TbScene *scene, const TbAsset *asset, GError **error);

/* The scene that samples the ideal: the same view and filters, wrapped as if nothing had been cut. */
TbScene tb_scene_get_ideal (const TbScene *scene);

void tb_layout_init (TbLayout *layout, const TbScene *scene, const TbAsset *asset);

/* For one material, with its own scene. Only that material's quads may be asked for. */
void tb_layout_init_material (TbLayout *layout, const TbScene *scene, const TbAsset *asset, int material);

/* How many of the asset's materials the scene draws. */
int tb_layout_count_materials (const TbScene *scene, const TbAsset *asset);

TbQuad tb_layout_get_quad (const TbLayout *layout, int column, int row);

/* The same quad with the ideal's texture and coordinates. */
TbQuad tb_layout_get_ideal_quad (const TbLayout *layout, int column, int row);

/* Whether another face lies across the edge at which column or row `index` begins. */
gboolean tb_layout_is_join (const TbLayout *layout, int axis, int index);

/* Whether a quad's texels on a level may differ from the ideal's away from its joins too. */
gboolean tb_layout_may_differ_inside (const TbLayout *layout, int column, int row, int level);

/* Translated sentences: what the source was taken for, and what it means that a view has no seams. */
char *tb_layout_dup_subject (const TbLayout *layout);
const char *tb_layout_describe_clean (const TbLayout *layout);

/* "tile 2, 3" or "face +X"; NULL where a quad has no texture of its own. */
char *tb_layout_dup_texture_name (const TbLayout *layout, int column, int row);

/* Where column or row `index` begins on the plane. Index `count` gives the far edge. Not with faces. */
static inline double
tb_layout_get_edge (const TbLayout *layout, int axis, int index)
{
  double half = layout->extent[axis] / 2;

  if (index == 0)
    return -half;
  if (index == layout->count[axis])
    return half;
  return (double) index * layout->pitch[axis] + layout->shift - half;
}

/* Of its material. */
static inline int
tb_layout_get_n_textures (const TbLayout *layout)
{
  return layout->n_textures;
}

/* The size of level 0 of each of those. */
static inline int
tb_layout_get_texture_size (const TbLayout *layout, int axis)
{
  return layout->texture_size[axis];
}

/* With TB_TRAIT_TILES, the first texel of tile column or row `index`, from the image's top left. */
static inline int
tb_layout_get_tile_origin (const TbLayout *layout, int index)
{
  return index * layout->pitch[0];
}

/* With TB_TRAIT_REGIONS: the face's `region` is one of its material, or TB_NO_CELL if it is not drawn. */
TbFace tb_layout_get_face (const TbLayout *layout, int index);
int tb_layout_get_cell (const TbLayout *layout, int column, int row);

/* With TB_TRAIT_CELLS, the cells of any material. */
static inline TbAtlas
tb_layout_get_atlas (const TbLayout *layout, int material)
{
  TbAtlas atlas = layout->atlas;

  if (material != layout->material)
    {
      TbScene own = tb_asset_get_scene (layout->asset, material, layout->scene);

      tb_atlas_init (&atlas, &own, layout->asset->materials[material]);
    }
  return atlas;
}
