/* The real window on a real X server. Clicks and keys come from xdotool, as a person's would. */
#pragma once

#include "app/tb-window.h"

/* In place of g_test_init(). */
void tb_test_window_init (int *argc, char ***argv);

/* `line` is the command line after the program's name. Returns once the first picture is there. */
TbWindow *tb_test_window_open (const char *line);

/* The same, and gives it the keyboard. */
TbWindow *tb_test_window_new (const char *line);

/* Destroys the window, and asserts that it and its session are finalised. */
void tb_test_window_close (TbWindow *window);

/* Runs the main loop until every load, frame and query has reported. Returns the result. */
TbResult *tb_test_window_settle (TbWindow *window);

/* Only until the widgets have their places. */
void tb_test_window_wait_for_layout (TbWindow *window);

/* Fails if the window cannot be that small. */
void tb_test_window_resize (TbWindow *window, int width, int height);

/* Runs the main loop until `condition` holds, and fails if it never does. */
#define TB_TEST_WAIT_FOR(condition)                                                                          \
  for (gint64 since = g_get_monotonic_time (); !(condition);)                                                \
  tb_test_window_turn_loop (since, #condition)
void tb_test_window_turn_loop (gint64 since, const char *awaited);

/* The first mapped widget at or below `root` with this name, or else of this type; NULL if there is none. */
GtkWidget *tb_test_window_find (gpointer root, const char *name);

/* A dialog that is open over the window, or NULL. */
GtkWindow *tb_test_window_find_other (TbWindow *window);

/* The text of the label that tb_test_window_find() gives, or "". */
const char *tb_test_window_get_text (gpointer root, const char *name);

/* Each settles afterwards. (x, y) runs from 0 to 1 across the widget. */
void tb_test_window_xdotool (TbWindow *window, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tb_test_window_point (TbWindow *window, GtkWidget *widget, double x, double y);
void tb_test_window_click (TbWindow *window, const char *name);

/* Types into the first entry of a key's row, and presses Return. */
void tb_test_window_type (TbWindow *window, const char *key, const char *text);

/* Asserts that the result is of the document as it is now, and that its reference is what a new runtime
 * draws.
 */
void tb_test_window_assert_fresh (TbWindow *window);
