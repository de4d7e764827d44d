/* Which mip levels a view reads, and why. Translated. Any thread. */
#pragma once

#include "layout/tb-draw-list.h"

typedef struct
{
  char *sentence;
  const char *fix; /* where one level serves every pixel, scene keys for a view that reads several; or NULL */
  const char *fix_label;
} TbLevelSummary;

/* `levels` is the level read at each pixel of the list's frame, and `wanted` the base level plus λ; both are
 * NaN where nothing is drawn. The caller frees the sentence, which is NULL if nothing is. */
TbLevelSummary tb_level_wording_summarize (const TbDrawList *list, const float *levels, const float *wanted);
