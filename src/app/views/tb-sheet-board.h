/* A contact sheet of every value of one key, where a click picks one. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SHEET_BOARD (tb_sheet_board_get_type ())
G_DECLARE_FINAL_TYPE (TbSheetBoard, tb_sheet_board, TB, SHEET_BOARD, TbView)
