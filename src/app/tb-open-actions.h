/* The ways into the window: the dialog, samples, recent files, dropping and pasting. */
#pragma once

#include "app/tb-window.h"

void tb_open_actions_install (TbWindow *window, GMenu *samples, GMenu *recent);
