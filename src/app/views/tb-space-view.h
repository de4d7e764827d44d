/* Screen space beside texture space, with a close-up of the footprint under the pointer. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SPACE_VIEW (tb_space_view_get_type ())
G_DECLARE_FINAL_TYPE (TbSpaceView, tb_space_view, TB, SPACE_VIEW, TbView)
