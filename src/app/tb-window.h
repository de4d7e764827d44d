#pragma once

#include "app/actions/tb-action-context.h"
#include "app/session/tb-session-load.h"

#define TB_TYPE_WINDOW (tb_window_get_type ())
G_DECLARE_FINAL_TYPE (TbWindow, tb_window, TB, WINDOW, AdwApplicationWindow)

/* `application` may be NULL. */
TbWindow *tb_window_new (GtkApplication *application, const TbArguments *arguments);

TbSession *tb_window_get_session (TbWindow *self);
TbActionContext *tb_window_get_context (TbWindow *self);

/* What tb-window-state.h remembers: whether the welcome still shows, and the settings do in a wide window. */
GtkWidget *tb_window_get_welcome (TbWindow *self);
gboolean tb_window_wants_controls (TbWindow *self);
