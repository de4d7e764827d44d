#include "app/details/tb-cause-page.h"

#include <glib/gi18n.h>

#include "app/details/tb-query-bar.h"
#include "app/widgets/tb-offer-row.h"
#include "runtime/tb-diagnosis.h"
#include "text/tb-engine-wording.h"
#include "text/tb-fix-wording.h"
#include "text/tb-wording.h"

struct _TbCausePage
{
  TbView parent;

  TbQueryBar *bar;
  GtkWidget *answer;
  GtkLabel *summary;
  GtkWidget *doubt;
  GtkLabel *doubt_label;
  GtkWidget *confirm;
  TbOfferRow *fix_all;
  GtkBox *findings;
  GtkButton *sweep_button;
  GtkLabel *searched;

  TbDiagnosis *listed;
  gboolean is_sweeping;
  TbScene swept; /* where the last sweep ended */
};

G_DEFINE_FINAL_TYPE (TbCausePage, tb_cause_page, TB_TYPE_VIEW)

static TbQuery *
get_query (TbCausePage *self, const TbQueryKind *kind)
{
  return tb_query_get (tb_view_get_session (self), kind);
}

static void
on_show (TbCausePage *self, GObject *button)
{
  const TbFinding *finding = g_object_get_data (button, "tb-finding");
  TbSession *session = tb_view_get_session (self);
  TbDisplayOptions display = *tb_view_get_display_options (self);

  display.view = TB_VIEW_KIND_SEAMS;
  display.loupe = MAX (display.loupe, 4);
  tb_session_set_display_options (session, &display);
  tb_session_set_pinned (session, (TbPixel){ TRUE, finding->stats.worst[0], finding->stats.worst[1] }, TRUE);
}

static void
set_label (GtkBuilder *builder, const char *id, const char *text)
{
  GtkWidget *label = GTK_WIDGET (gtk_builder_get_object (builder, id));

  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_widget_set_visible (label, text != NULL);
}

static void
add_cure (GtkBox *card, const TbEngineChoice *engine, const TbFix *fix, gboolean is_suggested)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-cure.ui");
  GtkWidget *button = GTK_WIDGET (gtk_builder_get_object (builder, "button"));
  g_autofree char *cost = g_strjoin (" ", fix->changes, fix->cost, NULL);
  g_autofree char *steps = tb_engine_wording_dup_steps (engine, fix, NULL);

  tb_offer_button_set (button, fix->label, fix->keys);
  g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "wrap", TRUE, "max-width-chars", 28, "xalign",
                0.0F, NULL);
  if (is_suggested)
    gtk_widget_add_css_class (button, "suggested-action");
  set_label (builder, "cost", cost);
  set_label (builder, "steps", steps);
  gtk_box_append (card, GTK_WIDGET (gtk_builder_get_object (builder, "row")));
}

static void
add_finding (TbCausePage *self, const TbFinding *finding, gboolean is_alone, gboolean offers_cures)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-finding.ui");
  GtkWidget *card = GTK_WIDGET (gtk_builder_get_object (builder, "card"));
  GObject *show = gtk_builder_get_object (builder, "show");
  g_autofree char *before = tb_wording_dup_count (finding->stats.pixels);
  g_autofree char *figures = finding->n_fixes > 0
                                 ? g_strdup_printf (_ ("Pixels affected: %s."), before)
                                 : g_strdup_printf (_ ("Pixels affected: %s. No setting cures it."), before);

  set_label (builder, "title", finding->title);
  set_label (builder, "sentence", finding->sentence);
  set_label (builder, "figures", figures);

  const TbEngineChoice *engine = &tb_session_get_document (tb_view_get_session (self))->engine;
  const TbFix *ranked[TB_MAX_CURES] = { NULL };
  tb_engine_wording_rank_fixes (engine, finding, ranked);
  for (int i = 0; offers_cures && i < finding->n_fixes; i++)
    add_cure (GTK_BOX (card), engine, ranked[i],
              is_alone && g_strcmp0 (ranked[i]->keys, self->listed->fix.keys) == 0);
  gtk_widget_set_name (card, finding->name);
  g_object_set_data (show, "tb-finding", (gpointer) finding);
  g_signal_connect_swapped (show, "clicked", G_CALLBACK (on_show), self);
  gtk_box_append (self->findings, card);
}

/* A cure for the wrong grid would spoil the art, so none is offered until the grid is confirmed. */
static void
ask_for_grid (TbCausePage *self, const TbDiagnosis *diagnosis)
{
  const TbSource *source = tb_session_get_document (tb_view_get_session (self))->source;
  g_autofree char *keys = NULL;
  g_autofree char *doubt = tb_fix_wording_dup_grid_doubt (&diagnosis->scene, source->material, &keys);

  gtk_label_set_text (self->doubt_label, doubt);
  tb_offer_button_set (self->confirm, _ ("Use This Grid and Show Fixes"), keys);
}

static void
show_diagnosis (TbCausePage *self, const TbDiagnosis *diagnosis)
{
  GtkWidget *child = NULL;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->findings))))
    gtk_box_remove (self->findings, child);
  g_clear_pointer (&self->listed, tb_diagnosis_unref);
  tb_offer_row_set (self->fix_all, NULL, NULL, NULL);
  gtk_widget_set_visible (self->doubt, diagnosis && diagnosis->has_doubtful_grid);
  if (!diagnosis)
    return;
  if (diagnosis->has_doubtful_grid)
    ask_for_grid (self, diagnosis);

  gboolean is_alone =
      diagnosis->n_findings == 1 && g_strcmp0 (diagnosis->fix.keys, diagnosis->findings[0].fix.keys) == 0;
  self->listed = tb_diagnosis_ref ((TbDiagnosis *) diagnosis);
  gtk_label_set_text (self->summary, diagnosis->summary);
  g_autofree char *offer =
      diagnosis->fix.keys ? g_strdup_printf ("%s. %s", diagnosis->fix.label, diagnosis->fix.cost) : NULL;
  if (offer && !is_alone && !diagnosis->has_doubtful_grid)
    tb_offer_row_set (self->fix_all, offer, diagnosis->is_cured ? _ ("Fix All") : _ ("Fix What Can Be"),
                      diagnosis->fix.keys);
  for (int i = 0; i < diagnosis->n_findings; i++)
    add_finding (self, &diagnosis->findings[i], is_alone, !diagnosis->has_doubtful_grid);
}

static void
end_sweep (TbCausePage *self)
{
  self->is_sweeping = FALSE;
  tb_query_reset (get_query (self, &tb_query_sweep));
  gtk_button_set_label (self->sweep_button, _ ("Find the Worst Frame"));
}

/* A sweep of a scene that has since changed is of no use. */
static void
follow_sweep (TbCausePage *self)
{
  TbQuery *query = get_query (self, &tb_query_sweep);
  const TbDiagnosis *worst = tb_query_is_fresh (query) ? tb_query_get_answer (query) : NULL;
  g_autofree char *camera = g_strdup (worst ? worst->camera : NULL);
  g_autofree char *message = g_strdup (worst                        ? worst->summary
                                       : tb_query_get_error (query) ? tb_query_get_error (query)->message
                                                                    : NULL);

  if (tb_query_is_running (query))
    return;

  gtk_label_set_text (self->searched, worst ? worst->searched : "");
  end_sweep (self);
  if (message)
    tb_session_tell (tb_view_get_session (self), message, NULL);
  if (camera)
    tb_session_apply (tb_view_get_session (self), camera);
  self->swept = *tb_view_get_scene (self);
}

static void
follow_query (TbView *view)
{
  TbCausePage *self = TB_CAUSE_PAGE (view);
  TbQuery *query = get_query (self, &tb_query_diagnosis);

  if (self->is_sweeping)
    follow_sweep (self);

  gtk_widget_set_visible (GTK_WIDGET (self->searched),
                          *gtk_label_get_text (self->searched)
                              && tb_scene_equal (&self->swept, tb_view_get_scene (self)));
  tb_query_update (query, 0);
  tb_query_bar_watch (self->bar, self->is_sweeping ? get_query (self, &tb_query_sweep) : query);
  gtk_widget_set_sensitive (self->answer, tb_query_is_fresh (query));
  if (tb_query_get_answer (query) != self->listed)
    show_diagnosis (self, tb_query_get_answer (query));
  if (tb_query_get_error (query))
    gtk_label_set_text (self->summary, tb_query_get_error (query)->message);
}

static void
on_sweep (TbCausePage *self)
{
  if (self->is_sweeping)
    end_sweep (self);
  else
    {
      self->is_sweeping = TRUE;
      gtk_button_set_label (self->sweep_button, _ ("Stop Searching"));
      tb_query_update (get_query (self, &tb_query_sweep), 0);
    }
  follow_query (TB_VIEW (self));
}

static void
tb_cause_page_unmap (GtkWidget *widget)
{
  end_sweep (TB_CAUSE_PAGE (widget));
  GTK_WIDGET_CLASS (tb_cause_page_parent_class)->unmap (widget);
}

static void
tb_cause_page_finalize (GObject *object)
{
  g_clear_pointer (&TB_CAUSE_PAGE (object)->listed, tb_diagnosis_unref);
  G_OBJECT_CLASS (tb_cause_page_parent_class)->finalize (object);
}

static void
tb_cause_page_class_init (TbCausePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_cause_page_finalize;
  widget_class->unmap = tb_cause_page_unmap;
  TB_VIEW_CLASS (klass)->result_changed = follow_query;
  TB_VIEW_CLASS (klass)->query_changed = follow_query;

  g_type_ensure (TB_TYPE_OFFER_ROW);
  g_type_ensure (TB_TYPE_QUERY_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-cause-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, bar);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, answer);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, summary);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, doubt);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, doubt_label);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, confirm);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, fix_all);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, searched);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, findings);
  gtk_widget_class_bind_template_child (widget_class, TbCausePage, sweep_button);
  gtk_widget_class_bind_template_callback (widget_class, on_sweep);
}

static void
tb_cause_page_init (TbCausePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
