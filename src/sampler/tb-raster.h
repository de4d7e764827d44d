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
  TbPixelSpan spans[TB_BAND_HEIGHT];
} TbCoverage;

/* Calls `func` for every band of the frame, on all processors. */
void tb_raster_for_each_band (const TbDrawList *list, void (*func) (const TbBand *band, gpointer data),
                              gpointer data);

/* The pixels whose centre the patch covers, or the point that lies `offset` from their centre. */
void tb_raster_cover (const TbBand *band, const TbPatch *patch, TbCoverage *coverage);
void tb_raster_cover_at (const TbBand *band, const TbPatch *patch, TbPoint offset, TbCoverage *coverage);

/* The patch that is drawn last at a pixel's centre, or NULL. */
const TbPatch *tb_raster_find_patch (const TbDrawList *list, int x, int y);

gboolean tb_raster_covers_a_pixel (const TbDrawList *list);

/* The span of row `y`, which may be empty. */
static inline TbPixelSpan
tb_coverage_get_span (const TbCoverage *coverage, int y)
{
  int row = y - coverage->top;

  return row >= 0 && row < coverage->n_rows ? coverage->spans[row] : (TbPixelSpan){ TB_MAX_FRAME_SIDE, 0 };
}

static inline gboolean
tb_coverage_has (const TbCoverage *coverage, int x, int y)
{
  TbPixelSpan span = tb_coverage_get_span (coverage, y);

  return x >= span.left && x < span.right;
}
