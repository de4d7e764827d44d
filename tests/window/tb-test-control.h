/* Works a key's row through its own widgets, one change at a time, as a person would. */
#pragma once

#include "window/tb-test-window.h"

/* Brings the key from the session's value to its value in `goal`. Returns FALSE if a change was refused or
 * the row has no way there. */
gboolean tb_test_control_move (TbSession *session, GtkWidget *row, const TbKey *key, const TbScene *goal);
