/* The control for one scene key, made from the key table. It hides while its key does not apply, and says why
 * while its key has no effect on the view. */
#pragma once

#include "app/session/tb-session.h"
#include "scene/tb-key.h"

#define TB_TYPE_KEY_ROW (tb_key_row_get_type ())
G_DECLARE_FINAL_TYPE (TbKeyRow, tb_key_row, TB, KEY_ROW, GtkGrid)

/* `labels` lines up the rows' first column. The widget's name is the key's. */
GtkWidget *tb_key_row_new (TbSession *session, const TbKey *key, GtkSizeGroup *labels);

/* For a long list of rows: it is then only marked, and says why once it is clicked or has the focus. */
void tb_key_row_make_quiet (TbKeyRow *self);

/* Shows the session's value. */
void tb_key_row_update (TbKeyRow *self);
