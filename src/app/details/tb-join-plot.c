#include "app/details/tb-join-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/seams/tb-join-profile.h"
#include "app/widgets/tb-paint.h"

#define LABELS_WIDTH 50
#define STRIP 15
#define MIN_RANGE 16
#define TILES_COLOR TB_RGBA (230, 97, 0, 255)

struct _TbJoinPlot
{
  TbView parent;

  GtkWidget *area;
  GtkLabel *caption;
  TbJoinProfile profile;
  int channel; /* the one that differs most */
};

G_DEFINE_FINAL_TYPE (TbJoinPlot, tb_join_plot, TB_TYPE_VIEW)

static void
draw_strip (cairo_t *cr, GtkWidget *widget, const TbRgba *colors, int count, double step, double y,
            const char *label)
{
  tb_paint_text (cr, widget, 0, y + STRIP / 2.0, 0, "%s", label);
  for (int i = 0; i < count; i++)
    {
      cairo_rectangle (cr, LABELS_WIDTH + round (i * step), y, round ((i + 1) * step) - round (i * step),
                       STRIP);
      tb_paint_set_color (cr, colors[i]);
      cairo_fill (cr);
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const TbJoinPlot *self = data;
  const TbJoinProfile *profile = &self->profile;
  const TbRgba *series[2] = { profile->ideal, profile->tiles };
  GtkWidget *widget = GTK_WIDGET (area);
  double step = (double) (width - LABELS_WIDTH) / MAX (profile->n_samples, 1);
  double top = 2 * STRIP + 12;
  int low = 255;
  int high = 0;

  for (int i = 0; i < 2 * profile->n_samples; i++)
    {
      low = MIN (low, tb_rgba_channel (series[i % 2][i / 2], self->channel));
      high = MAX (high, tb_rgba_channel (series[i % 2][i / 2], self->channel));
    }
  low = MIN (low, 255 - MIN_RANGE);
  high = MAX (high, low + MIN_RANGE);

  tb_paint_set_color (cr, TILES_COLOR);
  draw_strip (cr, widget, profile->tiles, profile->n_samples, step, 0, _ ("Tiles"));
  tb_paint_set_foreground (cr, widget, 1);
  draw_strip (cr, widget, profile->ideal, profile->n_samples, step, STRIP + 1, _ ("Ideal"));

  tb_paint_set_foreground (cr, widget, 0.3);
  cairo_rectangle (cr, LABELS_WIDTH + round (profile->n_before * step), top - 8, 1, height - top + 8);
  cairo_fill (cr);
  tb_paint_set_foreground (cr, widget, 0.7);
  tb_paint_text (cr, widget, LABELS_WIDTH - 8, top + 2, 1, "%d", high);
  tb_paint_text (cr, widget, LABELS_WIDTH - 8, height - 7, 1, "%d", low);

  for (int s = 1; s >= 0; s--)
    {
      for (int i = 0; i < profile->n_samples; i++)
        cairo_line_to (cr, LABELS_WIDTH + (i + 0.5) * step,
                       height - 4
                           - (height - 4 - top) * (tb_rgba_channel (series[s][i], self->channel) - low)
                                 / (high - low));
      cairo_set_line_width (cr, s ? 2.5 : 1.2);
      cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
      cairo_set_dash (cr, (double[]){ 4, 3 }, s ? 0 : 2, 0);
      if (s)
        tb_paint_set_color (cr, TILES_COLOR);
      else
        tb_paint_set_foreground (cr, widget, 1);
      cairo_stroke (cr);
    }
}

static int
find_channel (const TbJoinProfile *profile)
{
  for (int i = 0; profile->max_error > 0 && i < profile->n_samples; i++)
    for (int c = 0; c < 4; c++)
      if (abs (tb_rgba_channel (profile->tiles[i], c) - tb_rgba_channel (profile->ideal[i], c))
          == profile->max_error)
        return c;
  return 1;
}

static void
follow_pixel (TbView *view)
{
  static const char *const channels[] = { N_ ("Red"), N_ ("Green"), N_ ("Blue"), N_ ("Alpha") };
  TbJoinPlot *self = TB_JOIN_PLOT (view);
  const TbResult *result = tb_view_get_result (self);
  TbPixel pixel = tb_session_get_pinned (tb_view_get_session (self));
  const TbDifference *seams =
      result && result->request.compare.comparison == TB_COMPARE_SEAMS ? result->difference : NULL;

  if (seams && !pixel.is_set)
    pixel = (TbPixel){ FALSE, seams->worst[0], seams->worst[1] };

  gboolean has_join = seams && tb_join_profile_init (&self->profile, result->list, seams, pixel.x, pixel.y);
  gtk_widget_set_visible (self->area, has_join);
  if (!has_join)
    {
      gtk_label_set_text (self->caption,
                          seams ? _ ("No join is in view.") : _ ("Choose “Tiles and Ideal” to plot a join."));
      return;
    }

  self->channel = find_channel (&self->profile);
  g_autofree char *caption =
      g_strdup_printf (_ ("%s near pixel %d, %d: the tiles (solid) are up to %d from the ideal (dashed). "
                          "Click near another join to plot it."),
                       _ (channels[self->channel]), pixel.x, pixel.y, self->profile.max_error);
  gtk_label_set_text (self->caption,
                      self->profile.max_error
                          ? caption
                          : _ ("The tiles match the ideal here. Click near another join to plot it."));
  gtk_widget_queue_draw (self->area);
}

static void
tb_join_plot_class_init (TbJoinPlotClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->pixel_changed = follow_pixel;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-join-plot.ui");
  gtk_widget_class_bind_template_child (widget_class, TbJoinPlot, area);
  gtk_widget_class_bind_template_child (widget_class, TbJoinPlot, caption);
}

static void
tb_join_plot_init (TbJoinPlot *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
}
