/* The pixels whose coverage the specification leaves open. Private to the verdicts. */
#pragma once

#include "core/tb-draw-list.h"

/* Turns outside into unjudged where a pixel's centre is within `margin` pixels of a patch's edge, and with
 * MSAA wherever an edge crosses the pixel. `reasons` has a TbReason for each pixel, row by row from the top.
 */
void tb_verdict_edges_excuse (guint8 *reasons, const TbDrawList *list, double margin);
