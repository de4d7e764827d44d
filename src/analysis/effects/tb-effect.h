/* Whether a key can change the picture of a view; if not, why, and a view where it can. It goes by the
 * geometry and the settings, so a key may still do nothing on an image of one colour. Any thread. */
#pragma once

#include "analysis/effects/tb-survey.h"
#include "scene/tb-key.h"

typedef struct
{
  const char *reason; /* a translated sentence; NULL if the key has an effect */
  gboolean is_slight; /* it has one, too small to notice */
  const char *sample; /* the name of the image that the other view needs, or NULL if this one will do */
} TbEffect;

/* For a key that applies to the survey's scene. */
TbEffect tb_effect_judge (const TbSurvey *survey, const TbKey *key);

/* `from`, the scene that was surveyed, changed so that the key has an effect. The key keeps its value. */
TbScene tb_effect_set_up (const TbSurvey *survey, const TbKey *key, const TbScene *from);

gboolean tb_effect_has_rule (const TbKey *key);
