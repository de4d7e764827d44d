/* The levels of one texture in one image: the first on the left, and the others in a column beside it, with
 * clear texels between. A level's ring, if it has one, is there too. Immutable. Any thread. */
#pragma once

#include "texture/tb-texture.h"

typedef struct
{
  TbImage *image;
  int first_level, n_levels;         /* levels before the first are left out */
  TbRectangle levels[TB_MAX_LEVELS]; /* by level, without the ring; one that is left out has only a size */
  TbImage *middles[TB_MAX_LEVELS];   /* of each level that is left out, `max_side` a side at most */
  gboolean has_ring;
} TbPyramid;

/* Starts at the first level that is at most `max_side` a side. If `shown` is not NULL, each level is cropped
 * to what covers that many texels from the top left of level 0. */
TbPyramid *tb_pyramid_new (const TbTexture *texture, const int *shown, int max_side, GError **error);
void tb_pyramid_free (TbPyramid *pyramid);

/* The memory that a driver needs for the levels from `first` to `last`, with their rings. */
gint64 tb_pyramid_count_bytes (const TbPyramid *pyramid, int first, int last, TbFormat format);

/* Fills in the rectangles of a pyramid of every level, and returns the bounds of its image. */
TbRectangle tb_pyramid_arrange (const TbTexture *texture, TbRectangle levels[TB_MAX_LEVELS]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbPyramid, tb_pyramid_free)
