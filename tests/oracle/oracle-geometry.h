/* From a position in the frame to the quad there and its texture coordinates. */
#pragma once

#include "asset/tb-atlas.h"

/* A quantity, and how fast it changes from pixel to pixel. */
typedef struct
{
  double value, dx, dy;
} OracleVarying;

/* A quad, or one triangle of a quad with free corners. Rows count from the top. Beside the layout an index is
 * −1 or the count, so that the two sides of even the thinnest layout differ. A cube's face is its column, as
 * is one of a map's faces. */
typedef struct
{
  gboolean exists;
  int index[2];
  gboolean is_upper_triangle;
} OraclePiece;

typedef struct
{
  const TbScene *scene;
  int image_size[2];
  int count[2];     /* of quads; in a map, of the material's cells */
  double extent[2]; /* in texels */
  double zoom;
  TbAtlas
      atlas; /* only for what the program is free to choose: the detected grid, the shuffle, the packing */
  const GArray *faces;  /* of a map; else NULL */
  const GArray *frames; /* where the cells are no grid */
  int n_cells;
  int gutter;
  gboolean is_repacked;
  int id_columns;    /* how many of a map's cell numbers go to a row */
  gboolean is_uncut; /* one texture runs on across the quads */
} OracleGeometry;

void oracle_geometry_init (OracleGeometry *geometry, const TbScene *scene, const TbAsset *asset, int index);

/* Positions are in pixels from the frame's top left corner. */
OraclePiece oracle_geometry_find (const OracleGeometry *geometry, double x, double y);

/* Snapped quads can overlap, as can a map's faces. Appends every piece that covers a position, in the order
 * of drawing. */
void oracle_geometry_find_all (const OracleGeometry *geometry, double x, double y, GArray *pieces);

/* Whether a position is on or past the horizon, where coordinates mean nothing. */
gboolean oracle_geometry_is_sky (const OracleGeometry *geometry, double x, double y);

void oracle_geometry_map (const OracleGeometry *geometry, OraclePiece piece, double x, double y,
                          OracleVarying st[2]);

/* Of a split: where the tiles end, and the side of a square that holds them and halves evenly. */
int oracle_geometry_get_tiled_size (const OracleGeometry *geometry, int axis);
int oracle_geometry_get_uncut_side (const OracleGeometry *geometry);

gboolean oracle_piece_equal (OraclePiece a, OraclePiece b);
