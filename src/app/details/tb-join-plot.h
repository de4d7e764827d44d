/* The colour across one join, tiles over ideal: the join nearest to the pinned pixel, or else to the worst.
 */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_JOIN_PLOT (tb_join_plot_get_type ())
G_DECLARE_FINAL_TYPE (TbJoinPlot, tb_join_plot, TB, JOIN_PLOT, TbView)
