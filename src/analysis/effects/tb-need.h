/* What a view must have for a key to change its picture, and how to give it that. Private to this folder. */
#pragma once

#include "analysis/effects/tb-survey.h"

typedef enum
{
  TB_NEED_NONE,

  TB_NEED_IN_VIEW,
  TB_NEED_COMPLETE,
  TB_NEED_TEXELS,

  TB_NEED_MAGNIFIED,
  TB_NEED_MINIFIED,
  TB_NEED_OFF_CENTERS,
  TB_NEED_STRETCHED,
  TB_NEED_LINEAR,
  TB_NEED_NEIGHBORS,

  TB_NEED_MIPMAPS,
  TB_NEED_SMALLER_LEVEL,
  TB_NEED_FREE_LEVEL,
  TB_NEED_AVERAGING,
  TB_NEED_WIDE_FILTER,
  TB_NEED_NEAR_EDGE,

  TB_NEED_EDGE_S,
  TB_NEED_EDGE_T,
  TB_NEED_PAST_S,
  TB_NEED_PAST_T,
  TB_NEED_BORDER,
  TB_NEED_PAST_BORDER,

  TB_NEED_TILES,
  TB_NEED_JOIN,
  TB_NEED_NO_OVERLAP,
  TB_NEED_NO_BORDERS,
  TB_NEED_GRID,
  TB_NEED_CELL_REACH,
  TB_NEED_GUTTER_REACH,
  TB_NEED_ODD_FRAMES,
  TB_NEED_ODD_PAGE,
  TB_NEED_ROOM,

  TB_NEED_IMAGE_ALPHA,
  TB_NEED_ALPHA,
  TB_NEED_BACKGROUND,

  TB_NEED_CUT_PIXELS,
  TB_NEED_PAST_ONE,
  TB_NEED_JUMP,
  TB_NEED_COARSE_HALVES,
  TB_NEED_OFF_PIXELS,
  TB_NEED_ODD_SIZE,
  TB_NEED_ES2_BREACH,

  TB_N_NEEDS,
} TbNeed;

typedef struct
{
  gboolean (*is_met) (const TbReading *reading); /* NULL for the last of a key's reasons, which never is */
  const char *reason;                            /* untranslated */

  /* What meets it. Any of these may be left out. */
  const char *settings;
  void (*set_up) (const TbReading *reading, TbScene *scene);
  const char *sample;
  TbTraits layout; /* a trait of the layout to change to */

  gboolean is_slight; /* without it, the key still changes the picture a little */
} TbNeedClass;

extern const TbNeedClass tb_needs[TB_N_NEEDS];
