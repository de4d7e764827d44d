#include "app/views/tb-caption.h"

#include <glib/gi18n.h>

#include "app/session/tb-query.h"
#include "app/widgets/tb-offer-row.h"
#include "runtime/comparisons/tb-assessment.h"

/* A diagnosis begun between two frames of a drag would only hold up the second. */
#define PAUSE_MS 150

struct _TbCaption
{
  TbView parent;
  GtkWidget *box;
  GtkWidget *icon;
  GtkInscription *summary; /* of a fixed height: one that grew would resize the frame that it describes */
  GtkWidget *why;
  GtkWidget *fix;
  GtkWidget *save; /* sensitive while the scene changes a file's texels */

  guint pause;
  gboolean is_explained;
};

G_DEFINE_FINAL_TYPE (TbCaption, tb_caption, TB_TYPE_VIEW)

/* NULL where the view needs no diagnosis. */
static TbQuery *
get_query (TbCaption *self)
{
  const TbResult *result = tb_view_get_result (self);
  const TbQueryKind *kind = result && tb_view_get_display_options (self)->view <= TB_VIEW_KIND_SEAMS
                                ? tb_assessment_choose_query (result)
                                : NULL;

  return kind ? tb_query_get (tb_view_get_session (self), kind) : NULL;
}

static gboolean
diagnose (gpointer data)
{
  TbCaption *self = data;

  self->pause = 0;
  if (get_query (self) && gtk_widget_get_visible (self->box)
      && tb_session_is_settled (tb_view_get_session (self)))
    tb_query_update (get_query (self), 0);
  return G_SOURCE_REMOVE;
}

static void
show (TbCaption *self, const TbAssessment *assessment, const char *sentence)
{
  static const char *const marks[][3] = {
    [TB_STANDING_OPEN] = { "tb-open-question-symbolic", "dim-label",
                           N_ ("Not everything has been looked at") },
    [TB_STANDING_WELL] = { "tb-fine-symbolic", "success",
                           N_ ("All is well in this view: no cause of a spoilt picture was found") },
    [TB_STANDING_WRONG] = { "tb-alert-symbolic", "warning", N_ ("Something is wrong") },
  };
  const char *const *mark = get_query (self) || assessment->standing == TB_STANDING_WRONG
                                ? marks[assessment->standing]
                                : (const char *const[]){ "tb-note-symbolic", "dim-label", NULL };

  gtk_inscription_set_text (self->summary, sentence);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), sentence);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), mark[0]);
  gtk_widget_set_css_classes (self->icon, (const char *[]){ mark[1], NULL });
  gtk_widget_set_tooltip_text (self->icon, mark[2] ? _ (mark[2]) : NULL);

  /* In a lesson the student finds the cure. */
  gboolean offers = !tb_session_get_lesson (tb_view_get_session (self));
  gtk_widget_set_visible (self->why, offers && assessment->has_findings && !self->is_explained);
  /* A long label would leave the sentence no room. */
  gboolean is_long = assessment->fix
                     && g_utf8_strlen (assessment->fix_label, -1)
                            > (gtk_inscription_get_min_lines (self->summary) > 2 ? 22 : 48);
  tb_offer_button_set (self->fix, is_long ? _ ("Fix All") : assessment->fix_label,
                       offers ? assessment->fix : NULL);
  gtk_widget_set_visible (self->save,
                          gtk_widget_get_sensitive (self->save) && !gtk_widget_get_visible (self->fix));
}

static void
refresh (TbView *view)
{
  static const char *const sentences[TB_N_VIEW_KINDS] = {
    [TB_VIEW_KIND_PYRAMID] = N_ ("Click a level to see it alone."),
    [TB_VIEW_KIND_SPACE] = N_ ("Each pixel of the picture reads the wrapped texture at a point (s, t)."),
    [TB_VIEW_KIND_CONTACT_SHEET] =
        N_ ("The same scene with each value of one setting. Click a picture to use its value."),
  };
  TbCaption *self = TB_CAPTION (view);
  const TbDisplayOptions *display = tb_view_get_display_options (self);
  const TbResult *result = tb_view_get_result (self);
  gboolean is_comparison = tb_view_kind_is_comparison (display->view);
  TbQuery *query = get_query (self);
  g_auto (TbAssessment) assessment = { 0 };

  gtk_widget_set_visible (self->box, !tb_session_get_lesson (tb_view_get_session (self))
                                         || (is_comparison && display->arrangement <= TB_ARRANGE_DIFFERENCE));
  if (result && is_comparison)
    tb_assessment_init (&assessment, result,
                        query && tb_query_is_fresh (query)
                                && tb_scene_equal (&result->request.document.scene, tb_view_get_scene (self))
                            ? tb_query_get_answer (query)
                            : NULL);
  show (self, &assessment, sentences[display->view] ? _ (sentences[display->view]) : assessment.sentence);
}

static void
follow_result (TbView *view)
{
  TbCaption *self = TB_CAPTION (view);

  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (PAUSE_MS, diagnose, self);
  refresh (view);
}

void
tb_caption_set_explained (TbCaption *self, gboolean is_explained)
{
  self->is_explained = is_explained;
  refresh (TB_VIEW (self));
}

void
tb_caption_set_narrow (TbCaption *self, gboolean is_narrow)
{
  g_object_set (self->summary, "min-lines", 2 + is_narrow, "nat-lines", 2 + is_narrow, NULL);
}

static void
tb_caption_dispose (GObject *object)
{
  g_clear_handle_id (&TB_CAPTION (object)->pause, g_source_remove);
  G_OBJECT_CLASS (tb_caption_parent_class)->dispose (object);
}

static void
tb_caption_class_init (TbCaptionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_caption_dispose;
  TB_VIEW_CLASS (klass)->result_changed = follow_result;
  TB_VIEW_CLASS (klass)->display_changed = follow_result;
  TB_VIEW_CLASS (klass)->query_changed = refresh;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-caption.ui");
  gtk_widget_class_bind_template_child (widget_class, TbCaption, box);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, icon);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, summary);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, why);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, fix);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, save);
}

static void
tb_caption_init (TbCaption *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
