/* A traced pixel in words, one step at a time. Translated. Any thread. */
#pragma once

#include "sampler/tb-trace.h"

typedef enum
{
  TB_STEP_COORDINATES,
  TB_STEP_FOOTPRINT,
  TB_STEP_LEVELS,
  TB_STEP_TAPS,
  TB_STEP_SUM,
  TB_N_STEPS,
} TbStep;

const char *tb_step_get_title (TbStep step);

/* NULL for a step that the pixel does not reach. */
char *tb_explanation_dup_step (const TbTrace *trace, const TbDrawList *list, TbStep step);

/* "12, 7", or with a wrap "−1, 7 → 255, 7". In an atlas, a tap outside the pixel's cell adds "in cell 5". */
char *tb_explanation_dup_tap_index (const TbTrace *trace, const TbDrawList *list, const TbTap *tap);

/* In an atlas, whose texel a tap reads. */
TbTexelOwner tb_explanation_find_owner (const TbTrace *trace, const TbDrawList *list, const TbTap *tap);

/* "tile 2, 0" in a split, "cell 5" in an atlas, and NULL elsewhere. */
char *tb_explanation_dup_owner (const TbTrace *trace, const TbDrawList *list);
