/* The cells that a layout draws, and where a point of one lies on the plane. Any thread. */
#pragma once

#include "layout/tb-layout.h"

/* For each material, its cells (int) that some face shows, each once. A layout without cells has one: the
 * whole image. */
GPtrArray *tb_cell_uses_new (const TbLayout *layout);

/* An asset with one material of another, and one upright face for each of its `cells`, side by side. */
TbAsset *tb_cell_uses_new_asset (const TbLayout *layout, int material, const GArray *cells);

typedef struct
{
  TbPoint point;
  double scale;      /* of the face there: units of the plane to a texel */
  double outward[2]; /* along X and Y: -1 or 1 where the point is on that side of its face, and else 0 */
} TbPlace;

/* `at` counts from the cell's top left. Of a map's faces, it takes one that no other hides if it can. */
TbPlace tb_cell_uses_find_place (const TbLayout *layout, int material, int cell, const double at[2]);
