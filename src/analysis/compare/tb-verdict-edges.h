/* The pixels whose coverage the specification leaves open. Private to the verdicts. */
#pragma once

#include "analysis/compare/tb-reason.h"
#include "layout/tb-snap.h"
#include "sampler/tb-kernel.h"

/* A sample of MSAA may lie anywhere inside its pixel. */
#define TB_SAMPLE_REACH 0.499

/* A patch's sides, and the edges between its own triangles. */
#define TB_MAX_EDGE_SPANS (2 * TB_MAX_VERTICES)

/* Whether quads may overlap or leave gaps, and do not simply meet edge to edge. */
static inline gboolean
tb_verdict_edges_may_be_loose (const TbDrawList *list)
{
  return tb_snap_moves_quads (list->scene.snap) || list->layout.has_faces;
}

/* The rows from `top` up to `bottom` that hold a centre within `margin` pixels of the patch; with MSAA, a
 * sample. */
void tb_verdict_edges_find_rows (const TbScene *scene, const TbPatch *patch, double margin, int *top,
                                 int *bottom);

/* The pixels of row `y` that are so near one of its edges. Returns how many spans there are. They may
 * overlap. */
int tb_verdict_edges_find_spans (const TbScene *scene, const TbPatch *patch, double margin, int y,
                                 TbPixelSpan spans[TB_MAX_EDGE_SPANS]);

/* Gives those pixels of every patch an edge's reason, if they are so far outside. `reasons` has a TbReason
 * for each pixel, row by row from the top. */
void tb_verdict_edges_mark (guint8 *reasons, const TbDrawList *list, double margin);
