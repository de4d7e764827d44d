/* Every mip level of the image or of one tile: to scale with their memory, or one of them alone. A strip of
 * buttons chooses, and each showing starts with all. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_PYRAMID_VIEW (tb_pyramid_view_get_type ())
G_DECLARE_FINAL_TYPE (TbPyramidView, tb_pyramid_view, TB, PYRAMID_VIEW, TbView)
