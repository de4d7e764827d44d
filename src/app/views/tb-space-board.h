/* Screen space beside texture space, with a close-up of the footprint under the pointer. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SPACE_BOARD (tb_space_board_get_type ())
G_DECLARE_FINAL_TYPE (TbSpaceBoard, tb_space_board, TB, SPACE_BOARD, TbView)
