/* How far the tiles are from the ideal on each mip level, whatever the view. A plain value.
 *
 * Both are sampled by the reference at every half texel along every join, before blending. Where a tile's own
 * texels may differ from the uncut image's, as with a misaligned overlap, so is the whole tile. In an
 * atlas, every edge of every cell that the map shows counts as a join. */
#pragma once

#include "layout/tb-draw-list.h"

/* In codes: a level is clean up to the first, and a pixel is affected beyond the second. */
#define TB_SEAM_CLEAN_ERROR 1
#define TB_SEAM_PIXEL_ERROR 2

#define TB_WORST_LEVEL (-1)

typedef struct
{
  int max_error;
  TbPoint worst;   /* where on the layout's plane, if there is any error */
  int column, row; /* of the quad that has it */
} TbSeamLevel;

typedef struct
{
  int n_levels; /* all that a tile has; none if it is incomplete */
  TbSeamLevel levels[TB_MAX_LEVELS];
  int first_read, last_read; /* the levels that the scene's sampler can reach */
  int clean_through_level;   /* -1 for none */
} TbSeamLevels;

/* `textures` matches `scene`, as those of a draw list do. Runs on the thread that builds textures. */
gboolean tb_seam_levels_measure (TbSeamLevels *levels, TbTextureSet *textures, const TbScene *scene,
                                 GCancellable *cancellable, GError **error);

/* Whether, on one image, two scenes have the same TbSeamLevels, TbOverlapTable and TbTileability. */
gboolean tb_seam_levels_are_same (const TbScene *a, const TbScene *b);

/* Scene keys for a camera that puts a level's worst seam on the frame's middle pixel, at the zoom that reads
 * that level. With TB_WORST_LEVEL, the worst that the sampler can reach. NULL if the level is clean. */
char *tb_seam_levels_dup_camera (const TbSeamLevels *levels, const TbDrawList *list, int level);
