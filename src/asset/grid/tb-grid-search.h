/* Lists the grids that an image could have. Any thread. */
#pragma once

#include "asset/grid/tb-grid-evidence.h"

typedef void (*TbGridFunc) (const TbGrid *grid, const TbEvidence *evidence, gpointer data);

/* Calls `func` once for each grid of two cells or more that is worth weighing, always in the same order. */
void tb_grid_search (const TbGridLines lines[2], TbGridFunc func, gpointer data);
