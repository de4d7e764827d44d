#include "app/details/tb-overlap-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/details/tb-query-bar.h"
#include "app/details/tb-seam-chart.h"
#include "app/widgets/tb-offer-row.h"
#include "runtime/tb-seam-queries.h"
#include "text/tb-seam-wording.h"

#define N_ZOOMS 9
#define FIRST_ZOOM 3

struct _TbOverlapView
{
  TbView parent;

  TbQueryBar *bar;
  GtkWidget *answer;
  GtkGrid *grid;
  GtkDropDown *zoom_choice; /* 1 / 2^index */
  GtkAdjustment *accept;
  TbOfferRow *misalignment;
  TbOfferRow *advice;
  TbOfferRow *way_out;

  gboolean shows_fresh;
};

G_DEFINE_FINAL_TYPE (TbOverlapView, tb_overlap_view, TB_TYPE_VIEW)

static TbQuery *
get_query (TbOverlapView *self)
{
  return tb_query_get (tb_view_get_session (self), &tb_query_overlap_table);
}

static void
on_cell_clicked (TbOverlapView *self, GtkWidget *cell)
{
  const TbOverlapTable *table = tb_query_get_answer (get_query (self));
  int column = 0;
  int row = 0;

  gtk_grid_query_child (self->grid, cell, &column, &row, NULL, NULL);
  if (!table || row > table->n_rows)
    return;

  TbOverlapRow chosen = table->rows[row - 1];
  g_autofree char *settings = g_strdup_printf ("overlap=%d", chosen.overlap);
  tb_seam_chart_fly (tb_view_get_session (self), &chosen.levels, column - 1, settings);
}

/* Widgets are reused, so that the cell with the focus keeps it. */
static GtkWidget *
get_cell (TbOverlapView *self, int column, int row, GType type)
{
  GtkWidget *cell = gtk_grid_get_child_at (self->grid, column, row);

  if (cell && G_OBJECT_TYPE (cell) != type)
    {
      gtk_grid_remove (self->grid, cell);
      cell = NULL;
    }
  if (!cell)
    {
      cell = g_object_new (type, "hexpand", type == GTK_TYPE_BUTTON, NULL);
      gtk_grid_attach (self->grid, cell, column, row, 1, 1);
      if (type == GTK_TYPE_BUTTON)
        g_signal_connect_swapped (cell, "clicked", G_CALLBACK (on_cell_clicked), self);
    }
  gtk_widget_set_visible (cell, TRUE);
  return cell;
}

static G_GNUC_PRINTF (5, 6) GtkWidget *set_heading (TbOverlapView *self, int column, int row,
                                                    gboolean is_current, const char *format, ...)
{
  GtkWidget *cell = get_cell (self, column, row, GTK_TYPE_LABEL);
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  gtk_label_set_text (GTK_LABEL (cell), text);
  gtk_widget_set_tooltip_text (cell, NULL);
  gtk_widget_set_css_classes (cell, (const char *[]){ is_current ? "current" : "dim-label", NULL });
  return cell;
}

static void
show_row (TbOverlapView *self, const TbOverlapTable *table, int index, int n_levels)
{
  const TbOverlapRow *row = &table->rows[index];
  g_autofree char *memory = tb_seam_wording_dup_memory (table, index);
  int accept = (int) gtk_adjustment_get_value (self->accept);

  set_heading (self, 0, index + 1, index == table->current, "%d", row->overlap);
  for (int level = 0; level < n_levels; level++)
    {
      int error = row->levels.levels[level].max_error;
      GtkWidget *cell = get_cell (self, level + 1, index + 1, GTK_TYPE_BUTTON);
      g_autofree char *text = g_strdup_printf ("%d", error);
      g_autofree char *name = g_strdup_printf ("overlap-%d-level-%d", row->overlap, level);
      g_autofree char *tooltip = g_strdup_printf (
          _ ("Overlap %d, level %d: an error of up to %d. The tiles take %s. Click to see it."), row->overlap,
          level, error, memory);

      gtk_button_set_label (GTK_BUTTON (cell), text);
      gtk_widget_set_name (cell, name);
      gtk_widget_set_tooltip_text (cell, tooltip);
      gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip, -1);
      gtk_widget_set_css_classes (cell, (const char *[]){ error <= accept ? "clean"
                                                          : error < 12    ? "faint"
                                                          : error < 40    ? "plain"
                                                                          : "glaring",
                                                          NULL });
    }

  double growth = 100.0 * (double) row->bytes / (double) table->rows[0].bytes - 100;
  gtk_widget_set_tooltip_text (
      set_heading (self, n_levels + 1, index + 1, index == table->current, _ ("%+.0f%%"), growth), memory);
}

static void
show_offer (TbOfferRow *row, TbSeamSummary *summary)
{
  tb_offer_row_set (row, summary->sentence, summary->fix_label, summary->fix);
  tb_seam_summary_clear (summary);
}

static void
show_table (TbOverlapView *self)
{
  const TbOverlapTable *table = tb_view_get_session (self) ? tb_query_get_answer (get_query (self)) : NULL;

  if (!table || !tb_query_is_fresh (get_query (self)))
    return;

  const TbScene *scene = tb_view_get_scene (self);
  int n_levels = table->rows[table->current].levels.n_levels;

  for (GtkWidget *cell = gtk_widget_get_first_child (GTK_WIDGET (self->grid)); cell;
       cell = gtk_widget_get_next_sibling (cell))
    {
      int column = 0;
      int row = 0;

      gtk_grid_query_child (self->grid, cell, &column, &row, NULL, NULL);
      gtk_widget_set_visible (cell, column <= n_levels + 1 && row <= table->n_rows);
    }
  for (int level = 0; level < n_levels; level++)
    set_heading (self, level + 1, 0, FALSE, "%d", level);
  set_heading (self, n_levels + 1, 0, FALSE, "%s", _ ("Size"));
  for (int row = 0; row < table->n_rows; row++)
    show_row (self, table, row, n_levels);

  TbOverlapAdvice advice =
      tb_overlap_table_advise (table, scene, exp2 (-(double) gtk_drop_down_get_selected (self->zoom_choice)),
                               (int) gtk_adjustment_get_value (self->accept));
  g_autofree char *misalignment = tb_seam_wording_dup_misalignment (scene);
  TbSeamSummary summary;

  tb_offer_row_set (self->misalignment, misalignment, NULL, NULL);
  tb_seam_summary_init_advice (&summary, scene, table, &advice);
  show_offer (self->advice, &summary);
  tb_seam_summary_init_max_level (&summary, scene, &advice);
  show_offer (self->way_out, &summary);
}

static void
follow_query (TbView *view)
{
  TbOverlapView *self = TB_OVERLAP_VIEW (view);
  TbQuery *query = get_query (self);

  if (!tb_scene_has_trait (tb_view_get_scene (self), TB_TRAIT_TILES))
    return;

  tb_query_update (query, 0);
  tb_query_bar_watch (self->bar, query);
  gtk_widget_set_opacity (self->answer, tb_query_is_fresh (query) ? 1 : 0.5);
  if (tb_query_is_fresh (query) && tb_query_get_error (query))
    tb_offer_row_set (self->advice, tb_query_get_error (query)->message, NULL, NULL);
  if (!self->shows_fresh)
    show_table (self);
  self->shows_fresh = tb_query_is_fresh (query);
}

/* Nobody is waiting for the table any more. */
static void
tb_overlap_view_unmap (GtkWidget *widget)
{
  TbOverlapView *self = TB_OVERLAP_VIEW (widget);

  if (tb_query_is_running (get_query (self)))
    tb_query_reset (get_query (self));
  self->shows_fresh = FALSE;
  GTK_WIDGET_CLASS (tb_overlap_view_parent_class)->unmap (widget);
}

static void
tb_overlap_view_class_init (TbOverlapViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unmap = tb_overlap_view_unmap;
  TB_VIEW_CLASS (klass)->result_changed = follow_query;
  TB_VIEW_CLASS (klass)->query_changed = follow_query;

  g_type_ensure (TB_TYPE_OFFER_ROW);
  g_type_ensure (TB_TYPE_QUERY_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-overlap-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, bar);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, answer);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, grid);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, zoom_choice);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, accept);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, misalignment);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, advice);
  gtk_widget_class_bind_template_child (widget_class, TbOverlapView, way_out);
  gtk_widget_class_bind_template_callback (widget_class, show_table);
}

static void
tb_overlap_view_init (TbOverlapView *self)
{
  g_autoptr (GtkStringList) zooms = gtk_string_list_new ((const char *[]){ "1", NULL });

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 1; i < N_ZOOMS; i++)
    gtk_string_list_take (zooms, g_strdup_printf ("1/%d", 1 << i));
  gtk_drop_down_set_model (self->zoom_choice, G_LIST_MODEL (zooms));
  gtk_drop_down_set_selected (self->zoom_choice, FIRST_ZOOM);
}
