/* Chooses the game engine whose settings the scene starts from. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_ENGINE_ROW (tb_engine_row_get_type ())
G_DECLARE_FINAL_TYPE (TbEngineRow, tb_engine_row, TB, ENGINE_ROW, TbView)
