/* The pixels of the tiles and of the ideal on a short line that crosses one join at a right angle, for a
 * plot. A plain value. Any thread. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "layout/tb-draw-list.h"

#define TB_JOIN_PROFILE_MAX_SAMPLES 256

typedef struct
{
  /* The samples are a pixel apart, from left to right, or downwards across a join that is nearer level. */
  int n_samples;
  int n_before; /* the join lies between this many samples and the rest */
  TbRgba tiles[TB_JOIN_PROFILE_MAX_SAMPLES];
  TbRgba ideal[TB_JOIN_PROFILE_MAX_SAMPLES];
  int max_error;

  TbPoint ends[2]; /* the first and last samples, as frame positions */
  int quads[2][2]; /* the column and row before the join, and after it */
} TbJoinProfile;

/* Crosses the join nearest to pixel (x, y). `seams` is the difference from the list's reference frame to its
 * ideal. FALSE if no join is in view. */
gboolean tb_join_profile_init (TbJoinProfile *profile, const TbDrawList *list, const TbDifference *seams,
                               int x, int y);
