#include "app/project/tb-asset-list.h"

#include <glib/gi18n.h>

#include "app/project/tb-asset-row.h"
#include "app/project/tb-engine-row.h"
#include "app/project/tb-project-check.h"
#include "app/project/tb-repair-task.h"
#include "app/session/tb-session-load.h"
#include "project/tb-check-wording.h"

struct _TbAssetList
{
  TbView parent;
  GtkLabel *title;
  GtkLabel *summary;
  GtkProgressBar *bar;
  GtkListView *list;
  GtkWidget *repair;

  TbActionContext *context;
  GListStore *store;
  GtkSingleSelection *selection; /* the list's */
  GStrv paths;
  TbArguments flags;
  TbProjectCheck *run; /* NULL while the list is closed */
};

G_DEFINE_FINAL_TYPE (TbAssetList, tb_asset_list, TB_TYPE_VIEW)

gboolean
tb_asset_list_is_checking (TbAssetList *self)
{
  return self->run && tb_project_check_is_running (self->run);
}

static void
on_activated (TbAssetList *self)
{
  TbCheckItem *item = gtk_single_selection_get_selected_item (self->selection);

  if (item)
    tb_asset_row_open (tb_view_get_session (self), tb_check_item_get_check (item));
}

/* The person has nothing of their own to lose, and came for the worst. */
static void
open_worst_over_sample (TbAssetList *self)
{
  TbSession *session = tb_view_get_session (self);
  const TbSource *source = tb_session_get_document (session)->source;
  g_autoptr (TbCheckItem) worst = g_list_model_get_item (G_LIST_MODEL (self->store), 0);

  if (worst && !tb_check_item_get_check (worst)->error
      && !gtk_single_selection_get_selected_item (self->selection) && !tb_session_get_lesson (session)
      && (!source || g_strcmp0 (source->location, TB_FIRST_SAMPLE) == 0))
    gtk_single_selection_set_selected (self->selection, 0);
}

static void
show_progress (gpointer data, gpointer unused)
{
  TbAssetList *self = data;
  const GPtrArray *checks = tb_project_check_get_checks (self->run);
  const GError *error = tb_project_check_get_error (self->run);
  int n_done = (int) g_list_model_get_n_items (G_LIST_MODEL (self->store));
  int n_assets = tb_project_check_count_assets (self->run);
  g_autofree char *text =
      checks     ? tb_check_wording_dup_summary (tb_project_check_get_project (self->run), checks)
      : error    ? g_utf8_make_valid (error->message, -1)
      : n_assets ? g_strdup_printf (_ ("Checked %d of %d…"), n_done, n_assets)
                 : g_strdup (_ ("Looking for assets…"));
  gboolean has_findings = FALSE;

  for (guint i = 0; checks && i < checks->len; i++)
    has_findings |= ((const TbCheck *) checks->pdata[i])->findings->len > 0;

  gtk_label_set_text (self->summary, g_strchomp (text));
  gtk_progress_bar_set_fraction (self->bar, (double) n_done / MAX (n_assets, 1));
  gtk_widget_set_visible (GTK_WIDGET (self->bar), tb_project_check_is_running (self->run));
  gtk_widget_set_visible (self->repair, has_findings);

  /* The list holds on to its top row as worse ones arrive above it. */
  if (!gtk_single_selection_get_selected_item (self->selection) && n_done > 0)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", 0);
  if (checks)
    open_worst_over_sample (self);
}

static void
stop (TbAssetList *self)
{
  g_clear_pointer (&self->run, tb_project_check_free);
  g_list_store_remove_all (self->store);
}

static void
start (TbAssetList *self)
{
  TbSession *session = tb_view_get_session (self);

  stop (self);
  self->flags.device = tb_session_get_device (session);
  self->flags.usual_engine = *tb_session_get_engine (session);
  self->run = tb_project_check_start ((const char *const *) self->paths, &self->flags, self->store,
                                      show_progress, self);
  show_progress (self, NULL);
}

/* A choice made with the list open is about this project, whatever its files say. */
static void
on_engine_changed (TbAssetList *self)
{
  self->flags.engine = *tb_session_get_engine (tb_view_get_session (self));
  if (self->run)
    start (self);
}

static void
on_project_wanted (TbAssetList *self, const char *const *paths, const TbArguments *flags)
{
  int count = (int) g_strv_length ((char **) paths);
  g_autofree char *location = g_canonicalize_filename (paths[0], NULL);
  g_autofree char *title = count == 1 ? g_filename_display_basename (location)
                                      : g_strdup_printf (ngettext ("%d item", "%d items", count), count);

  g_strfreev (self->paths);
  self->paths = g_strdupv ((char **) paths);
  tb_arguments_clear (&self->flags);
  if (flags)
    tb_arguments_init_copy (&self->flags, flags, NULL);
  else
    tb_arguments_init (&self->flags);

  gtk_label_set_text (self->title, title);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  start (self);
}

static void
on_close (TbAssetList *self)
{
  stop (self);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_repair (TbAssetList *self)
{
  tb_repair_task_ask (self->context, tb_project_check_get_project (self->run),
                      tb_project_check_get_checks (self->run));
}

void
tb_asset_list_install (TbAssetList *self, TbActionContext *context)
{
  g_autoptr (GtkListItemFactory) factory = tb_asset_row_new_factory (context->session);

  self->context = context;
  gtk_list_view_set_factory (self->list, factory);
  g_signal_connect_object (context->session, "project-wanted", G_CALLBACK (on_project_wanted), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->session, "engine-changed", G_CALLBACK (on_engine_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
tb_asset_list_dispose (GObject *object)
{
  g_clear_pointer (&TB_ASSET_LIST (object)->run, tb_project_check_free);
  G_OBJECT_CLASS (tb_asset_list_parent_class)->dispose (object);
}

static void
tb_asset_list_finalize (GObject *object)
{
  TbAssetList *self = TB_ASSET_LIST (object);

  g_object_unref (self->selection);
  g_strfreev (self->paths);
  tb_arguments_clear (&self->flags);
  G_OBJECT_CLASS (tb_asset_list_parent_class)->finalize (object);
}

static void
tb_asset_list_class_init (TbAssetListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_asset_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = tb_asset_list_finalize;
  g_type_ensure (TB_TYPE_ENGINE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-asset-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TbAssetList, title);
  gtk_widget_class_bind_template_child (widget_class, TbAssetList, summary);
  gtk_widget_class_bind_template_child (widget_class, TbAssetList, bar);
  gtk_widget_class_bind_template_child (widget_class, TbAssetList, list);
  gtk_widget_class_bind_template_child (widget_class, TbAssetList, repair);
  gtk_widget_class_bind_template_callback (widget_class, start);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_repair);
}

static void
tb_asset_list_init (TbAssetList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tb_arguments_init (&self->flags);
  self->store = g_list_store_new (TB_TYPE_CHECK_ITEM);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->store));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_swapped (self->selection, "notify::selected-item", G_CALLBACK (on_activated), self);
}
