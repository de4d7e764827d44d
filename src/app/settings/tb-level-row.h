/* Chooses the level of a project that has several. It is empty for any other source. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_LEVEL_ROW (tb_level_row_get_type ())
G_DECLARE_FINAL_TYPE (TbLevelRow, tb_level_row, TB, LEVEL_ROW, TbView)
