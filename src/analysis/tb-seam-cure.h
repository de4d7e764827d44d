/* The seams in one view: their difference from the ideal, why they are there, and the smallest change that
 * removes them. Runs on the thread that builds textures. */
#pragma once

#include "analysis/tb-difference.h"
#include "analysis/tb-seam-levels.h"

typedef enum
{
  TB_SEAM_NONE,
  TB_SEAM_WRAP,         /* a quad's edge reads its far side or the border */
  TB_SEAM_EDGE_CLAMPED, /* a grid's quad reads its own edge again */
  TB_SEAM_OWN_LEVELS,   /* each tile made its levels without its neighbours */
  TB_SEAM_NO_OVERLAP,
  TB_SEAM_SHORT_OVERLAP,
  TB_SEAM_MISALIGNED,
  TB_SEAM_PAST_BORDER, /* the view needs more than a tile's levels and rings hold */
  TB_SEAM_CUBE_EDGES,
} TbSeamCause;

typedef struct
{
  TbSeamCause cause;
  gboolean is_found;
  TbScene scene; /* if found, it has been drawn, and has no affected pixel */
} TbSeamCure;

/* From the list's reference frame to its ideal. `reference` is that frame, or NULL to draw it too. */
TbDifference *tb_seam_difference_new (TbDrawList *list, TbImage *reference, GCancellable *cancellable,
                                      GError **error);

gint64 tb_seam_difference_count_affected (const TbDifference *seams);

/* Tries changes by drawing them, so it takes some frames' time. */
gboolean tb_seam_cure_find (TbSeamCure *cure, const TbDrawList *list, const TbDifference *seams,
                            GCancellable *cancellable, GError **error);
