/* The changes to a scene that cure a cause. Every cure has been drawn and measured. */
#pragma once

#include "analysis/diagnosis/tb-cure-search.h"

/* The cure that keeps the picture as it was meant, which is the one that an export holds. If `filter`, which
 * may be NULL, refuses that, the most practical that it allows. Changes the scene, or leaves it and returns
 * FALSE if nothing works. */
gboolean tb_cure_find (TbTrialRenderer *renderer, TbScene *scene, TbCause cause, const TbCureFilter *filter);

/* Every cure that works, the most practical first; returns how many. `found` is what tb_cure_find() made of
 * the scene. The others bring out no seams but those of `known`, the causes that the scene has already. */
int tb_cure_list (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause, const TbScene *found,
                  TbCauses known, TbScene cures[TB_MAX_CURES]);

/* Cures one of `causes` after another, those that a cure brings out included. Returns whether the scene ends
 * up with none of them. */
gboolean tb_cure_find_all (TbTrialRenderer *renderer, TbScene *scene, TbCauses causes,
                           const TbCureFilter *filter);
