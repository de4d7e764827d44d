/* The ways into the Before and After view: win.hold, win.compare-last and win.before. A file that is opened
 * for its faults also goes there, beside its cure, if the worst is no seam. */
#pragma once

#include "app/actions/tb-action-context.h"

void tb_before_after_actions_install (TbActionContext *context);
