/* Which pixels each patch covers. Like hardware, it snaps vertices to 1/256 pixel; a pixel centre exactly on
 * an edge belongs to the patch to its right or above it. */
#pragma once

#include "sampler/tb-kernel.h"

#define TB_BAND_HEIGHT 32

/* Some rows of the frame, and the patches that reach into them, in the order of drawing. */
typedef struct
{
  const TbDrawList *list;
  int top, bottom;
  const int *patches;
  int n_patches;
} TbBand;

typedef struct
{
  int top, n_rows;
  TbSpan spans[TB_BAND_HEIGHT];
} TbCoverage;

/* Calls `func` for every band of the frame, on all processors. */
void tb_raster_for_each_band (const TbDrawList *list, void (*func) (const TbBand *band, gpointer data),
                              gpointer data);

void tb_raster_cover (const TbBand *band, const TbPatch *patch, TbCoverage *coverage);

/* The patch that is drawn last at a pixel, or NULL. */
const TbPatch *tb_raster_find_patch (const TbDrawList *list, int x, int y);
