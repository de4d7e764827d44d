/* A layout as a lattice of quads on the plane, which is measured in texels with X right, Y down and the
 * layout's centre at (0, 0). Columns count from the left and rows from the top. A plain value.
 *
 * A cube's faces are six quads in a row, which only tb-cube.h places in space. So are the faces of an
 * asset, which may lie anywhere and overlap. */
#pragma once

#include "asset/tb-atlas.h"

#define TB_MAX_QUADS 65536
#define TB_MAX_TILE_MEGATEXELS 1024

typedef struct
{
  double x, y;
} TbPoint;

typedef struct
{
  TbPoint low, high; /* on the plane: top left and bottom right */
  TbPoint st[4];     /* at the lower left, lower right, upper right and upper left */
  int texture;       /* among those of its material */
  double opacity;
  int material;
  double rotate; /* clockwise about `low`, in degrees */
  TbRgba tint;   /* 0 for none */
} TbQuad;

/* Where a point of the upright quad lies once that is rotated. */
TbPoint tb_quad_rotate_point (const TbQuad *quad, TbPoint point);

/* Exact at the quarter turns, where a stray 1e-16 would decide ties between texels. */
void tb_sin_cos_degrees (double degrees, double *sine, double *cosine);

typedef struct
{
  const TbScene *scene; /* borrowed, as is the asset */
  const TbAsset *asset;
  int material;       /* the one that `image_size`, `atlas` and the textures' sizes are of */
  gboolean has_faces; /* it draws the asset's, and is no lattice */
  int image_size[2];
  int count[2];     /* columns and rows */
  double extent[2]; /* on the plane */
  TbAtlas atlas;    /* only in that layout */
} TbLayout;

gboolean tb_layout_check (const TbScene *scene, const TbAsset *asset, GError **error);
void tb_layout_init (TbLayout *layout, const TbScene *scene, const TbAsset *asset);

/* For one material, with its own scene. Only that material's quads may be asked for. */
void tb_layout_init_material (TbLayout *layout, const TbScene *scene, const TbAsset *asset, int material);

/* How many of the asset's materials the scene draws. */
int tb_layout_count_materials (const TbScene *scene, const TbAsset *asset);

TbAtlas tb_layout_get_atlas (const TbLayout *layout, int material);

/* In an atlas: its `region` is a cell of its material, or TB_NO_CELL. */
TbFace tb_layout_get_face (const TbLayout *layout, int index);

/* Where column or row `index` begins on the plane. Index `count` gives the far edge. Not with faces.
 */
double tb_layout_get_edge (const TbLayout *layout, int axis, int index);

/* In an atlas, the cell that a quad shows. With TB_NO_CELL, it is not drawn. */
int tb_layout_get_cell (const TbLayout *layout, int column, int row);

TbQuad tb_layout_get_quad (const TbLayout *layout, int column, int row);

/* The same quad as the ideal has it. That of a split shows its part of the one uncut texture, and
 * that of an atlas has its cell for a texture. */
TbQuad tb_layout_get_ideal_quad (const TbLayout *layout, int column, int row);

/* Of its material. */
int tb_layout_get_n_textures (const TbLayout *layout);

/* In a split, the first texel of tile column or row `index`, from the image's top left. */
int tb_layout_get_tile_origin (const TbLayout *layout, int index);

/* In a split, where the last tile ends: at the image's edge or past it. */
int tb_layout_get_tiled_size (const TbLayout *layout, int axis);

/* In a split, the size of the uncut texture: the tiled size, rounded up so that it halves evenly. */
void tb_layout_get_uncut_size (const TbLayout *layout, int size[2]);

/* The size of level 0 of each of the layout's textures. */
int tb_layout_get_texture_size (const TbLayout *layout, int axis);
