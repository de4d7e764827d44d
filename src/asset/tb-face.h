/* One use of a region in a map. A plain value. */
#pragma once

#include "image/tb-image.h"

#define TB_MAX_FACES 262144

/* As in Tiled: the diagonal flip, which swaps x and y, comes first. */
typedef enum
{
  TB_FLIP_ACROSS = 1 << 0,
  TB_FLIP_DOWN = 1 << 1,
  TB_FLIP_DIAGONAL = 1 << 2,
} TbFlips;

/* Takes a point from the top left of a region of this size to where the face shows it. */
void tb_flips_apply (TbFlips flips, double width, double height, double point[2]);

typedef struct
{
  int region;
  TbFlips flips;
  double x, y; /* of its top left, in texels from the map's top left */
  double width, height;
  double opacity;
  int material;
  double rotate; /* clockwise about its top left, in degrees */
  TbRgba tint;   /* multiplies its colour; it is opaque, or 0 for none */
} TbFace;

/* Whether they lie as hexagons and diamonds do, each partly over several others of its size. It looks at a
 * few. */
gboolean tb_faces_interlock (const GArray *faces);

/* Sets faces out in rows, the tallest first, to fill about a square of `extent`. `boxes` holds the size that
 * each takes up, and each one's x and y count from the top left of its box. */
void tb_faces_lay_out (GArray *faces, TbRectangle *boxes, double extent[2]);
