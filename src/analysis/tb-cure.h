/* The cheapest change to a scene that cures a cause. Every cure has been drawn and measured. */
#pragma once

#include "analysis/tb-cause.h"

/* Changes the scene, or leaves it and returns FALSE if nothing works. */
gboolean tb_cure_find (TbLab *lab, TbScene *scene, TbCause cause);

/* Cures one of `causes` after another, those that a cure brings out included. Returns whether the scene ends
 * up with none of them. */
gboolean tb_cure_find_all (TbLab *lab, TbScene *scene, TbCauses causes);
