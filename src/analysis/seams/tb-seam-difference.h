/* The seams in one view: how it differs from its ideal. Runs on the thread that builds textures. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "analysis/seams/tb-seam-levels.h"

/* From the list's reference frame to its ideal. `reference` is that frame, or NULL to draw it too. */
TbDifference *tb_seam_difference_new (TbDrawList *list, TbImage *reference, GCancellable *cancellable,
                                      GError **error);

gint64 tb_seam_difference_count_affected (const TbDifference *seams);
