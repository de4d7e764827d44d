/* What to call each cause, and how to explain it. Translated. Any thread. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"

const char *tb_cause_wording_get_title (TbCause cause);

/* One sentence on the cause in the list's scene, which `cured` is without. */
char *tb_cause_wording_dup_sentence (TbCause cause, const TbDrawList *list, const TbScene *cured);
