/* The wrapped texture on its axes, with the quad, its part in view and the footprint of the pixel under
 * query. In the quad layout the corners are handles. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SPACE_PLOT (tb_space_plot_get_type ())
G_DECLARE_FINAL_TYPE (TbSpacePlot, tb_space_plot, TB, SPACE_PLOT, TbView)

/* From s = 0 to 1, in GTK's units. */
double tb_space_plot_get_texture_width (TbSpacePlot *self);
