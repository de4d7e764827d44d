#include "app/views/tb-space-marks.h"

#include <math.h>

#include "app/widgets/tb-paint.h"

#define WHITE TB_RGBA (255, 255, 255, 255)
#define VIEW_COLOR TB_RGBA (70, 200, 255, 255)
#define EDGE 10
#define TICK 4
#define HANDLE_RADIUS 6
#define CLOSE_MARGIN_SHARE 0.04
#define MAX_ASPECT 4.0

/* A footprint smaller than this gets a ring, or nobody would find it. */
#define RING_RADIUS 9

/* Cairo's coordinates are fixed-point numbers. */
#define FAR_AWAY 1e5

TbPoint
tb_space_axes_get_resolution (const TbSpaceAxes *axes)
{
  return (TbPoint){ (axes->span.high.x - axes->span.low.x) / axes->box.width,
                    (axes->span.high.y - axes->span.low.y) / axes->box.height };
}

TbPoint
tb_space_axes_to_widget (const TbSpaceAxes *axes, TbPoint st)
{
  TbPoint resolution = tb_space_axes_get_resolution (axes);
  double x = axes->box.x + (st.x - axes->span.low.x) / resolution.x;
  double y = axes->box.y + (axes->span.high.y - st.y) / resolution.y;

  return (TbPoint){ CLAMP (x, -FAR_AWAY, FAR_AWAY), CLAMP (y, -FAR_AWAY, FAR_AWAY) };
}

GdkRectangle
tb_space_marks_get_box (GtkWidget *widget)
{
  int line = tb_paint_get_line_height (widget);
  int left = 3 * line;
  int right = 2 * line;
  int top = EDGE + line;

  return (GdkRectangle){ left, top, MAX (gtk_widget_get_width (widget) - left - right, 1),
                         MAX (gtk_widget_get_height (widget) - top - line - EDGE, 1) };
}

TbSpaceAxes
tb_space_axes_fit_closely (GtkWidget *widget, const TbQuad *quad, const TbLayout *layout)
{
  TbSpan span = tb_span_enclose (quad);
  TbPoint extent = { span.high.x - span.low.x, span.high.y - span.low.y };
  TbPoint margin = { extent.x * CLOSE_MARGIN_SHARE, extent.y * CLOSE_MARGIN_SHARE };
  double aspect =
      extent.x * tb_layout_get_texture_size (layout, 0) / (extent.y * tb_layout_get_texture_size (layout, 1));
  int line = tb_paint_get_line_height (widget);
  GdkRectangle room = { 2 * line, line + 2, gtk_widget_get_width (widget) - 7 * line / 2,
                        gtk_widget_get_height (widget) - 2 * line - 2 - TICK };

  aspect = CLAMP (aspect, 1 / MAX_ASPECT, MAX_ASPECT);

  int width = MAX (MIN (room.width, (int) (room.height * aspect)), 1);
  int height = MAX ((int) (width / aspect), 1);
  return (TbSpaceAxes){
    { room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height },
    { { span.low.x - margin.x, span.low.y - margin.y }, { span.high.x + margin.x, span.high.y + margin.y } },
  };
}

gboolean
tb_space_marks_trace (TbSession *session, TbTrace *trace)
{
  TbPixel hovered = tb_session_get_hovered (session);
  TbPixel pixel = hovered.is_set ? hovered : tb_session_get_pinned (session);

  if (pixel.is_set)
    tb_trace_init (trace, tb_session_get_result (session)->list, pixel.x, pixel.y);
  return pixel.is_set && trace->patch;
}

void
tb_space_marks_draw_axes (cairo_t *cr, GtkWidget *widget, const TbSpaceAxes *axes)
{
  const GdkRectangle *box = &axes->box;
  const TbSpan *span = &axes->span;
  TbPoint resolution = tb_space_axes_get_resolution (axes);
  double line = tb_paint_get_line_height (widget);
  double bottom = box->y + box->height;
  TbPoint step = { tb_span_choose_step (resolution.x * line * 3.5),
                   tb_span_choose_step (resolution.y * line * 3.5) };

  cairo_set_source_rgba (cr, 1, 1, 1, 0.75);
  for (gint64 i = llround (ceil (span->low.x / step.x)); (double) i * step.x <= span->high.x; i++)
    {
      double x = round (tb_space_axes_to_widget (axes, (TbPoint){ (double) i * step.x }).x);

      cairo_rectangle (cr, x, bottom, 1, TICK);
      cairo_fill (cr);
      tb_paint_text (cr, widget, x, bottom + TICK + line / 2, 0.5, "%g", (double) i * step.x);
    }
  for (gint64 i = llround (ceil (span->low.y / step.y)); (double) i * step.y <= span->high.y; i++)
    {
      double y = round (tb_space_axes_to_widget (axes, (TbPoint){ 0, (double) i * step.y }).y);

      cairo_rectangle (cr, box->x - TICK, y, TICK, 1);
      cairo_fill (cr);
      tb_paint_text (cr, widget, box->x - TICK - 2, y, 1, "%g", (double) i * step.y);
    }

  cairo_set_source_rgb (cr, 1, 1, 1);
  tb_paint_text (cr, widget, box->x + box->width + TICK, bottom - line / 2, 0, "s→");
  tb_paint_text (cr, widget, box->x, box->y - line / 2 - 2, 0, "↑t");
}

static void
add_polygon (cairo_t *cr, const TbSpaceAxes *axes, const TbPoint *points, int count)
{
  cairo_new_sub_path (cr);
  for (int i = 0; i < count; i++)
    {
      TbPoint at = tb_space_axes_to_widget (axes, points[i]);

      cairo_line_to (cr, at.x, at.y);
    }
  cairo_close_path (cr);
}

/* Darkens what lies outside the path, and clears the path. */
static void
shade_outside (cairo_t *cr, const TbSpaceAxes *axes)
{
  gdk_cairo_rectangle (cr, &axes->box);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.2);
  cairo_fill (cr);
}

void
tb_space_marks_draw_quad (cairo_t *cr, const TbSpaceAxes *axes, const TbQuad *quad)
{
  cairo_save (cr);
  add_polygon (cr, axes, quad->st, 4);
  shade_outside (cr, axes);

  cairo_set_dash (cr, (double[]){ 2, 4 }, 2, 0);
  add_polygon (cr, axes, (TbPoint[]){ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, 4);
  tb_paint_stroke_bold (cr, WHITE, 1.5);
  cairo_restore (cr);

  add_polygon (cr, axes, quad->st, 4);
  tb_paint_stroke_bold (cr, WHITE, 2);
}

void
tb_space_marks_draw_view (cairo_t *cr, const TbSpaceAxes *axes, const TbDrawList *list, const int place[2])
{
  cairo_save (cr);
  cairo_set_dash (cr, (double[]){ 9, 7 }, 2, 0);
  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    if (patch->column == place[0] && patch->row == place[1])
      {
        TbPoint outline[TB_MAX_VERTICES];

        add_polygon (cr, axes, outline, tb_texture_space_get_outline (patch, outline));
      }

  cairo_path_t *path = cairo_copy_path (cr);
  shade_outside (cr, axes);
  cairo_append_path (cr, path);
  cairo_path_destroy (path);
  tb_paint_stroke_bold (cr, VIEW_COLOR, 2.5);
  cairo_restore (cr);
}

void
tb_space_marks_draw_handle (cairo_t *cr, const TbSpaceAxes *axes, TbPoint st, gboolean is_selected)
{
  TbPoint at = tb_space_axes_to_widget (axes, st);

  cairo_new_path (cr);
  cairo_arc (cr, at.x, at.y, HANDLE_RADIUS + (is_selected ? 2 : 0), 0, 2 * G_PI);
  tb_paint_set_color (cr, is_selected ? TB_PAINT_ACCENT : WHITE);
  cairo_fill_preserve (cr);
  tb_paint_stroke_bold (cr, WHITE, 2);
}

void
tb_space_marks_label_corner (cairo_t *cr, GtkWidget *widget, const TbSpaceAxes *axes, const TbQuad *quad,
                             int corner)
{
  static const char *const arrows[] = { "↙", "↘", "↗", "↖" };
  const GdkRectangle *box = &axes->box;
  TbPoint at = tb_space_axes_to_widget (axes, quad->st[corner]);
  double line = tb_paint_get_line_height (widget);
  g_autofree char *text =
      g_strdup_printf ("%s (%g, %g)", arrows[corner], quad->st[corner].x, quad->st[corner].y);

  /* Clear ink first, because the plate under the text has to know its width. */
  double y = at.y + (corner < 2 ? 1 : -1) * (HANDLE_RADIUS + 6 + line / 2);
  cairo_set_source_rgba (cr, 0, 0, 0, 0);
  double width = tb_paint_text (cr, widget, 0, 0, 0, "%s", text) + 8;
  double x = MAX (MIN (at.x - width / 2, box->x + box->width - width), box->x);

  y = MAX (MIN (y, box->y + box->height - line / 2), box->y + line / 2);
  tb_paint_rounded_rectangle (cr, x, y - line / 2, width, line, 4);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.72);
  cairo_fill (cr);
  tb_paint_set_color (cr, WHITE);
  tb_paint_text (cr, widget, x + 4, y, 0, "%s", text);
}

void
tb_space_marks_draw_footprint (cairo_t *cr, const TbSpaceAxes *axes, const TbTrace *trace)
{
  TbPoint corners[4];
  double reach = 0;

  tb_texture_space_get_footprint (trace, corners);

  TbPoint centre = tb_space_axes_to_widget (
      axes, (TbPoint){ (corners[0].x + corners[2].x) / 2, (corners[0].y + corners[2].y) / 2 });
  for (int i = 0; i < 2; i++)
    {
      TbPoint at = tb_space_axes_to_widget (axes, corners[i]);

      reach = MAX (reach, hypot (at.x - centre.x, at.y - centre.y));
    }
  if (reach < RING_RADIUS - 3)
    cairo_arc (cr, centre.x, centre.y, RING_RADIUS, 0, 2 * G_PI);
  add_polygon (cr, axes, corners, 4);
  tb_paint_stroke_bold (cr, TB_PAINT_MARK, 2);
}
