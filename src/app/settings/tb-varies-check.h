/* For a key on which the files of an asset's materials disagree: a check box that leaves it to them. */
#pragma once

#include <gtk/gtk.h>

#include "app/session/tb-session.h"
#include "scene/tb-key.h"

gboolean tb_varies_check_is_needed (TbSession *session, const TbKey *key);

/* Whether each material has its own value just now. */
gboolean tb_varies_check_is_left (TbSession *session, const TbKey *key);

GtkWidget *tb_varies_check_new (TbSession *session, const TbKey *key);
void tb_varies_check_update (GtkWidget *check, TbSession *session, const TbKey *key);
