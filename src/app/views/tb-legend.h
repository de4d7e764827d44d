/* What the third picture's colours mean, how many pixels have each, and the controls that change them. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_LEGEND (tb_legend_get_type ())
G_DECLARE_FINAL_TYPE (TbLegend, tb_legend, TB, LEGEND, TbView)
