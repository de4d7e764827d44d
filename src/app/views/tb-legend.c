#include "app/views/tb-legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/views/tb-legend-chart.h"
#include "runtime/tb-simulation.h"

struct _TbLegend
{
  TbView parent;

  GtkWidget *controls;
  GtkDropDown *map_choice;
  GtkDropDown *precision_choice;
  GtkMenuButton *gain_button;
  GtkAdjustment *gain; /* in octaves */
  GtkAdjustment *threshold;
  GtkWidget *key;
  GtkWidget *chart;
};

G_DEFINE_FINAL_TYPE (TbLegend, tb_legend, TB_TYPE_VIEW)

/* A simulated GPU may be held to another precision than the default. */
static guint
get_precision (const TbCompareOptions *compare)
{
  return tb_simulation_get_precision (compare->simulation, compare->precision) - tb_precisions;
}

static void
on_control_changed (TbLegend *self)
{
  if (tb_view_is_updating (self))
    return;

  TbDisplayOptions display = *tb_view_get_display_options (self);
  display.compare.map = gtk_drop_down_get_selected (self->map_choice);
  if (gtk_drop_down_get_selected (self->precision_choice) != get_precision (&display.compare))
    display.compare.precision = (int) gtk_drop_down_get_selected (self->precision_choice);
  display.compare.gain = (int) MIN (lround (exp2 (gtk_adjustment_get_value (self->gain))), 255);
  display.compare.threshold = (int) lround (gtk_adjustment_get_value (self->threshold));
  tb_session_set_display_options (tb_view_get_session (self), &display);
}

static void
follow_display (TbView *view)
{
  TbLegend *self = TB_LEGEND (view);
  const TbCompareOptions *compare = &tb_view_get_display_options (self)->compare;
  gboolean shows_verdicts = compare->comparison == TB_COMPARE_DRIVER && compare->map == TB_MAP_VERDICTS;
  g_autofree char *gain = g_strdup_printf (compare->threshold ? _ ("×%d, above %d") : _ ("Gain ×%d"),
                                           compare->gain, compare->threshold);

  gtk_widget_set_visible (self->controls, compare->comparison != TB_COMPARE_LEVELS);
  gtk_widget_set_visible (GTK_WIDGET (self->precision_choice), shows_verdicts);
  gtk_widget_set_visible (GTK_WIDGET (self->gain_button), !shows_verdicts);
  gtk_widget_set_visible (GTK_WIDGET (self->map_choice), compare->comparison == TB_COMPARE_DRIVER);
  gtk_drop_down_set_selected (self->map_choice, compare->map);
  gtk_drop_down_set_selected (self->precision_choice, get_precision (compare));
  gtk_adjustment_set_value (self->gain, round (log2 (compare->gain)));
  gtk_adjustment_set_value (self->threshold, compare->threshold);
  gtk_menu_button_set_label (self->gain_button, gain);
}

static void
follow_result (TbView *view)
{
  TbLegend *self = TB_LEGEND (view);

  gtk_widget_queue_draw (self->key);
  gtk_widget_queue_draw (self->chart);
}

static void
draw_key (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  if (tb_view_get_result (self))
    tb_legend_draw_key (cr, GTK_WIDGET (area), width, height, tb_view_get_result (self));
}

static void
draw_chart (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  if (tb_view_get_result (self))
    tb_legend_draw_chart (cr, GTK_WIDGET (area), width, height, tb_view_get_result (self));
}

static gboolean
on_key_tooltip (TbLegend *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text =
      tb_view_get_result (self) ? tb_legend_explain_key (self->key, x, y, tb_view_get_result (self)) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
tb_legend_class_init (TbLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->display_changed = follow_display;
  TB_VIEW_CLASS (klass)->result_changed = follow_result;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-legend.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLegend, controls);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, map_choice);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, precision_choice);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, gain_button);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, gain);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, threshold);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, key);
  gtk_widget_class_bind_template_child (widget_class, TbLegend, chart);
  gtk_widget_class_bind_template_callback (widget_class, on_control_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_tooltip);
}

static void
tb_legend_init (TbLegend *self)
{
  g_autoptr (GtkStringList) precisions = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const TbPrecision *precision = tb_precisions; precision->name; precision++)
    gtk_string_list_append (precisions, _ (precision->label));
  gtk_drop_down_set_model (self->precision_choice, G_LIST_MODEL (precisions));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->key), draw_key, self, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->chart), draw_chart, self, NULL);
}
