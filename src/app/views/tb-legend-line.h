/* A result's legend on one line. What does not fit is left out whole, the least important first. */
#pragma once

#include <gtk/gtk.h>

#include "runtime/tb-result.h"

/* `widget` gives the font and the text's colour. */
void tb_legend_line_draw (cairo_t *cr, GtkWidget *widget, int width, int height, const TbResult *result);
