#include "app/views/tb-pane.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/tb-compat.h"
#include "app/views/tb-readout.h"
#include "app/widgets/tb-paint.h"
#include "runtime/tb-level-map.h"

struct _TbPane
{
  TbView parent;

  GtkWidget *titles[2];
  GtkWidget *readout;
  GtkWidget *scale_label;
  GtkWidget *tint_label;
  GtkWidget *problem_label;

  int picture;
  GdkTexture *texture; /* NULL when it has to be composed again */
};

G_DEFINE_FINAL_TYPE (TbPane, tb_pane, TB_TYPE_VIEW)

/* The whole pixels that fit in so many of GTK's units. */
static int
to_pixels (int length, double unit)
{
  return MAX ((int) floor (length * unit + 1e-6), 1);
}

/* The canvas's pixels to one of GTK's units. They are the device's, unless a frame has to fill the pane and
 * no whole factor comes near: it is then enlarged by the next one, and GTK brings the canvas down to size. */
static double
get_unit (TbPane *self)
{
  const TbDisplayOptions *display = tb_view_get_display_options (self);
  const TbResult *result = tb_view_get_result (self);
  GtkWidget *widget = GTK_WIDGET (self);
  double unit = tb_compat_get_scale (widget);

  if (!result || !display->fills || display->loupe > 0 || !result->request.document.is_size_fixed)
    return unit;

  const int *frame = result->list->scene.size;
  double fit = MIN ((double) to_pixels (gtk_widget_get_width (widget), unit) / frame[0],
                    (double) to_pixels (gtk_widget_get_height (widget), unit) / frame[1]);

  /* Close to 1, resampling would add a moiré of its own, so more room is given up to avoid it. */
  return fit < 0.5 || floor (fit) >= fit * (fit < 2 ? 0.8 : 0.96) ? unit : unit * ceil (fit) / fit;
}

void
tb_pane_size_frame (TbPane *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  double unit = tb_compat_get_scale (widget);

  tb_session_set_pane_size (tb_view_get_session (self), to_pixels (gtk_widget_get_width (widget), unit),
                            to_pixels (gtk_widget_get_height (widget), unit));
}

gboolean
tb_pane_get_viewport (TbPane *self, TbViewport *viewport)
{
  const TbResult *result = tb_view_get_result (self);
  GtkWidget *widget = GTK_WIDGET (self);
  double unit = get_unit (self);

  if (result)
    *viewport = tb_viewport_make (to_pixels (gtk_widget_get_width (widget), unit),
                                  to_pixels (gtk_widget_get_height (widget), unit), result,
                                  tb_view_get_display_options (self));
  return result != NULL;
}

graphene_size_t
tb_pane_get_picture_size (TbPane *self)
{
  TbViewport viewport;

  if (!tb_pane_get_viewport (self, &viewport))
    return GRAPHENE_SIZE_INIT_ZERO;

  const int *frame = tb_view_get_result (self)->list->scene.size;
  double scale = tb_viewport_get_scale (&viewport);
  return GRAPHENE_SIZE_INIT (MIN (frame[0] * scale, viewport.size[0]) / get_unit (self),
                             MIN (frame[1] * scale, viewport.size[1]) / get_unit (self));
}

TbPoint
tb_pane_to_frame (TbPane *self, double x, double y)
{
  double unit = get_unit (self);
  TbViewport viewport = { .enlarge = 1, .reduce = 1 };

  tb_pane_get_viewport (self, &viewport);
  return (TbPoint){ (x * unit - viewport.origin[0]) / tb_viewport_get_scale (&viewport),
                    (y * unit - viewport.origin[1]) / tb_viewport_get_scale (&viewport) };
}

/* Channels can be isolated in frames, but not in maps. */
static int
get_channel (const TbResult *result, int picture)
{
  return picture < 2 && !result->levels[1] ? result->request.compare.channel : TB_ALL_CHANNELS;
}

static void
compose_part (TbPane *self, cairo_surface_t *canvas, const TbViewport *viewport, int picture, int left,
              int right)
{
  const TbResult *result = tb_view_get_result (self);

  if (!result->pictures[picture])
    return;
  tb_canvas_draw_picture (canvas, viewport, result->pictures[picture], get_channel (result, picture), left,
                          right);

  /* A lesson's coarse frame is a picture to look at, and not a table. */
  if (!tb_view_get_display_options (self)->fills || tb_view_get_display_options (self)->loupe > 0)
    tb_canvas_draw_values (canvas, viewport, result, picture, left, right, get_unit (self));
}

static GdkTexture *
compose (TbPane *self, const TbViewport *viewport)
{
  const TbDisplayOptions *display = tb_view_get_display_options (self);
  int width = viewport->size[0];
  int split = (int) lround (display->wipe * width);
  cairo_surface_t *canvas = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, viewport->size[1]);

  if (self->picture == TB_PANE_WIPE)
    {
      compose_part (self, canvas, viewport, 0, 0, split);
      compose_part (self, canvas, viewport, 1, split, width);
    }
  else
    compose_part (self, canvas, viewport, self->picture, 0, width);

  /* On a map of seams, outlines would hide the very thing that it shows. */
  if (display->outlines && (self->picture < 2 || display->arrangement == TB_ARRANGE_DIFFERENCE))
    tb_canvas_draw_outlines (canvas, viewport, tb_view_get_result (self)->list);

  cairo_surface_flush (canvas);
  gsize stride = cairo_image_surface_get_stride (canvas);
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (canvas), stride * viewport->size[1],
                                  (GDestroyNotify) cairo_surface_destroy, canvas);
  return gdk_memory_texture_new (width, viewport->size[1], GDK_MEMORY_DEFAULT, bytes, stride);
}

/* With a fractional scale the pane may start between two device pixels, where a texture would be resampled.
 */
static void
align_with_device (GtkWidget *widget, GtkSnapshot *snapshot, double unit)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t origin = GRAPHENE_POINT_INIT (0, 0);
  double x = 0;
  double y = 0;

  gtk_native_get_surface_transform (native, &x, &y);
  if (gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (0, 0), &origin))
    gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (-remainder ((origin.x + x) * unit, 1) / unit,
                                                            -remainder ((origin.y + y) * unit, 1) / unit));
}

static void
append_frame (GtkSnapshot *snapshot, graphene_rect_t bounds, float outset, float width, TbRgba color)
{
  GdkRGBA rgba = tb_paint_to_gdk (color);
  GskRoundedRect outline;

  graphene_rect_inset (&bounds, -outset - width, -outset - width);
  gsk_rounded_rect_init_from_rect (&outline, &bounds, 0);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ rgba, rgba, rgba, rgba });
}

/* A box around the pixel, never over it. */
static void
mark_pixel (GtkSnapshot *snapshot, const TbViewport *viewport, double unit, TbPixel pixel, TbRgba color,
            float width)
{
  double scale = tb_viewport_get_scale (viewport);
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT ((viewport->origin[0] + pixel.x * scale) / unit,
                          (viewport->origin[1] + pixel.y * scale) / unit, scale / unit, scale / unit);
  float gap = scale / unit < 8 ? 4 : 0;

  if (!pixel.is_set)
    return;
  append_frame (snapshot, bounds, gap, width + 2, TB_RGBA (0, 0, 0, 170));
  append_frame (snapshot, bounds, gap + 1, width, color);
}

static void
mark_wipe (GtkSnapshot *snapshot, float x, float height)
{
  graphene_rect_t grip = GRAPHENE_RECT_INIT (x - 5, height / 2 - 22, 10, 44);
  GskRoundedRect rounded;

  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 0.4F },
                             &GRAPHENE_RECT_INIT (x - 2, 0, 4, height));
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 }, &GRAPHENE_RECT_INIT (x - 1, 0, 2, height));
  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&rounded, &grip, 5));
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 }, &grip);
  gtk_snapshot_pop (snapshot);
}

static void
tb_pane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TbPane *self = TB_PANE (widget);
  TbSession *session = tb_view_get_session (self);
  double unit = get_unit (self);
  TbViewport viewport;

  if (tb_pane_get_viewport (self, &viewport))
    {
      if (self->texture
          && (gdk_texture_get_width (self->texture) != viewport.size[0]
              || gdk_texture_get_height (self->texture) != viewport.size[1]))
        g_clear_object (&self->texture);
      if (!self->texture)
        self->texture = compose (self, &viewport);

      gtk_snapshot_save (snapshot);
      align_with_device (widget, snapshot, tb_compat_get_scale (widget));
      gtk_snapshot_append_texture (
          snapshot, self->texture,
          &GRAPHENE_RECT_INIT (0, 0, viewport.size[0] / unit, viewport.size[1] / unit));
      if (self->picture == TB_PANE_WIPE)
        mark_wipe (
            snapshot,
            roundf ((float) tb_view_get_display_options (self)->wipe * (float) gtk_widget_get_width (widget)),
            (float) gtk_widget_get_height (widget));
      mark_pixel (snapshot, &viewport, unit, tb_session_get_hovered (session), TB_RGBA (255, 255, 255, 220),
                  1);
      mark_pixel (snapshot, &viewport, unit, tb_session_get_pinned (session), TB_PAINT_MARK, 2);
      gtk_snapshot_restore (snapshot);
    }
  GTK_WIDGET_CLASS (tb_pane_parent_class)->snapshot (widget, snapshot);
}

static void
show_title (GtkWidget *label, const TbResult *result, int picture)
{
  gboolean has_name = result && picture >= 0 && result->names[picture];

  gtk_widget_set_visible (label, has_name);
  if (!has_name)
    return;

  const char *detail = result->details[picture];
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>%s%s", result->names[picture],
                                                     detail ? "  " : "", detail ? detail : "");
  gtk_label_set_markup (GTK_LABEL (label), markup);
}

/* A lesson speaks of the frame's pixels, which are then not the screen's. */
static void
describe_filling (TbPane *self, const TbViewport *viewport, GString *text)
{
  double scale = tb_viewport_get_scale (viewport) * tb_compat_get_scale (GTK_WIDGET (self)) / get_unit (self);

  if (scale >= 1.5)
    g_string_printf (text, _ ("Pixels enlarged ×%.3g"), round (scale * 10) / 10);
}

void
tb_pane_show_scale (TbPane *self)
{
  static const char *const channels[] = { N_ ("Red only"), N_ ("Green only"), N_ ("Blue only"),
                                          N_ ("Alpha only") };
  const TbResult *result = tb_view_get_result (self);
  g_autoptr (GString) text = g_string_new (NULL);
  TbViewport viewport;

  if (self->picture < 2 && tb_pane_get_viewport (self, &viewport))
    {
      if (tb_view_get_display_options (self)->fills && tb_view_get_display_options (self)->loupe == 0)
        describe_filling (self, &viewport, text);
      else if (viewport.enlarge > 1)
        g_string_printf (text, tb_view_get_display_options (self)->loupe ? _ ("Loupe ×%d") : _ ("Pixels ×%d"),
                         viewport.enlarge);
      else if (viewport.reduce > 1)
        g_string_printf (text, _ ("Shown at 1/%d"), viewport.reduce);
      if (get_channel (result, 0) != TB_ALL_CHANNELS)
        g_string_append_printf (text, "%s%s", text->len ? " · " : "", _ (channels[get_channel (result, 0)]));
    }
  if (!g_str_equal (text->str, gtk_label_get_text (GTK_LABEL (self->scale_label))))
    gtk_label_set_text (GTK_LABEL (self->scale_label), text->str);
  gtk_widget_set_visible (self->scale_label, text->len > 0);
}

/* The legend of tint-levels. Level 0 has none, so it is grey. The tints repeat, so it stops before they do.
 */
static void
show_tints (TbPane *self)
{
  const TbResult *result = tb_view_get_result (self);
  gboolean is_tinted =
      result && result->list->scene.recipe.tint_levels && !result->levels[1] && self->picture < 2;
  g_autoptr (GString) markup = g_string_new (NULL);

  gtk_widget_set_visible (self->tint_label, is_tinted);
  if (!is_tinted)
    return;

  for (int level = 0; level <= TB_N_TINTS; level++)
    {
      TbRgba color = tb_level_map_get_color ((float) level);

      g_string_append_printf (markup, "<span background='#%06x' foreground='#%06x'> %d </span>",
                              GUINT32_TO_BE (color) >> 8, GUINT32_TO_BE (tb_paint_get_ink (color)) >> 8,
                              level);
    }
  g_autofree char *heading = g_markup_printf_escaped ("%s ", _ ("Level"));
  gtk_label_set_markup (GTK_LABEL (self->tint_label), g_string_prepend (markup, heading)->str);
}

/* Why a pane is empty, or its map all black. NULL if it is neither. */
static const char *
get_remark (const TbResult *result, int picture)
{
  const TbDifference *difference = picture == TB_PICTURE_SEAMS ? result->seams : result->difference;

  if (!result->pictures[picture] && picture == TB_PICTURE_SEAMS && result->request.is_hurried)
    return _ ("The seams come once the picture rests.");
  if (!result->pictures[picture])
    return !result->problem ? NULL : picture == 0 ? result->problem->message : _ ("Nothing to compare");
  if (picture < 2 || !difference || difference->max_error > 0)
    return NULL;
  return difference == result->seams ? _ ("No seams") : _ ("No pixel differs");
}

static void
refresh (TbView *view)
{
  TbPane *self = TB_PANE (view);
  const TbResult *result = tb_view_get_result (self);
  int first = MAX (self->picture, 0);
  const char *remark = result ? get_remark (result, first) : NULL;

  /* A lesson has no sentence under its pictures to say so. */
  if (result && !remark && first == 1 && tb_session_get_lesson (tb_view_get_session (self))
      && tb_draw_list_get_completeness (result->list) != TB_COMPLETE)
    remark = _ ("Incomplete texture");

  /* One picture needs no name to tell it from another. */
  show_title (self->titles[0], result,
              tb_view_get_display_options (self)->arrangement == TB_ARRANGE_ONE ? -1 : first);
  show_title (self->titles[1], result, self->picture == TB_PANE_WIPE ? 1 : -1);
  tb_pane_show_scale (self);
  show_tints (self);
  gtk_widget_set_visible (self->problem_label, remark != NULL);
  gtk_label_set_text (GTK_LABEL (self->problem_label), remark);
  if (result && result->names[first])
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    result->names[first], -1);

  g_clear_object (&self->texture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow_pixel (TbView *view)
{
  TbPane *self = TB_PANE (view);
  TbSession *session = tb_view_get_session (self);
  TbPixel hovered = tb_session_get_hovered (session);
  TbPixel pixel = hovered.is_set ? hovered : tb_session_get_pinned (session);
  g_autofree char *markup =
      pixel.is_set ? tb_readout_dup_markup (tb_view_get_result (self), self->picture, pixel) : NULL;

  gtk_widget_set_visible (self->readout, markup != NULL);
  if (markup)
    gtk_label_set_markup (GTK_LABEL (self->readout), markup);
  gtk_widget_queue_draw (GTK_WIDGET (view));
}

void
tb_pane_set_picture (TbPane *self, int picture)
{
  self->picture = picture;
  if (!tb_view_get_session (self))
    return;

  refresh (TB_VIEW (self));
  follow_pixel (TB_VIEW (self));
}

int
tb_pane_get_picture (TbPane *self)
{
  return self->picture;
}

static void
tb_pane_finalize (GObject *object)
{
  g_clear_object (&TB_PANE (object)->texture);
  G_OBJECT_CLASS (tb_pane_parent_class)->finalize (object);
}

static void
tb_pane_class_init (TbPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_pane_finalize;
  widget_class->snapshot = tb_pane_snapshot;
  TB_VIEW_CLASS (klass)->display_changed = refresh;
  TB_VIEW_CLASS (klass)->result_changed = refresh;
  TB_VIEW_CLASS (klass)->pixel_changed = follow_pixel;

  gtk_widget_class_set_css_name (widget_class, "pane");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-pane.ui");
  gtk_widget_class_bind_template_child_full (widget_class, "first_title", FALSE,
                                             offsetof (TbPane, titles[0]));
  gtk_widget_class_bind_template_child_full (widget_class, "second_title", FALSE,
                                             offsetof (TbPane, titles[1]));
  gtk_widget_class_bind_template_child (widget_class, TbPane, readout);
  gtk_widget_class_bind_template_child (widget_class, TbPane, scale_label);
  gtk_widget_class_bind_template_child (widget_class, TbPane, tint_label);
  gtk_widget_class_bind_template_child (widget_class, TbPane, problem_label);
}

static void
tb_pane_init (TbPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
