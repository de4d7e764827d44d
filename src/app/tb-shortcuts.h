/* The keyboard shortcuts, declared once for both the window and the list that Ctrl+? shows. */
#pragma once

#include <gtk/gtk.h>

/* They act after the focused widget has had the key, so typing in an entry never triggers one. */
void tb_shortcuts_install (GtkWidgetClass *window_class);

GtkWindow *tb_shortcuts_new_window (GtkWindow *parent);
