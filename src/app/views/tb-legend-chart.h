/* The two drawings of the legend. `widget` gives them their font and text colour. */
#pragma once

#include <gtk/gtk.h>

#include "runtime/tb-result.h"

/* Each colour with its name and its count. */
void tb_legend_draw_key (cairo_t *cr, GtkWidget *widget, int width, int height, const TbResult *result);

/* What the key's entry at (x, y) means, or NULL. */
const char *tb_legend_explain_key (GtkWidget *widget, int x, int y, const TbResult *result);

/* Pixels by the size of their error. */
void tb_legend_draw_chart (cairo_t *cr, GtkWidget *widget, int width, int height, const TbResult *result);
