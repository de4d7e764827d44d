/* The strokes that every chart and diagram shares, so that they look alike. */
#pragma once

#include <gtk/gtk.h>

#include "image/tb-image.h"

#define TB_PAINT_ACCENT TB_RGBA (53, 132, 228, 255)
#define TB_PAINT_MARK TB_RGBA (255, 214, 10, 255)

void tb_paint_set_color (cairo_t *cr, TbRgba color);

/* The widget's text colour, faded to `alpha`. */
void tb_paint_set_foreground (cairo_t *cr, GtkWidget *widget, double alpha);

/* Black or white, whichever reads better on `background`. */
TbRgba tb_paint_get_ink (TbRgba background);

/* Small text in the current colour. (x, y) is the point that lies `align` of the way across it, at mid
 * height. Returns its width. */
double tb_paint_text (cairo_t *cr, GtkWidget *widget, double x, double y, double align, const char *format,
                      ...) G_GNUC_PRINTF (6, 7);

/* From one line of that text to the next. */
int tb_paint_get_line_height (GtkWidget *widget);

/* Strokes the path in `color` over a dark edge, so that it shows on any picture. */
void tb_paint_stroke_bold (cairo_t *cr, TbRgba color, double width);

void tb_paint_rounded_rectangle (cairo_t *cr, double x, double y, double width, double height, double radius);

/* Pango markup for a little square of colour. */
void tb_paint_append_swatch (GString *markup, TbRgba color);

GdkRGBA tb_paint_to_gdk (TbRgba color);
