/* Draws the levels of a pyramid: all of them to scale, or one. Sizes are in GTK's units. */
#pragma once

#include <gtk/gtk.h>

#include "layout/tb-quad.h"
#include "texture/tb-pyramid.h"

typedef struct
{
  const TbPyramid *pyramid;
  cairo_surface_t *levels; /* the pyramid's image */
  int channel;
  TbFormat format;
  gboolean is_tinted;
} TbPyramidDiagram;

/* The pyramid must outlive its use. */
void tb_pyramid_diagram_init (TbPyramidDiagram *diagram, const TbPyramid *pyramid, const TbScene *scene,
                              int channel);
void tb_pyramid_diagram_clear (TbPyramidDiagram *diagram);

/* Every level, over a bar that divides their memory. It fills the widget. */
void tb_pyramid_diagram_draw_all (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget);

/* The level that this draws at a point, or -1. */
int tb_pyramid_diagram_find_level (const TbPyramidDiagram *diagram, GtkWidget *widget, TbPoint point);

/* Every level with no words, or one level and its number, as large as the widget. */
void tb_pyramid_diagram_draw_thumbnail (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget,
                                        int level);

/* Device pixels to a texel when a level fills the widget: a whole number, or less than 1. */
double tb_pyramid_diagram_fit (const TbPyramidDiagram *diagram, GtkWidget *widget, int level);

/* The texels that can be shown at a scale of 1 or more: all of a level with its ring, or a huge one's middle.
 */
TbRectangle tb_pyramid_diagram_get_texels (const TbPyramidDiagram *diagram, int level);

/* In the middle of the widget, with `scale` device pixels to a texel. */
void tb_pyramid_diagram_draw_level (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget,
                                    int level, double scale);
