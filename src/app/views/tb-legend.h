/* What the third picture's colours mean, how many pixels have each, and the controls that change them. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_LEGEND_MIN_WIDTH 300

#define TB_TYPE_LEGEND (tb_legend_get_type ())
G_DECLARE_FINAL_TYPE (TbLegend, tb_legend, TB, LEGEND, TbView)

/* Whether it has a cell beside a pane, or a low strip under them. */
void tb_legend_set_tall (TbLegend *self, gboolean is_tall);
