/* Every mip level of the image or of one tile: once at their relative sizes, and once all as large as each
 * other. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_PYRAMID_VIEW (tb_pyramid_view_get_type ())
G_DECLARE_FINAL_TYPE (TbPyramidView, tb_pyramid_view, TB, PYRAMID_VIEW, TbView)
