/* For a split: the error of each overlap on each level, and the smallest overlap that will do. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_OVERLAP_VIEW (tb_overlap_view_get_type ())
G_DECLARE_FINAL_TYPE (TbOverlapView, tb_overlap_view, TB, OVERLAP_VIEW, TbView)
