/* The ways into the window: the dialog, samples, recent files, dropping and pasting. */
#pragma once

#include "app/actions/tb-action-context.h"

void tb_open_actions_install (TbActionContext *context, GMenu *samples, GMenu *recent);
