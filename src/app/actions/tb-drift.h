/* The action `drift`: the camera circles slowly, which shows shimmer and seams that last one frame. Stopping
 * leaves it where it is, and one undo takes the whole drift back. */
#pragma once

#include "app/actions/tb-action-context.h"

void tb_drift_install (TbActionContext *context);
