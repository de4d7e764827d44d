/* An atlas's sheet with its cells drawn over it, so that a person can see whether the grid is right. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SHEET_VIEW (tb_sheet_view_get_type ())
G_DECLARE_FINAL_TYPE (TbSheetView, tb_sheet_view, TB, SHEET_VIEW, TbView)
