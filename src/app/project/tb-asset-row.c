#include "app/project/tb-asset-row.h"

#include <glib/gi18n.h>

#include "app/project/tb-project-check.h"
#include "app/session/tb-session-load.h"
#include "project/tb-check-wording.h"

/* `index` counts the findings and then the risks. With neither, the asset opens as it was checked. */
static void
open_view (TbSession *session, const TbCheck *check, guint index)
{
  guint n_findings = check->findings->len;
  gboolean is_risk = index >= n_findings && index - n_findings < check->risks->len;
  g_auto (TbArguments) arguments = { 0 };

  tb_check_init_arguments (
      check, index < n_findings ? &g_array_index (check->findings, TbCheckFinding, index) : NULL, &arguments);
  if (is_risk)
    {
      const TbRisk *risk = &g_array_index (check->risks, TbRisk, index - n_findings);

      /* Its view leaves out a key that has its default, which the engine's preset would then undo. */
      tb_arguments_add_all (&arguments, risk->keys);
      tb_arguments_add_all (&arguments, risk->view);
    }
  tb_session_open_arguments (session, &arguments, index < n_findings || is_risk);
}

void
tb_asset_row_open (TbSession *session, const TbCheck *check)
{
  if (check->error)
    tb_session_tell (session, check->error, NULL);
  else
    open_view (session, check, check->findings->len > 0 ? 0 : G_MAXUINT);
}

static gpointer
get_part (GtkListItem *item, const char *id)
{
  return gtk_builder_get_object (g_object_get_data (G_OBJECT (item), "tb-builder"), id);
}

static void
on_other_clicked (GtkListItem *item, GObject *button)
{
  open_view (g_object_get_data (G_OBJECT (item), "tb-session"),
             tb_check_item_get_check (gtk_list_item_get_item (item)),
             GPOINTER_TO_UINT (g_object_get_data (button, "tb-index")));
}

static void
list_others (GtkListItem *item)
{
  GtkBox *others = get_part (item, "others");
  GtkWidget *child = NULL;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (others))))
    gtk_box_remove (others, child);
  if (!gtk_list_item_get_item (item) || !gtk_list_item_get_selected (item))
    return;

  const TbCheck *check = tb_check_item_get_check (gtk_list_item_get_item (item));
  for (guint i = check->findings->len > 0; i < check->findings->len + check->risks->len; i++)
    {
      const char *text = i < check->findings->len
                             ? g_array_index (check->findings, TbCheckFinding, i).finding.title
                             : g_array_index (check->risks, TbRisk, i - check->findings->len).sentence;
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                       "max-width-chars", 1, NULL);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", "other", "child", label, "tooltip-text",
                                        _ ("Show this at its worst"), NULL);

      g_object_set_data (G_OBJECT (button), "tb-index", GUINT_TO_POINTER (i));
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_other_clicked), item, G_CONNECT_SWAPPED);
      gtk_box_append (others, button);
    }
}

static void
set_up (GtkSignalListItemFactory *factory, GtkListItem *item, TbSession *session)
{
  GtkBuilder *builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-asset-row.ui");

  g_object_set_data_full (G_OBJECT (item), "tb-builder", builder, g_object_unref);
  g_object_set_data (G_OBJECT (item), "tb-session", session);
  gtk_list_item_set_child (item, get_part (item, "row"));
  g_signal_connect (item, "notify::selected", G_CALLBACK (list_others), NULL);
}

static char *
dup_subtitle (const TbCheck *check)
{
  const char *kind = tb_asset_kind_get_label (check->kind);
  int n_others = (int) check->findings->len - 1;
  int n_risks = (int) check->risks->len;

  if (check->error)
    return g_utf8_make_valid (check->error, -1);

  GString *text = g_string_new (kind);
  g_string_append_printf (text, " · %s",
                          n_others >= 0 ? g_array_index (check->findings, TbCheckFinding, 0).finding.title
                          : check->unmeasured->len > 0 ? (const char *) check->unmeasured->pdata[0]
                                                       : _ ("No fault found"));
  if (n_others > 0)
    g_string_append_printf (text, ngettext (" · %d more fault", " · %d more faults", n_others), n_others);
  if (n_risks > 0)
    g_string_append_printf (text, ngettext (" · %d risk", " · %d risks", n_risks), n_risks);
  return g_string_free (text, FALSE);
}

static void
show_mark (GtkImage *image, const TbCheck *check)
{
  gboolean is_error = check->severity == TB_SEVERITY_ERROR;
  gboolean is_clean = tb_check_is_clean (check);
  const char *label = check->error      ? _ ("Cannot be read")
                      : check->severity ? tb_severity_get_label (check->severity)
                      : is_clean        ? _ ("No fault found")
                                        : _ ("Not everything has been looked at");

  gtk_image_set_from_icon_name (image, check->error || is_error ? "tb-error-symbolic"
                                       : check->severity        ? "tb-alert-symbolic"
                                       : is_clean               ? "tb-fine-symbolic"
                                                                : "tb-open-question-symbolic");
  gtk_widget_set_css_classes (GTK_WIDGET (image), (const char *[]){ is_error          ? "error"
                                                                    : check->severity ? "warning"
                                                                    : is_clean        ? "success"
                                                                                      : "dim-label",
                                                                    NULL });
  gtk_widget_set_tooltip_text (GTK_WIDGET (image), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (image), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void
bind_item (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  const TbCheck *check = tb_check_item_get_check (gtk_list_item_get_item (item));
  g_autofree char *name = g_filename_display_basename (check->asset->path);
  g_autofree char *path = tb_check_wording_dup_path (check->asset->path);
  g_autofree char *folder = g_path_get_dirname (check->asset->location);
  g_autofree char *place = g_filename_display_basename (folder);
  g_autofree char *title =
      g_markup_printf_escaped ("%s  <span size='smaller' alpha='60%%'>%s</span>", name, place);
  g_autofree char *subtitle = dup_subtitle (check);

  gtk_label_set_markup (get_part (item, "title"), title);
  gtk_label_set_text (get_part (item, "subtitle"), subtitle);
  gtk_widget_set_name (get_part (item, "row"), name);
  gtk_widget_set_tooltip_text (get_part (item, "row"), path);
  show_mark (get_part (item, "mark"), check);
  list_others (item);
}

GtkListItemFactory *
tb_asset_row_new_factory (TbSession *session)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up), session);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  return factory;
}
