/* What is drawn around and over the picture of texture space. */
#pragma once

#include "app/session/tb-session.h"
#include "runtime/tb-texture-space.h"

typedef struct
{
  GdkRectangle box; /* in the widget */
  TbSpan span;
} TbSpaceAxes;

TbPoint tb_space_axes_to_widget (const TbSpaceAxes *axes, TbPoint st);

/* The s and the t that one of GTK's units stands for. */
TbPoint tb_space_axes_get_resolution (const TbSpaceAxes *axes);

/* The widget, less the room for the axes' labels. */
GdkRectangle tb_space_marks_get_box (GtkWidget *widget);

/* Axes in the middle of the widget that hold the texture, the quad and little else. */
TbSpaceAxes tb_space_axes_fit_closely (GtkWidget *widget, const TbQuad *quad, const TbLayout *layout);

/* Traces the hovered pixel, or else the pinned one. FALSE if there is none, or no quad covers it. */
gboolean tb_space_marks_trace (TbSession *session, TbTrace *trace);

void tb_space_marks_draw_axes (cairo_t *cr, GtkWidget *widget, const TbSpaceAxes *axes);

/* With the texture's own square, from 0 to 1. */
void tb_space_marks_draw_quad (cairo_t *cr, const TbSpaceAxes *axes, const TbQuad *quad);

/* What the frame shows of the quad at this column and row. */
void tb_space_marks_draw_view (cairo_t *cr, const TbSpaceAxes *axes, const TbDrawList *list,
                               const int place[2]);
void tb_space_marks_draw_handle (cairo_t *cr, const TbSpaceAxes *axes, TbPoint st, gboolean is_selected);
void tb_space_marks_label_corner (cairo_t *cr, GtkWidget *widget, const TbSpaceAxes *axes, const TbQuad *quad,
                                  int corner);
void tb_space_marks_draw_footprint (cairo_t *cr, const TbSpaceAxes *axes, const TbTrace *trace);
