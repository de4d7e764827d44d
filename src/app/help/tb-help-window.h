/* The manual and the glossary, with a list of pages and a search. */
#pragma once

#include <adwaita.h>

#define TB_TYPE_HELP_WINDOW (tb_help_window_get_type ())
G_DECLARE_FINAL_TYPE (TbHelpWindow, tb_help_window, TB, HELP_WINDOW, AdwWindow)

/* `link` is as in the pages, such as "seams.md#cube-maps". A new window is no larger than `parent`. */
TbHelpWindow *tb_help_window_new (GtkWindow *parent, const char *link);
void tb_help_window_follow (TbHelpWindow *self, const char *link);
