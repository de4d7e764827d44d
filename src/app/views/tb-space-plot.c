#include "app/views/tb-space-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/session/tb-job-cache.h"
#include "app/tb-compat.h"
#include "app/views/tb-canvas.h"
#include "app/views/tb-space-marks.h"
#include "app/widgets/tb-paint.h"

/* In GTK's units. */
#define GRIP 14
#define MAGNET 5

#define WHOLE_QUAD 4
#define NOTHING (-1)

struct _TbSpacePlot
{
  TbView parent;

  GtkWidget *area;
  int place[2]; /* column and row of the quad shown */
  TbQuad quad;
  TbSpaceAxes axes;
  TbJobCache picture;
  TbSpan picture_span;

  int selected; /* the corner that the keyboard moves */
  int dragged;
  TbQuad drag_start;
};

G_DEFINE_FINAL_TYPE (TbSpacePlot, tb_space_plot, TB_TYPE_VIEW)

static gboolean
has_handles (TbSpacePlot *self)
{
  return self->picture.input && tb_scene_has_trait (tb_view_get_scene (self), TB_TRAIT_FREE_UV);
}

static gpointer
dup_request (gpointer data)
{
  const TbSpaceRequest *request = data;

  return tb_space_request_new (&request->document, request->material, request->texture, request->span,
                               request->size);
}

static gboolean
is_same (gconstpointer a, gconstpointer b, gpointer unused)
{
  return tb_space_request_equal (a, b);
}

static void
on_picture (gpointer data)
{
  TbSpacePlot *self = data;

  self->picture_span = ((const TbSpaceRequest *) self->picture.input)->span;
  if (self->picture.error)
    tb_session_tell (tb_view_get_session (self), self->picture.error->message, NULL);
  gtk_widget_queue_draw (self->area);
}

static void
describe (TbSpacePlot *self)
{
  static const char *const names[] = { N_ ("Lower left corner"), N_ ("Lower right corner"),
                                       N_ ("Upper right corner"), N_ ("Upper left corner") };
  TbPoint st = self->quad.st[self->selected];
  g_autofree char *text = g_strdup_printf ("%s: s %g, t %g", _ (names[self->selected]), st.x, st.y);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  has_handles (self) ? text : _ ("Texture space"), -1);
  gtk_widget_queue_draw (self->area);
}

/* The last quad if it is of this material, or else the first that is. One that no face uses is shown whole.
 */
static void
choose_quad (TbSpacePlot *self, const TbDocument *document, int material)
{
  const GArray *faces = document->source->asset->faces;
  TbLayout layout;

  tb_layout_init (&layout, &document->scene, document->source->asset);
  for (int axis = 0; axis < 2; axis++)
    self->place[axis] = CLAMP (self->place[axis], 0, layout.count[axis] - 1);
  self->quad = tb_layout_get_quad (&layout, self->place[0], self->place[1]);

  for (int i = 0; layout.has_faces && self->quad.material != material && i < (int) faces->len; i++)
    if (g_array_index (faces, TbFace, i).material == material)
      {
        self->place[0] = i;
        self->quad = tb_layout_get_quad (&layout, i, 0);
      }
  if (self->quad.material != material)
    {
      self->place[0] = NOTHING;
      self->quad = (TbQuad){ .st = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }, .material = material };
    }
}

static void
refresh (TbView *view)
{
  TbSpacePlot *self = TB_SPACE_PLOT (view);
  TbSession *session = tb_view_get_session (self);
  const TbDocument *document = tb_session_get_document (session);
  TbLayout layout;
  TbTrace trace;

  /* Before the area has a size, so that it never changes while one is being allocated. */
  gtk_widget_set_focusable (self->area, tb_scene_has_trait (&document->scene, TB_TRAIT_FREE_UV));
  if (!document->source || !tb_session_get_worker (session) || gtk_widget_get_width (self->area) == 0)
    return;

  /* The pointer may be on another material than the session's. */
  gboolean is_traced = tb_space_marks_trace (session, &trace)
                       && tb_view_get_result (self)->list->layout.asset == document->source->asset
                       && trace.patch->material < tb_session_count_materials (session);
  int material = is_traced ? trace.patch->material : tb_session_get_material (session);
  TbScene scene = tb_asset_get_scene (document->source->asset, material, &document->scene);
  if (is_traced)
    {
      self->place[0] = trace.patch->column;
      self->place[1] = trace.patch->row;
    }
  choose_quad (self, document, material);
  tb_layout_init_material (&layout, &scene, document->source->asset, material);

  /* The ground must not move under a drag. */
  if (self->dragged == NOTHING && tb_session_get_lesson (session))
    self->axes = tb_space_axes_fit_closely (self->area, &self->quad, &layout);
  else if (self->dragged == NOTHING)
    {
      self->axes.box = tb_space_marks_get_box (self->area);
      self->axes.span =
          tb_span_fit (&self->quad, &layout, (int[]){ self->axes.box.width, self->axes.box.height });
    }

  double unit = tb_compat_get_scale (self->area);
  int size[2] = { (int) ceil (self->axes.box.width * unit), (int) ceil (self->axes.box.height * unit) };
  g_autoptr (TbSpaceRequest) request =
      tb_space_request_new (document, material, self->quad.texture, self->axes.span, size);
  tb_job_cache_ask (&self->picture, session, request);
  describe (self);
}

/* Until its successor comes, a picture of another span is stretched into its place. */
static void
draw_picture (TbSpacePlot *self, cairo_t *cr)
{
  TbSpan span = self->picture_span;
  TbPoint from = tb_space_axes_to_widget (&self->axes, (TbPoint){ span.low.x, span.high.y });
  TbPoint to = tb_space_axes_to_widget (&self->axes, (TbPoint){ span.high.x, span.low.y });
  double share = (to.x - from.x) / self->axes.box.width;

  if (self->picture.output && share > 0.01 && share < 100)
    tb_canvas_paint (cr, self->picture.output, tb_view_get_display_options (self)->compare.channel, from,
                     (TbPoint){ to.x - from.x, to.y - from.y });
}

static void
draw_name (TbSpacePlot *self, cairo_t *cr)
{
  const char *name = tb_session_get_material_name (tb_view_get_session (self), self->quad.material);
  const GdkRectangle *box = &self->axes.box;

  cairo_set_source_rgb (cr, 1, 1, 1);
  if (name)
    tb_paint_text (cr, self->area, box->x + box->width,
                   box->y - tb_paint_get_line_height (self->area) / 2.0 - 2, 1, "%s", name);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TbSpacePlot *self = data;
  const TbResult *result = tb_view_get_result (self);
  const TbSpaceAxes *axes = &self->axes;
  gboolean is_plain = tb_session_get_lesson (tb_view_get_session (self)) != NULL;
  TbTrace trace;

  if (!self->picture.input)
    return;

  tb_space_marks_draw_axes (cr, self->area, axes);
  draw_name (self, cr);
  gdk_cairo_rectangle (cr, &axes->box);
  cairo_clip (cr);
  draw_picture (self, cr);
  tb_space_marks_draw_quad (cr, axes, &self->quad);
  if (result && !is_plain)
    tb_space_marks_draw_view (cr, axes, result->list, self->place);
  for (int i = 0; has_handles (self) && i < 4; i++)
    {
      tb_space_marks_draw_handle (cr, axes, self->quad.st[i],
                                  i == self->selected && gtk_widget_has_focus (self->area));
      if (!is_plain || i == self->dragged)
        tb_space_marks_label_corner (cr, self->area, axes, &self->quad, i);
    }
  if (tb_space_marks_trace (tb_view_get_session (self), &trace))
    tb_space_marks_draw_footprint (cr, axes, &trace);
}

static int
find_handle (TbSpacePlot *self, double x, double y)
{
  gboolean is_inside = FALSE;

  for (int i = 0; has_handles (self) && i < 4; i++)
    {
      TbPoint from = tb_space_axes_to_widget (&self->axes, self->quad.st[i]);
      TbPoint to = tb_space_axes_to_widget (&self->axes, self->quad.st[(i + 1) % 4]);

      if (hypot (from.x - x, from.y - y) < GRIP)
        return i;
      if ((from.y > y) != (to.y > y) && x < from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x))
        is_inside = !is_inside;
    }
  return is_inside ? WHOLE_QUAD : NOTHING;
}

static void
move (TbSpacePlot *self, TbQuad quad, int handle, TbPoint by)
{
  TbScene scene = *tb_view_get_scene (self);

  for (int i = 0; i < 4; i++)
    if (handle == i || handle == WHOLE_QUAD)
      quad.st[i] = (TbPoint){ quad.st[i].x + by.x, quad.st[i].y + by.y };
  tb_texture_space_set_corners (&scene, quad.st);
  tb_session_set_scene (tb_view_get_session (self), &scene, self);
}

static void
on_motion (TbSpacePlot *self, double x, double y)
{
  int handle = self->dragged == NOTHING ? find_handle (self, x, y) : self->dragged;

  gtk_widget_set_cursor_from_name (self->area, handle == NOTHING      ? NULL
                                               : handle == WHOLE_QUAD ? "move"
                                                                      : "pointer");
}

static void
on_drag_begin (TbSpacePlot *self, double x, double y)
{
  self->dragged = find_handle (self, x, y);
  self->drag_start = self->quad;
  if (self->dragged != NOTHING)
    {
      gtk_widget_grab_focus (self->area);
      self->selected = self->dragged % 4;
      describe (self);
    }
}

/* To a whole number where one is near, and otherwise to the round step that a pixel stands for. */
static double
snap (double value, double per_unit)
{
  double step = pow (10, ceil (log10 (per_unit)));

  return fabs (value - round (value)) < MAGNET * per_unit ? round (value) : round (value / step) * step;
}

static void
on_drag_update (TbSpacePlot *self, double dx, double dy)
{
  if (self->dragged == NOTHING || !has_handles (self) || (dx == 0 && dy == 0))
    return;

  TbSpan span = self->axes.span;
  TbPoint per_unit = tb_space_axes_get_resolution (&self->axes);
  TbPoint from = self->drag_start.st[self->dragged % 4];
  TbPoint to = { snap (CLAMP (from.x + dx * per_unit.x, span.low.x, span.high.x), per_unit.x),
                 snap (CLAMP (from.y - dy * per_unit.y, span.low.y, span.high.y), per_unit.y) };

  move (self, self->drag_start, self->dragged, (TbPoint){ to.x - from.x, to.y - from.y });
}

static void
on_drag_end (TbSpacePlot *self)
{
  self->dragged = NOTHING;
  refresh (TB_VIEW (self));
}

/* Tab visits each corner before it leaves. The arrows move one, or with Ctrl all, and farther with Shift. */
static gboolean
on_key (TbSpacePlot *self, guint key, guint code, GdkModifierType state)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int next = self->selected + (key == GDK_KEY_Tab) - (key == GDK_KEY_ISO_Left_Tab);
  double step = state & GDK_SHIFT_MASK ? 0.5 : 0.05;

  if (!has_handles (self))
    return FALSE;
  if (dx || dy)
    move (self, self->quad, state & GDK_CONTROL_MASK ? WHOLE_QUAD : self->selected,
          (TbPoint){ dx * step, dy * step });
  else if (next != self->selected && next >= 0 && next < 4)
    self->selected = next;
  else
    return FALSE;
  describe (self);
  return TRUE;
}

double
tb_space_plot_get_texture_width (TbSpacePlot *self)
{
  return self->picture.input ? 1 / tb_space_axes_get_resolution (&self->axes).x : 0;
}

static void
tb_space_plot_finalize (GObject *object)
{
  tb_job_cache_clear (&TB_SPACE_PLOT (object)->picture);
  G_OBJECT_CLASS (tb_space_plot_parent_class)->finalize (object);
}

static void
tb_space_plot_class_init (TbSpacePlotClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_space_plot_finalize;
  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;
  TB_VIEW_CLASS (klass)->pixel_changed = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-space-plot.ui");
  gtk_widget_class_bind_template_child (widget_class, TbSpacePlot, area);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, describe);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
}

static void
tb_space_plot_init (TbSpacePlot *self)
{
  static const TbJobCacheFuncs funcs = { dup_request, (GBoxedCopyFunc) tb_image_ref, is_same, on_picture };

  tb_job_cache_init (&self->picture, &tb_texture_space_job, &funcs, self);
  self->dragged = NOTHING;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
}
