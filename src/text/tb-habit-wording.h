/* What the engine habits did to one pixel, in sentences for the steps of its explanation. Nothing is said
 * unless a habit affects the pixel. */
#pragma once

#include "text/tb-explanation.h"

/* Sentences that follow the step's own, each with a space in front. */
void tb_habit_wording_append (GString *text, const TbTrace *trace, const TbDrawList *list, TbStep step);
