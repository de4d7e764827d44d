#pragma once

#include "app/session/tb-loader.h"

#define TB_TYPE_WINDOW (tb_window_get_type ())
G_DECLARE_FINAL_TYPE (TbWindow, tb_window, TB, WINDOW, AdwApplicationWindow)

/* `application` may be NULL. */
TbWindow *tb_window_new (GtkApplication *application, const TbArguments *arguments);

TbSession *tb_window_get_session (TbWindow *self);
TbLoader *tb_window_get_loader (TbWindow *self);

/* The scene file or else the image, where dialogs start; NULL if there is neither. */
const char *tb_window_get_nearby_path (TbWindow *self);

int tb_window_get_focused_picture (TbWindow *self);

/* Takes the toast, and shows it in place of the last message. */
void tb_window_add_toast (TbWindow *self, AdwToast *toast);
