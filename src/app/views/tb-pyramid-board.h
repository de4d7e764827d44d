/* Every mip level of the image or of one tile: once at their relative sizes, and once all as large as each
 * other. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_PYRAMID_BOARD (tb_pyramid_board_get_type ())
G_DECLARE_FINAL_TYPE (TbPyramidBoard, tb_pyramid_board, TB, PYRAMID_BOARD, TbView)
