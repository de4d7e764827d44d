/* Cells of one size in rows and columns, and how to find them in an image. Plain values. Any thread. */
#pragma once

#include "image/tb-image.h"

/* In texels, as Tiled means them: `margin` lies before the first cell, and `spacing` between two. */
typedef struct
{
  int cell[2];
  int margin;
  int spacing;
} TbGrid;

/* Below this confidence, a guess is no reason to doubt a grid that a person gave, or to write a file. */
#define TB_GRID_SURE 0.8

/* From this one up, it is worth a mention. */
#define TB_GRID_LIKELY 0.25

typedef struct
{
  TbGrid grid;
  double confidence; /* the chance that it is right; with 0 nothing was found, and the grid is four cells a
                        side */
  gboolean is_sheet; /* plainly tiles or sprites in this grid, not a picture or a pattern that has one */
} TbGridGuess;

/* The whole cells that fit along a side of `size`. */
static inline int
tb_grid_count (const TbGrid *grid, int axis, int size)
{
  return MAX (size - grid->margin + grid->spacing, 0) / (grid->cell[axis] + grid->spacing);
}

/* The grid that the texels suggest. It reads them all. */
TbGridGuess tb_grid_detect (const TbImage *image);
