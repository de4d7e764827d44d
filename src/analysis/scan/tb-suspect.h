/* Where in one cell of an image a cause would show most, and how strongly, estimated from the texels without
 * drawing anything. Only the cause's experiment says whether it does. Plain values. Any thread. */
#pragma once

#include "asset/tb-regions.h"
#include "scene/tb-scene.h"

typedef enum
{
  TB_SIDE_TOP,
  TB_SIDE_BOTTOM,
  TB_SIDE_LEFT,
  TB_SIDE_RIGHT,
} TbSide;

/* Errors are in codes. All is zero where nothing would show. */
typedef struct
{
  double at[2]; /* in texels from the cell's top left */
  double rank;  /* the greater, the likelier to show */
  TbSide side;

  /* Of a line: its mean error over the worst stretch of a side, where an edge that only fades counts half.
   * Then, over the worst whole side, the part that comes from visible texels; and the part of that which lies
   * where the cell is clear. Last, whether all of the cell's rim is opaque. */
  double line, foreign, stray;
  gboolean is_solid;

  /* Of a fringe: the sum of its errors along the outline, and that outline's length. */
  double total, length;
} TbSuspect;

/* What a linear filter on `level` reads past the cell's sides: from the rest of the image or, with `wraps`,
 * from past the image's own edges. */
TbSuspect tb_suspect_find_line (const TbImage *image, TbRectangle cell, int level, const TbSampler *wraps);

/* The same on level 0 for a frame that is a polygon. */
TbSuspect tb_suspect_find_polygon_line (const TbImage *image, const TbRegions *regions, int frame);

/* With `filters`, the hidden colour of clear texels that lie a texel of `level` from visible ones. With
 * `is_mismatched`, the colour that a blend meant for the other kind of alpha gets wrong. */
TbSuspect tb_suspect_find_fringe (const TbImage *image, TbRectangle cell, int level, gboolean filters,
                                  gboolean is_mismatched);

/* The part with the most contrast between neighbouring texels. */
TbSuspect tb_suspect_find_detail (const TbImage *image, TbRectangle cell);
