/* The sidebar: what is open, its layout, and a control for each scene key. One switch unfolds those beyond
 * the basics. */
#pragma once

#include "app/widgets/tb-view.h"
#include "scene/tb-key.h"

#define TB_TYPE_CONTROLS (tb_controls_get_type ())
G_DECLARE_FINAL_TYPE (TbControls, tb_controls, TB, CONTROLS, TbView)
