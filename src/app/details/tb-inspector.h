/* The pinned pixel, followed from its coordinates to its verdict. */
#pragma once

#include "app/widgets/tb-view.h"
#include "text/tb-explanation.h"

#define TB_TYPE_INSPECTOR (tb_inspector_get_type ())
G_DECLARE_FINAL_TYPE (TbInspector, tb_inspector, TB, INSPECTOR, TbView)

/* An inspector that shows one step alone. */
GtkWidget *tb_inspector_new_section (TbStep step);
