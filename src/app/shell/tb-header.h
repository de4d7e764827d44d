/* The window's one row of buttons, and their menus. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_HEADER (tb_header_get_type ())
G_DECLARE_FINAL_TYPE (TbHeader, tb_header, TB, HEADER, TbView)

/* A menu that actions fill in, by its id in tb-header.ui. */
GMenu *tb_header_get_menu (TbHeader *self, const char *id);

/* Icons take the place of words. */
void tb_header_set_narrow (TbHeader *self, gboolean is_narrow);
