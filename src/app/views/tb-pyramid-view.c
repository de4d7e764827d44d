#include "app/views/tb-pyramid-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/session/tb-query.h"
#include "app/views/tb-canvas.h"
#include "app/widgets/tb-paint.h"
#include "runtime/tb-seam-queries.h"

#define MARGIN 14
#define GAP 8
#define LABELS_HEIGHT 34
#define MAX_THUMBNAIL 132

struct _TbPyramidView
{
  TbView parent;

  GtkWidget *area;
  GtkWidget *chooser;
  GtkLabel *name_label;
  GtkCheckButton *is_one;
  GtkAdjustment *place[2]; /* column and row */
};

G_DEFINE_FINAL_TYPE (TbPyramidView, tb_pyramid_view, TB_TYPE_VIEW)

static TbQuery *
get_query (TbPyramidView *self)
{
  return tb_query_get (tb_view_get_session (self), &tb_query_pyramid);
}

static void
draw_level (cairo_t *cr, cairo_surface_t *levels, TbRectangle from, double x, double y, double width,
            double height)
{
  cairo_surface_t *part =
      cairo_surface_create_for_rectangle (levels, from.x, from.y, from.width, from.height);

  cairo_save (cr);
  cairo_rectangle (cr, round (x), round (y), MAX (round (width), 1), MAX (round (height), 1));
  cairo_clip (cr);
  cairo_set_source_rgb (cr, 0.4, 0.4, 0.4);
  cairo_paint (cr);
  cairo_translate (cr, round (x), round (y));
  cairo_scale (cr, MAX (round (width), 1) / from.width, MAX (round (height), 1) / from.height);
  cairo_set_source_surface (cr, part, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            width >= from.width ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (part);
}

static TbRectangle
with_ring (const TbPyramid *pyramid, int level)
{
  TbRectangle box = pyramid->levels[level];
  int ring = pyramid->has_ring;

  return (TbRectangle){ box.x - ring, box.y - ring, box.width + 2 * ring, box.height + 2 * ring };
}

/* Side by side, each half the size of the one before. */
static void
draw_to_scale (cairo_t *cr, cairo_surface_t *levels, const TbPyramid *pyramid, double width, double height)
{
  int count = pyramid->n_levels - pyramid->first_level;
  double total = 0;

  for (int level = pyramid->first_level; level < pyramid->n_levels; level++)
    total += with_ring (pyramid, level).width;

  double scale =
      MIN ((width - GAP * (count - 1)) / total, height / with_ring (pyramid, pyramid->first_level).height);
  scale = scale > 1 ? floor (scale) : scale;

  double x = MARGIN + (width - total * scale - GAP * (count - 1)) / 2;
  double bottom = MARGIN + (height + with_ring (pyramid, pyramid->first_level).height * scale) / 2;
  for (int level = pyramid->first_level; level < pyramid->n_levels; level++)
    {
      TbRectangle box = with_ring (pyramid, level);

      draw_level (cr, levels, box, x, round (bottom) - MAX (round (box.height * scale), 1), box.width * scale,
                  box.height * scale);
      x += box.width * scale + GAP;
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  TbPyramid *const *answer = tb_query_get_answer (get_query (self));

  if (!answer)
    return;

  const TbPyramid *pyramid = *answer;
  const TbImage *image = pyramid->image;
  cairo_surface_t *levels = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, image->width, image->height);
  tb_canvas_draw_picture (levels, &(TbViewport){ { image->width, image->height }, { 0, 0 }, 1, 1 }, image,
                          tb_view_get_display_options (self)->compare.channel, 0, image->width);

  int count = pyramid->n_levels - pyramid->first_level;
  const TbRectangle *first = &pyramid->levels[pyramid->first_level];
  double side = MIN ((width - 2.0 * MARGIN - GAP * (count - 1)) / count, MIN (MAX_THUMBNAIL, height / 4.0));
  double fit = side / MAX (first->width, first->height);
  double top = height - MARGIN - LABELS_HEIGHT - first->height * fit;

  draw_to_scale (cr, levels, pyramid, width - 2 * MARGIN, MAX (top - 2 * MARGIN, 1));
  for (int i = 0; i < count; i++)
    {
      int level = pyramid->first_level + i;
      double centre = width / 2.0 + (i - (count - 1) / 2.0) * (side + GAP);

      draw_level (cr, levels, with_ring (pyramid, level), centre - first->width * fit / 2, top,
                  first->width * fit, first->height * fit);
      cairo_set_source_rgb (cr, 1, 1, 1);
      tb_paint_text (cr, GTK_WIDGET (area), centre, height - MARGIN - 22, 0.5, _ ("Level %d"), level);
      cairo_set_source_rgba (cr, 1, 1, 1, 0.65);
      if (side > 62 || pyramid->levels[level].width < 100)
        tb_paint_text (cr, GTK_WIDGET (area), centre, height - MARGIN - 6, 0.5, "%d×%d",
                       pyramid->levels[level].width, pyramid->levels[level].height);
    }
  cairo_surface_destroy (levels);
}

static void
refresh (TbView *view)
{
  TbPyramidView *self = TB_PYRAMID_VIEW (view);
  const TbDocument *document =
      tb_view_get_session (self) ? tb_session_get_document (tb_view_get_session (self)) : NULL;
  int place[2] = { 0, 0 };
  TbLayout layout;

  if (!document || !document->source)
    return;

  tb_layout_init (&layout, &document->scene, document->source->asset);
  gboolean has_many = tb_layout_get_n_textures (&layout) > 1;
  gtk_widget_set_visible (self->chooser, has_many);
  for (int axis = 0; has_many && axis < 2; axis++)
    {
      gtk_adjustment_set_upper (self->place[axis], layout.count[axis] - 1);
      place[axis] = MIN ((int) gtk_adjustment_get_value (self->place[axis]), layout.count[axis] - 1);
    }

  gboolean is_one = has_many && gtk_check_button_get_active (self->is_one);
  int texture = is_one ? place[1] * layout.count[0] + place[0] : TB_PYRAMID_UNCUT;

  /* Where there are several materials, each has one texture. */
  TbSession *session = tb_view_get_session (self);
  int material = tb_session_get_material (session);
  const char *name = tb_session_get_material_name (session, material);
  gtk_label_set_text (self->name_label, name);
  gtk_widget_set_visible (GTK_WIDGET (self->name_label), name != NULL);
  tb_query_update (get_query (self), material > 0 ? material : texture);
  gtk_widget_queue_draw (self->area);
}

static void
redraw (TbView *view)
{
  gtk_widget_queue_draw (TB_PYRAMID_VIEW (view)->area);
}

static void
tb_pyramid_view_class_init (TbPyramidViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;
  TB_VIEW_CLASS (klass)->query_changed = redraw;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-pyramid-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, area);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, chooser);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, name_label);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, is_one);
  gtk_widget_class_bind_template_child_full (widget_class, "column", FALSE,
                                             offsetof (TbPyramidView, place[0]));
  gtk_widget_class_bind_template_child_full (widget_class, "row", FALSE, offsetof (TbPyramidView, place[1]));
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
tb_pyramid_view_init (TbPyramidView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
}
