/* Chooses what fills the window: tabs for the main views where they fit, and otherwise one menu of all. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_VIEW_SWITCHER (tb_view_switcher_get_type ())
G_DECLARE_FINAL_TYPE (TbViewSwitcher, tb_view_switcher, TB, VIEW_SWITCHER, TbView)
