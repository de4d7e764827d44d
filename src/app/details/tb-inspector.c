#include "app/details/tb-inspector.h"

#include <glib/gi18n.h>

#include "app/details/tb-trace-diagram.h"
#include "app/widgets/tb-paint.h"
#include "text/tb-wording.h"

typedef struct
{
  GtkWidget *box;
  GtkLabel *text;
  GtkWidget *diagram;
} Section;

struct _TbInspector
{
  TbView parent;

  GtkStack *stack;
  GtkLabel *title;
  GtkLabel *values;
  GtkLabel *verdict;
  GtkBox *steps;
  GtkLabel *table;
  Section sections[TB_N_STEPS];
  guint hidden_steps; /* a bit for each */

  TbResult *result; /* that the trace points into; NULL with nothing pinned */
  TbTrace trace;
};

G_DEFINE_FINAL_TYPE (TbInspector, tb_inspector, TB_TYPE_VIEW)

static void
set_tabs (GtkLabel *label, int n_tabs, const int *positions)
{
  PangoTabArray *tabs = pango_tab_array_new (n_tabs, TRUE);

  for (int i = 0; i < n_tabs; i++)
    pango_tab_array_set_tab (tabs, i, PANGO_TAB_LEFT, positions[i]);
  gtk_label_set_tabs (label, tabs);
  pango_tab_array_free (tabs);
}

static void
append_value (GString *markup, const char *name, TbRgba color)
{
  g_autofree char *escaped = g_markup_escape_text (name, -1);
  g_autofree char *value = tb_wording_dup_rgba (color);

  g_string_append (markup, markup->len ? "\n" : "");
  tb_paint_append_swatch (markup, color);
  g_string_append_printf (markup, "  <b>%s</b>  %s", value, escaped);
}

static void
show_outcome (TbInspector *self)
{
  const TbResult *result = self->result;
  const TbTrace *trace = &self->trace;
  g_autofree char *title = g_strdup_printf (_ ("Pixel %d, %d"), trace->x, trace->y);
  g_autoptr (GString) values = g_string_new (NULL);

  for (int i = 0; result->difference && i < 2; i++)
    append_value (values, result->names[i], tb_image_get_row (result->pictures[i], trace->y)[trace->x]);
  if (!result->difference)
    append_value (values, _ ("CPU reference"), trace->pixel);
  gtk_label_set_text (self->title, title);
  gtk_label_set_markup (self->values, values->str);

  gtk_widget_set_visible (GTK_WIDGET (self->verdict), result->verdicts != NULL);
  if (result->verdicts)
    {
      TbReason reason = tb_verdicts_get_reason (result->verdicts, trace->x, trace->y);
      g_autofree char *name = tb_reason_dup_title (reason);
      g_autofree char *markup =
          g_markup_printf_escaped ("<b>%s.</b> %s", name, _ (tb_reason_infos[reason].explanation));

      gtk_label_set_markup (self->verdict, markup);
      (reason == TB_REASON_OUTSIDE ? gtk_widget_add_css_class
                                   : gtk_widget_remove_css_class) (GTK_WIDGET (self->verdict), "error");
    }
}

static void
show_taps (TbInspector *self)
{
  const TbTrace *trace = &self->trace;
  g_autoptr (GString) markup = g_string_new (NULL);
  g_autofree char *owner = trace->patch ? tb_explanation_dup_owner (trace, self->result->list) : NULL;
  g_autofree char *columns = g_markup_printf_escaped ("<span alpha='70%%'>%s\t%s\t%s</span>", _ ("Weight"),
                                                      _ ("R G B A"), _ ("Texel i, j"));

  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      g_autofree char *index = tb_explanation_dup_tap_index (trace, self->result->list, tap);
      g_autofree char *rgba = tb_wording_dup_rgba (tap->rgba);

      if (tap == trace->taps || tap[-1].level != tap->level)
        {
          g_autofree char *heading = owner ? g_strdup_printf (_ ("Level %d of %s"), tap->level, owner)
                                           : g_strdup_printf (_ ("Level %d"), tap->level);
          g_autofree char *escaped = g_markup_escape_text (heading, -1);

          g_string_append_printf (markup, "%s<b>%s</b>\n%s", markup->len ? "\n" : "", escaped, columns);
        }

      g_autofree char *line = g_markup_printf_escaped (" %.1f%%\t%s\t<span alpha='70%%'>%s</span>",
                                                       100 * tap->weight, rgba, index);
      g_string_append_c (markup, '\n');
      tb_paint_append_swatch (markup, tap->rgba);
      g_string_append (markup, line);
    }
  gtk_label_set_markup (self->table, markup->str);
}

static void
follow_pixel (TbView *view)
{
  TbInspector *self = TB_INSPECTOR (view);
  TbPixel pixel = tb_session_get_pinned (tb_view_get_session (self));
  TbResult *result = pixel.is_set ? tb_view_get_result (self) : NULL;

  if (result == self->result && (!result || (pixel.x == self->trace.x && pixel.y == self->trace.y)))
    return;

  g_clear_pointer (&self->result, tb_result_unref);
  gtk_stack_set_visible_child_name (self->stack, result ? "pixel" : "empty");
  if (!result)
    return;

  self->result = tb_result_ref (result);
  tb_trace_init (&self->trace, result->list, pixel.x, pixel.y);
  show_outcome (self);
  show_taps (self);
  for (TbStep step = 0; step < TB_N_STEPS; step++)
    {
      g_autofree char *text = tb_explanation_dup_step (&self->trace, result->list, step);

      gtk_widget_set_visible (self->sections[step].box, text && !(self->hidden_steps >> step & 1));
      gtk_label_set_text (self->sections[step].text, text);
      gtk_widget_set_visible (self->sections[step].diagram, self->trace.n_taps > 0);
      gtk_widget_queue_draw (self->sections[step].diagram);
    }
}

static void
draw_diagram (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TbInspector *self = data;

  for (TbStep step = 0; self->result && self->trace.n_taps > 0 && step < TB_N_STEPS; step++)
    if (self->sections[step].diagram == GTK_WIDGET (area))
      tb_trace_diagram_draw (
          &(TbDiagram){ cr, GTK_WIDGET (area), width, height, &self->trace, self->result->list }, step);
}

static void
add_section (TbInspector *self, TbStep step)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-inspector-step.ui");
  g_autofree char *title = g_strdup_printf ("%d  %s", step + 1, tb_step_get_title (step));
  Section *section = &self->sections[step];

  *section = (Section){
    GTK_WIDGET (gtk_builder_get_object (builder, "box")),
    GTK_LABEL (gtk_builder_get_object (builder, "text")),
    GTK_WIDGET (gtk_builder_get_object (builder, "diagram")),
  };
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (section->diagram), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  tb_step_get_title (step), -1);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (section->diagram),
                                       tb_trace_diagram_get_height (step));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (section->diagram), draw_diagram, self, NULL);
  if (step == TB_STEP_TAPS)
    gtk_box_append (GTK_BOX (section->box), GTK_WIDGET (self->table));
  gtk_box_append (self->steps, section->box);
}

GtkWidget *
tb_inspector_new_section (TbStep step)
{
  TbInspector *self = g_object_new (TB_TYPE_INSPECTOR, NULL);

  self->hidden_steps = ~(1U << step);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->title)), FALSE);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (self->sections[step].box)),
                      tb_step_get_title (step));
  return GTK_WIDGET (self);
}

static void
tb_inspector_finalize (GObject *object)
{
  g_clear_pointer (&TB_INSPECTOR (object)->result, tb_result_unref);
  G_OBJECT_CLASS (tb_inspector_parent_class)->finalize (object);
}

static void
tb_inspector_class_init (TbInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_inspector_finalize;
  TB_VIEW_CLASS (klass)->pixel_changed = follow_pixel;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, TbInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, TbInspector, title);
  gtk_widget_class_bind_template_child (widget_class, TbInspector, values);
  gtk_widget_class_bind_template_child (widget_class, TbInspector, verdict);
  gtk_widget_class_bind_template_child (widget_class, TbInspector, steps);
  gtk_widget_class_bind_template_child (widget_class, TbInspector, table);
}

static void
tb_inspector_init (TbInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  set_tabs (self->table, 2, (const int[]){ 70, 184 });
  for (TbStep step = 0; step < TB_N_STEPS; step++)
    add_section (self, step);
}
