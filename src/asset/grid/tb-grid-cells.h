/* What the cells of a grid hold, which tells a sheet from a pattern or a picture with the same lines. Any
 * thread. */
#pragma once

#include "asset/grid/tb-grid-lines.h"
#include "asset/grid/tb-grid.h"

/* From a sample of the texels, and in a large grid of the cells. Shares are from 0 to 1. */
typedef struct
{
  int n_filled;      /* cells with any foreground */
  int n_kinds;       /* that differ from each other by more than noise */
  double filler;     /* the share of filled cells that are the commonest plain colour */
  double plain;      /* that are any one colour */
  double solid;      /* that have no background */
  double separation; /* the share of neighbours between which the art does not run on */
  double twins;      /* that are of one kind, other than the filler */
  double variety;    /* how far the mean colour of a cell is from that of the next, in codes, on average */
  double scatter;    /* and from the nearest of those beside it, diagonals included */
  double likeness;   /* how much the cells share one layout, whatever their colours */
} TbGridCells;

TbGridCells tb_grid_survey_cells (const TbImage *image, const TbGridLines lines[2], const TbGrid *grid);
