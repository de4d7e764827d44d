/* The cells that a scene sees in one material, and where they lie in the texture once it has gutters.
 * Rectangles count from the top left. A plain value that borrows from its material. Any thread. */
#pragma once

#include "asset/tb-asset.h"

#define TB_NO_CELL (-1)

typedef struct
{
  TbGrid grid;  /* in the image, with `auto` worked out; its cell is 0×0 where cells are frames */
  int count[2]; /* the grid's columns and rows; cells are numbered row by row */
  int n_cells;

  /* Tiled counts a sheet's columns in its image, and many engines trust its description. With `cell=auto`, so
   * does the atlas. */
  int stale_columns; /* the sheet's, while the scene has the sheet's grid */
  gboolean trusts_atlas_file;

  int gutter;
  gboolean is_repacked; /* the texture is not the image: it has gutters, or another size */
  int size[2];          /* of the texture */
  int filled_columns;   /* the cells that a row of the texture holds */
  int packed_columns;   /* those that an editor counts in a row of it, the empty ones too */

  const TbRegions *frames; /* the material's regions, where the cells are its frames */
  const TbPacking *packing;
} TbAtlas;

/* Reads the atlas keys, whatever the layout, from a scene that is the material's own. */
void tb_atlas_init (TbAtlas *atlas, const TbScene *scene, const TbMaterial *material);

/* What `is_repacked` would be, without laying anything out. */
gboolean tb_atlas_repacks (const TbScene *scene, const TbMaterial *material);
gboolean tb_atlas_check (const TbAtlas *atlas, const TbScene *scene, GError **error);

/* Whether the scene's grid rests on a detection that is not confident. */
gboolean tb_atlas_is_doubtful (const TbScene *scene, const TbMaterial *material);

/* The grid of the texture. */
TbGrid tb_atlas_get_packed_grid (const TbAtlas *atlas);

/* A cell in the image, and in the texture. The two are the same unless it is repacked. */
TbRectangle tb_atlas_get_cell (const TbAtlas *atlas, int cell);
TbRectangle tb_atlas_get_packed_cell (const TbAtlas *atlas, int cell);

/* A grid's cell by its number in the texture, which has `packed_columns` to a row. */
int tb_atlas_get_packed_id (const TbAtlas *atlas, int cell);

/* Whose a texel of some level is. */
typedef struct
{
  int cell;           /* at its centre; TB_NO_CELL in a margin or spacing */
  gboolean is_gutter; /* its centre is in that cell's gutter */
  double own_share;   /* of its area, in the cell asked about and that cell's gutter */
} TbTexelOwner;

/* (i, j) counts from the lower left of `level`, a level of the texture. Where cells overlap, `own` wins. */
TbTexelOwner tb_atlas_find_owner (const TbAtlas *atlas, int own, const TbImage *level, int i, int j);

/* The cell that a face's region means, or TB_NO_CELL if the scene's grid lacks it. */
int tb_atlas_find_cell (const TbAtlas *atlas, int region);

/* The map of a grid that has none. Its faces go row by row, and no cell has the neighbour that it has in the
 * sheet. */
TbFace tb_atlas_get_shuffled_face (const TbAtlas *atlas, int index);

/* The texture's level 0: `image`, repacked if the atlas is. */
TbImage *tb_atlas_new_packed (const TbAtlas *atlas, TbImage *image, const TbScene *scene, GError **error);
