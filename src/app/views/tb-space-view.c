#include "app/views/tb-space-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/details/tb-trace-diagram.h"
#include "app/views/tb-pane-input.h"
#include "app/views/tb-space-marks.h"
#include "app/views/tb-space-plot.h"
#include "app/widgets/tb-paint.h"

#define REFERENCE_PICTURE 1

/* A narrower view gives the plot more than half, and a lower one has no close-up. */
#define MIN_WIDTH_FOR_HALVES 600
#define MIN_HEIGHT_FOR_CLOSE_UP 520

struct _TbSpaceView
{
  TbView parent;

  GtkWidget *columns;
  GtkWidget *left, *right;
  TbPane *pane;
  GtkWidget *legend;
  GtkWidget *hint;
  GtkWidget *reset;
  GtkLabel *readout;
  GtkWidget *close_up_box;
  GtkWidget *close_up;
  guint settling;
};

G_DEFINE_FINAL_TYPE (TbSpaceView, tb_space_view, TB_TYPE_VIEW)

static void
follow_document (TbView *view)
{
  TbSpaceView *self = TB_SPACE_VIEW (view);
  const TbScene *scene = tb_view_get_scene (view);
  gboolean has_corners = tb_scene_has_trait (scene, TB_TRAIT_FREE_UV);

  gtk_widget_set_visible (self->reset, has_corners && !scene->corners_auto);
  gtk_widget_set_visible (self->hint,
                          has_corners && gtk_widget_get_width (GTK_WIDGET (self)) >= MIN_WIDTH_FOR_HALVES);
}

static gboolean
is_in_lesson (TbSpaceView *self)
{
  return tb_view_get_session (self) && tb_session_get_lesson (tb_view_get_session (self));
}

static void
place (TbSpaceView *self, GtkWidget *child, gboolean is_stacked, int start, int span)
{
  g_object_set (gtk_layout_manager_get_layout_child (gtk_widget_get_layout_manager (self->columns), child),
                "column", is_stacked ? 0 : start, "column-span", is_stacked ? 1 : span, "row",
                is_stacked ? start : 0, "row-span", is_stacked ? span : 1, NULL);
}

/* A lesson shows only the two pictures. The plot has a little more there, to make up for its axes. */
static void
share_room (TbSpaceView *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  gboolean is_plain = is_in_lesson (self);
  gboolean is_stacked = is_plain && height > width;
  gboolean has_halves = width >= MIN_WIDTH_FOR_HALVES;
  int first = is_plain ? 5 : 2;

  place (self, self->left, is_stacked, 0, first);
  place (self, self->right, is_stacked, first, first + (is_plain || !has_halves));
  (is_plain ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->left, "in-lesson");
  gtk_widget_set_visible (self->legend, !is_plain);
  gtk_widget_set_visible (self->close_up_box, !is_plain && has_halves && height >= MIN_HEIGHT_FOR_CLOSE_UP);
}

static gboolean
settle (gpointer data)
{
  TbSpaceView *self = data;

  self->settling = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && gtk_widget_get_width (GTK_WIDGET (self->pane)) > 0)
    {
      share_room (self);
      follow_document (TB_VIEW (self));
      tb_pane_size_frame (self->pane);
    }
  return G_SOURCE_REMOVE;
}

/* A new frame size changes widgets, which must wait until allocating is over. */
static void
on_resize (TbSpaceView *self)
{
  if (!self->settling)
    self->settling = g_idle_add_full (G_PRIORITY_DEFAULT, settle, self, NULL);
}

static void
follow_display (TbView *view)
{
  on_resize (TB_SPACE_VIEW (view));
}

static void
follow_pixel (TbView *view)
{
  TbSpaceView *self = TB_SPACE_VIEW (view);
  g_autofree char *text = NULL;
  TbTrace trace;

  gboolean is_traced = tb_space_marks_trace (tb_view_get_session (self), &trace);
  if (is_traced && is_in_lesson (self))
    text = g_strdup_printf ("s = %.3f   t = %.3f", trace.st[0], trace.st[1]);
  else if (is_traced)
    text = g_strdup_printf (_ ("s %.3f, t %.3f · %.2f × %.2f texels · λ %.2f"), trace.st[0], trace.st[1],
                            hypot (trace.d[0][0], trace.d[0][1]), hypot (trace.d[1][0], trace.d[1][1]),
                            trace.lambda);

  g_autoptr (GString) readout = g_string_new (text ? text : _ ("Point at a pixel to see its footprint"));
  if (gtk_widget_get_width (GTK_WIDGET (self)) < MIN_WIDTH_FOR_HALVES)
    g_string_replace (readout, " · ", "\n", 0);
  gtk_label_set_text (self->readout, readout->str);
  gtk_widget_set_visible (GTK_WIDGET (self->readout), is_traced || !is_in_lesson (self));
  gtk_widget_queue_draw (self->close_up);
}

static void
draw_close_up (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  TbTrace trace;

  if (tb_space_marks_trace (tb_view_get_session (self), &trace) && trace.n_taps > 0)
    tb_trace_diagram_draw (
        &(TbDiagram){ cr, GTK_WIDGET (area), width, height, &trace, tb_view_get_result (self)->list },
        TB_STEP_TAPS);
  else
    {
      tb_paint_set_foreground (cr, GTK_WIDGET (area), 0.6);
      tb_paint_text (cr, GTK_WIDGET (area), width / 2.0, height / 2.0, 0.5, "%s",
                     _ ("The texels that it reads appear here"));
    }
}

static gboolean
tb_space_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TB_SPACE_VIEW (widget)->pane));
}

static void
tb_space_view_dispose (GObject *object)
{
  g_clear_handle_id (&TB_SPACE_VIEW (object)->settling, g_source_remove);
  G_OBJECT_CLASS (tb_space_view_parent_class)->dispose (object);
}

static void
tb_space_view_class_init (TbSpaceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_space_view_dispose;
  widget_class->grab_focus = tb_space_view_grab_focus;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  TB_VIEW_CLASS (klass)->display_changed = follow_display;
  TB_VIEW_CLASS (klass)->pixel_changed = follow_pixel;

  g_type_ensure (TB_TYPE_PANE);
  g_type_ensure (TB_TYPE_SPACE_PLOT);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-space-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, columns);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, left);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, right);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, pane);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, legend);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, hint);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, close_up_box);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, reset);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, readout);
  gtk_widget_class_bind_template_child (widget_class, TbSpaceView, close_up);
  gtk_widget_class_bind_template_callback (widget_class, on_resize);
}

static void
tb_space_view_init (TbSpaceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_add_css_class (GTK_WIDGET (self), "drawn-view");
  share_room (self);
  tb_pane_set_picture (self->pane, REFERENCE_PICTURE);
  tb_pane_input_attach (self->pane);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self->close_up),
                                       tb_trace_diagram_get_height (TB_STEP_TAPS));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->close_up), draw_close_up, self, NULL);
}
