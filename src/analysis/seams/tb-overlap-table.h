/* A split's error on each level for each overlap, on this image and with the scene's other keys, and the
 * advice that follows from it. Plain values. */
#pragma once

#include "analysis/seams/tb-seam-levels.h"
#include "base/tb-progress.h"

#define TB_MAX_OVERLAPS 16

typedef struct
{
  int overlap;
  int aligned_through; /* the last level on whose grid every tile starts and ends */
  int n_tiles;
  gint64 bytes; /* of all tiles and their levels, in the scene's format */
  TbSeamLevels levels;
} TbOverlapRow;

/* The rows ascend: 0, each power of two up to half a tile, and the scene's own. Those past the limits on a
 * split are left out. */
typedef struct
{
  int n_rows;
  int n_measured; /* the first so many have their levels */
  int current;    /* the row with the scene's overlap */
  TbOverlapRow rows[TB_MAX_OVERLAPS];
} TbOverlapTable;

typedef struct
{
  int level;  /* the deepest that the furthest zoom reads */
  int accept; /* the error that is accepted, in codes */

  /* The row with the smallest overlap that is good enough through `level`. If there is none, the smallest of
   * those that get furthest; and -1 if none gets past the base level. */
  int row;
  int row_through; /* the last level on which that row is good enough, up to `level` */

  /* The same for the scene's own overlap. Where it falls short, this is the max-level that would do. */
  int current_through;
} TbOverlapAdvice;

/* `list` is of a split. Runs on the thread that builds textures. `progress` may be NULL. */
gboolean tb_overlap_table_measure (TbOverlapTable *table, const TbDrawList *list, TbProgress *progress,
                                   GCancellable *cancellable, GError **error);

/* The same, from where a cancellation stopped. The table starts as zeros. */
gboolean tb_overlap_table_continue (TbOverlapTable *table, const TbDrawList *list, TbProgress *progress,
                                    GCancellable *cancellable, GError **error);

/* `zoom` is the furthest that will be shown, in pixels per texel. Any thread. */
TbOverlapAdvice tb_overlap_table_advise (const TbOverlapTable *table, const TbScene *scene, double zoom,
                                         int accept);

/* The last level on whose grid every tile of the scene starts and ends. */
int tb_overlap_get_aligned_level (const TbScene *scene);

/* Whether the scene's overlap is wide enough for a level that it does not line up with. */
gboolean tb_overlap_is_misaligned (const TbScene *scene);
