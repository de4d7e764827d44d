#include "app/views/tb-strip.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/views/tb-legend-line.h"
#include "app/views/tb-legend.h"

struct _TbStrip
{
  TbView parent;
  GtkWidget *box;
  GtkWidget *line;
  GtkWidget *hold;
  GtkWidget *flip;
};

G_DEFINE_FINAL_TYPE (TbStrip, tb_strip, TB_TYPE_VIEW)

static void
follow_display (TbView *view)
{
  TbStrip *self = TB_STRIP (view);
  const TbDisplayOptions *display = tb_view_get_display_options (self);

  gtk_widget_set_visible (self->box, tb_view_kind_is_comparison (display->view)
                                         && display->arrangement <= TB_ARRANGE_DIFFERENCE);
  gtk_widget_set_visible (self->hold, display->view == TB_VIEW_KIND_BEFORE_AFTER
                                          && !tb_session_get_lesson (tb_view_get_session (self)));
  adw_split_button_set_label (ADW_SPLIT_BUTTON (self->hold),
                              display->before == TB_BEFORE_HELD ? _ ("Held") : _ ("Hold"));
  (display->before == TB_BEFORE_HELD ? gtk_widget_add_css_class
                                     : gtk_widget_remove_css_class) (self->hold, "suggested-action");
  gtk_widget_set_visible (self->flip, display->arrangement == TB_ARRANGE_FLIP);
}

static void
follow_result (TbView *view)
{
  gtk_widget_queue_draw (TB_STRIP (view)->line);
}

static void
draw_line (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  if (tb_view_get_result (self))
    tb_legend_line_draw (cr, GTK_WIDGET (area), width, height, tb_view_get_result (self));
}

static void
tb_strip_class_init (TbStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->display_changed = follow_display;
  TB_VIEW_CLASS (klass)->result_changed = follow_result;
  g_type_ensure (TB_TYPE_LEGEND);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-strip.ui");
  gtk_widget_class_bind_template_child (widget_class, TbStrip, box);
  gtk_widget_class_bind_template_child (widget_class, TbStrip, line);
  gtk_widget_class_bind_template_child (widget_class, TbStrip, hold);
  gtk_widget_class_bind_template_child (widget_class, TbStrip, flip);
}

static void
tb_strip_init (TbStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->line), draw_line, self, NULL);
}
