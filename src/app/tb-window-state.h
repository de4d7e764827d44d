/* What a window inherits from the last one that closed: its size, whether it is maximised, the sidebar, and
 * whether the welcome has been dismissed.
 */
#pragma once

#include "app/tb-window.h"

/* The engine that was last chosen, which the first file needs before there is a window. */
void tb_window_state_recall_engine (TbArguments *arguments);

/* Restores the state now, before the window is shown, and saves it when the window closes. */
void tb_window_state_attach (TbWindow *window);

/* NULL if the program was moved away from its schema, where g_settings_new() would abort. */
GSettings *tb_window_state_new_settings (void);
