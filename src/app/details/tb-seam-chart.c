#include "app/details/tb-seam-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/session/tb-query.h"
#include "app/widgets/tb-paint.h"
#include "runtime/tb-seam-queries.h"

#define LINE 17
#define MIN_SCALE 16

struct _TbSeamChart
{
  TbView parent;

  GtkWidget *area;
};

G_DEFINE_FINAL_TYPE (TbSeamChart, tb_seam_chart, TB_TYPE_VIEW)

static TbQuery *
get_query (TbSeamChart *self)
{
  return tb_query_get (tb_view_get_session (self), &tb_query_seam_figures);
}

gboolean
tb_seam_chart_fly (TbSession *session, const TbSeamLevels *levels, int level, const char *settings)
{
  const TbResult *result = tb_session_get_result (session);
  g_autofree char *camera = result ? tb_seam_levels_dup_camera (levels, result->list, level) : NULL;
  char zoom[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *all =
      camera || level == TB_WORST_LEVEL
          ? g_strjoin (" ", settings, camera, NULL)
          : g_strconcat (settings, " tilt=0 zoom=", g_ascii_dtostr (zoom, sizeof zoom, exp2 (-level)), NULL);

  if (tb_session_apply (session, all) && camera)
    tb_session_set_pinned (
        session, (TbPixel){ TRUE, result->list->scene.size[0] / 2, result->list->scene.size[1] / 2 }, TRUE);
  return camera != NULL;
}

static void
draw_bars (cairo_t *cr, GtkWidget *widget, int width, int height, const TbSeamLevels *levels)
{
  double step = (double) width / levels->n_levels;
  double base = height - LINE;
  int tallest = MIN_SCALE;

  for (int level = 0; level < levels->n_levels; level++)
    tallest = MAX (tallest, levels->levels[level].max_error);

  for (int level = 0; level < levels->n_levels; level++)
    {
      int error = levels->levels[level].max_error;
      gboolean is_read = level >= levels->first_read && level <= levels->last_read;
      gboolean is_clean = error <= TB_SEAM_CLEAN_ERROR;
      double bar = MAX (round ((base - 2 * LINE) * error / tallest), 2);

      cairo_rectangle (cr, floor (level * step) + 1, base - bar, floor (step) - 2, bar);
      if (is_read)
        tb_paint_set_color (cr, is_clean ? TB_RGBA (46, 174, 120, 255) : TB_RGBA (230, 97, 0, 255));
      else
        tb_paint_set_foreground (cr, widget, 0.2);
      cairo_fill (cr);

      tb_paint_set_foreground (cr, widget, is_read ? 1 : 0.4);
      tb_paint_text (cr, widget, (level + 0.5) * step, base - bar - LINE / 2.0 + 1, 0.5, "%d", error);
      tb_paint_set_foreground (cr, widget, is_read ? 0.7 : 0.4);
      tb_paint_text (cr, widget, (level + 0.5) * step, base + LINE / 2.0, 0.5, "%d", level);
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  const TbSeamFigures *figures = tb_query_get_answer (get_query (self));

  tb_paint_set_foreground (cr, GTK_WIDGET (area), 0.7);
  tb_paint_text (cr, GTK_WIDGET (area), 0, LINE / 2.0, 0, "%s", _ ("Worst seam on each mip level"));
  if (figures && figures->levels.n_levels > 0)
    draw_bars (cr, GTK_WIDGET (area), width, height, &figures->levels);
}

static void
on_click (TbSeamChart *self, int n_presses, double x, double y)
{
  const TbSeamFigures *figures = tb_query_get_answer (get_query (self));

  if (figures && figures->levels.n_levels > 0 && tb_query_is_fresh (get_query (self)))
    tb_seam_chart_fly (tb_view_get_session (self), &figures->levels,
                       CLAMP ((int) (x * figures->levels.n_levels / gtk_widget_get_width (self->area)), 0,
                              figures->levels.n_levels - 1),
                       "");
}

static void
follow_query (TbView *view)
{
  TbSeamChart *self = TB_SEAM_CHART (view);

  tb_query_update (get_query (self), 0);
  gtk_widget_set_opacity (self->area, tb_query_is_fresh (get_query (self)) ? 1 : 0.45);
  gtk_widget_queue_draw (self->area);
}

static void
tb_seam_chart_class_init (TbSeamChartClass *klass)
{
  TB_VIEW_CLASS (klass)->result_changed = follow_query;
  TB_VIEW_CLASS (klass)->query_changed = follow_query;
}

static void
tb_seam_chart_init (TbSeamChart *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, "tooltip-text",
                    _ ("Click a level to fly to its worst seam. Grey levels are never read."), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Seams by mip level"), -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  gtk_widget_set_cursor_from_name (self->area, "pointer");
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_click), self);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_parent (self->area, GTK_WIDGET (self));
}
