/* Puts a frame into a pane's own pixels. GTK 4.8 smooths whatever it scales, so all enlarging is done here,
 * by whole pixels. Positions are in device pixels. */
#pragma once

#include <cairo.h>

#include "app/session/tb-session.h"

typedef struct
{
  int size[2];   /* of the pane */
  int origin[2]; /* of the frame's top left */
  int enlarge;   /* at most one of these two is above 1 */
  int reduce;
} TbViewport;

TbViewport tb_viewport_make (int width, int height, const TbResult *result, const TbDisplayOptions *display);
double tb_viewport_get_scale (const TbViewport *viewport);
gboolean tb_viewport_shows_all (const TbViewport *viewport, const TbResult *result);

/* Draws the columns [left, right) of the pane. `channel` may isolate one, as grey. */
void tb_canvas_draw_picture (cairo_surface_t *canvas, const TbViewport *viewport, const TbImage *picture,
                             int channel, int left, int right);

/* Draws a whole picture into a rectangle of the context's own units, with no smoothing. */
void tb_canvas_paint (cairo_t *cr, const TbImage *picture, int channel, TbPoint at, TbPoint size);

/* Prints each pixel's values inside it, if it is large enough. `unit` is device pixels to one of GTK's. */
void tb_canvas_draw_values (cairo_surface_t *canvas, const TbViewport *viewport, const TbResult *result,
                            int picture, int left, int right, double unit);

void tb_canvas_draw_outlines (cairo_surface_t *canvas, const TbViewport *viewport, const TbDrawList *list);
