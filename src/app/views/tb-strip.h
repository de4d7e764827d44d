/* The line under a comparison: its legend in brief, and how the pictures are arranged. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_STRIP (tb_strip_get_type ())
G_DECLARE_FINAL_TYPE (TbStrip, tb_strip, TB, STRIP, TbView)
