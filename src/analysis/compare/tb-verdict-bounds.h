/* Judges the pixels that no one isotropic sample decides, by carrying each channel's least and greatest value
 * through every patch that may touch them. Private to the verdicts. */
#pragma once

#include "sampler/tb-kernel.h"

/* `reasons` has a TbReason for each pixel of `frame`, row by row from the top. One from TB_REASON_EDGE to
 * TB_REASON_DENSITY stands if the pixel is within its bounds. If it is only within those of whole mip levels,
 * where too many texels may have been read to search them, it becomes TB_REASON_DENSITY. Otherwise it is
 * outside. */
void tb_verdict_bounds_apply (guint8 *reasons, const TbDrawList *list, const TbImage *frame,
                              const TbTolerance *tolerance);
