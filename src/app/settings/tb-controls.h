/* The sidebar: the image's name, and a control for each scene key. Each group unfolds beyond its basics. */
#pragma once

#include "app/widgets/tb-view.h"
#include "scene/tb-key.h"

#define TB_TYPE_CONTROLS (tb_controls_get_type ())
G_DECLARE_FINAL_TYPE (TbControls, tb_controls, TB, CONTROLS, TbView)

/* Unfolds the key's group if need be, and returns its row; NULL for a key that has none here. */
GtkWidget *tb_controls_reveal (TbControls *self, const TbKey *key);
