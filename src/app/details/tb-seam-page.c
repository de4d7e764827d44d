#include "app/details/tb-seam-page.h"

#include "app/details/tb-join-plot.h"
#include "app/details/tb-overlap-view.h"
#include "app/details/tb-seam-chart.h"
#include "app/session/tb-query.h"
#include "runtime/tb-seam-queries.h"
#include "text/tb-seam-wording.h"

struct _TbSeamPage
{
  TbView parent;

  GtkStack *stack;
  GtkWidget *overlaps;
  GtkWidget *tiling;
  GtkLevelBar *scores[2];
  GtkLabel *sentences[2];
};

G_DEFINE_FINAL_TYPE (TbSeamPage, tb_seam_page, TB_TYPE_VIEW)

static void
follow_query (TbView *view)
{
  TbSeamPage *self = TB_SEAM_PAGE (view);
  const TbScene *scene = tb_view_get_scene (self);
  TbQuery *query = tb_query_get (tb_view_get_session (self), &tb_query_seam_figures);

  gtk_stack_set_visible_child_name (self->stack,
                                    tb_scene_has_trait (scene, TB_TRAIT_JOINS) ? "seams" : "empty");
  gtk_widget_set_visible (self->overlaps, tb_scene_has_trait (scene, TB_TRAIT_TILES));
  if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS))
    tb_query_update (query, 0);

  const TbSeamFigures *figures = tb_query_get_answer (query);
  gboolean has_tiling = tb_scene_has_trait (scene, TB_TRAIT_REPEATS) && figures && figures->has_tileability;
  gtk_widget_set_visible (self->tiling, has_tiling);
  for (int axis = 0; has_tiling && axis < 2; axis++)
    {
      g_autofree char *sentence = tb_seam_wording_dup_tileability (figures->tileability, axis);

      gtk_label_set_text (self->sentences[axis], sentence);
      gtk_level_bar_set_value (self->scores[axis], figures->tileability[axis].score);
    }
}

static void
tb_seam_page_class_init (TbSeamPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->result_changed = follow_query;
  TB_VIEW_CLASS (klass)->query_changed = follow_query;

  g_type_ensure (TB_TYPE_JOIN_PLOT);
  g_type_ensure (TB_TYPE_OVERLAP_VIEW);
  g_type_ensure (TB_TYPE_SEAM_CHART);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-seam-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TbSeamPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TbSeamPage, overlaps);
  gtk_widget_class_bind_template_child (widget_class, TbSeamPage, tiling);
  gtk_widget_class_bind_template_child_full (widget_class, "across_score", FALSE,
                                             offsetof (TbSeamPage, scores[0]));
  gtk_widget_class_bind_template_child_full (widget_class, "down_score", FALSE,
                                             offsetof (TbSeamPage, scores[1]));
  gtk_widget_class_bind_template_child_full (widget_class, "across", FALSE,
                                             offsetof (TbSeamPage, sentences[0]));
  gtk_widget_class_bind_template_child_full (widget_class, "down", FALSE,
                                             offsetof (TbSeamPage, sentences[1]));
}

static void
tb_seam_page_init (TbSeamPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
