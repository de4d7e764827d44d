#include "app/actions/tb-export-actions.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/actions/tb-file-task.h"
#include "runtime/tb-arguments.h"
#include "text/tb-fix-wording.h"

typedef struct
{
  const TbExportKind *kind;
  TbDocument document;
  char *path;
  gboolean force;
  int device;
  TbExportSummary summary;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  tb_document_clear (&export->document);
  tb_export_summary_clear (&export->summary);
  g_free (export->path);
  g_free (export);
}

static gboolean
run_export (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  Export *export = data;
  g_autoptr (TbRuntime) runtime = tb_runtime_new (export->device);

  return tb_export_run (export->kind,
                        &(TbExport){ runtime, &export->document, export->path, export->force, NULL, progress,
                                     cancellable, &export->summary },
                        error);
}

static void
on_replace (TbActionContext *context, const char *answer, GObject *dialog)
{
  tb_export_actions_begin (context, g_object_get_data (dialog, "tb-kind"),
                           g_object_get_data (dialog, "tb-path"), TRUE);
}

/* The folder that was written, or the one that holds the file. */
static char *
dup_folder_name (const Export *export)
{
  g_autoptr (GFile) file = g_file_new_for_path (export->path);
  g_autoptr (GFile) folder =
      g_file_test (export->path, G_FILE_TEST_IS_DIR) ? g_object_ref (file) : g_file_get_parent (file);

  return g_file_get_parse_name (folder);
}

/* A toast would be gone before the numbers had been copied. */
static void
show_summary (TbActionContext *context, const char *heading, const Export *export)
{
  g_autofree char *folder = dup_folder_name (export);
  g_autofree char *summary = tb_export_summary_dup_text (&export->summary, FALSE);
  g_autofree char *text = g_strdup_printf (_ ("Folder: %s\n%s"), folder, summary);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *paragraphs = g_strjoinv ("\n\n", lines);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (context->window, heading, paragraphs));

  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_exported (TbActionContext *context, gpointer data, const GError *error)
{
  const Export *export = data;
  g_autofree char *name = g_filename_display_basename (export->path);
  g_autofree char *message = g_strdup_printf (_ ("Exported “%s”"), name);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS) && !export->force)
    g_object_set_data (tb_file_task_ask_to_replace (context, error, export->path, G_CALLBACK (on_replace)),
                       "tb-kind", (gpointer) export->kind);
  else if (!error && export->summary.advice->len > 0)
    show_summary (context, message, export);
  else
    tb_session_tell (context->session, error ? error->message : message, NULL);
}

void
tb_export_actions_begin (TbActionContext *context, const TbExportKind *kind, const char *path, gboolean force)
{
  TbSession *session = context->session;
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = g_strdup_printf (_ ("Exporting “%s”"), name);
  Export *export = g_new (Export, 1);

  *export =
      (Export){ kind, .path = g_strdup (path), .force = force, .device = tb_session_get_device (session) };
  tb_document_assign (&export->document, tb_session_get_document (session));
  tb_file_task_run (context, title, &(TbFileTask){ run_export, on_exported, export_free }, export);
}

/* The dialog's own question covers only the one file that was chosen, and an export may write more. */
static void
export_to (TbActionContext *context, const char *path, int index)
{
  tb_export_actions_begin (context, &tb_export_kinds[index], path, FALSE);
}

/* A dialog for saving cannot name a folder that exists, so the person chooses the one that it goes in. */
static void
export_into (TbActionContext *context, const char *parent, int index)
{
  g_autofree char *name =
      tb_export_kind_dup_name (&tb_export_kinds[index], tb_session_get_document (context->session));
  g_autofree char *chosen = g_path_get_basename (parent);
  g_autofree char *path = g_build_filename (parent, g_str_equal (chosen, name) ? NULL : name, NULL);

  export_to (context, path, index);
}

static void
choose_path (TbActionContext *context, int index)
{
  const TbDocument *document = tb_session_get_document (context->session);
  const TbExportKind *kind = &tb_export_kinds[index];
  g_autofree char *name = tb_export_kind_dup_name (kind, document);
  g_autofree char *title = g_strdup_printf (_ ("Choose Where to Put the Folder “%s”"), name);
  TbFileChoice choice = { _ ("Export"),
                          GTK_FILE_CHOOSER_ACTION_SAVE,
                          name,
                          tb_action_context_get_nearby_path (context),
                          .chosen = export_to,
                          .tag = index };

  if (tb_export_kind_is_folder (kind, &document->scene))
    choice = (TbFileChoice){ title,
                             GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                             NULL,
                             choice.near,
                             .accept = _ ("_Export"),
                             .chosen = export_into,
                             .tag = index };
  tb_file_chooser_run (context, &choice);
}

static void
on_keys_accepted (TbActionContext *context, const char *answer, GObject *dialog)
{
  tb_session_apply (context->session, g_object_get_data (dialog, "tb-keys"));
  g_action_group_activate_action (
      G_ACTION_GROUP (context->window), "export",
      g_variant_new_int32 (GPOINTER_TO_INT (g_object_get_data (dialog, "tb-index"))));
}

/* Offers to set `keys`, and then to go on with the export. */
static void
offer_keys (TbActionContext *context, int index, const char *heading, const char *body, const char *label,
            const char *keys)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (context->window, heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "accept", label, NULL);
  g_object_set_data (G_OBJECT (dialog), "tb-index", GINT_TO_POINTER (index));
  g_object_set_data_full (G_OBJECT (dialog), "tb-keys", g_strdup (keys), g_free);
  tb_action_context_ask (context, dialog, "response::accept", G_CALLBACK (on_keys_accepted));
}

static void
ask_for_grid (TbActionContext *context, int index, const TbDocument *document)
{
  g_autofree char *keys = NULL;
  g_autofree char *body = tb_fix_wording_dup_grid_doubt (&document->scene, document->source->material, &keys);

  offer_keys (context, index, _ ("Is the Grid Right?"), body, _ ("_Use This Grid"), keys);
}

static gboolean
keeps_every_sheet (const TbDocument *document)
{
  const TbAsset *asset = document->source->asset;

  for (int i = 0; i < asset->n_materials; i++)
    if (tb_atlas_repacks (&document->scene, asset->materials[i]))
      return FALSE;
  return document->scene.recipe.alpha == TB_ALPHA_KEEP;
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TbActionContext *context = data;
  const TbDocument *document = tb_session_get_document (context->session);
  int index = g_variant_get_int32 (parameter);
  const TbExportKind *kind = &tb_export_kinds[index];

  if (!document->source)
    return;

  if (tb_export_kind_lacks_grid (kind, document))
    ask_for_grid (context, index, document);
  else if (kind->holds == TB_HOLDS_SHEET && keeps_every_sheet (document))
    offer_keys (
        context, index, _ ("Add a Gutter?"),
        _ ("The gutter is 0, so the sheet would be written unchanged. A gutter of 2 stops cells from "
           "bleeding down to half size. For more distant views, cancel and apply the fix under Causes."),
        _ ("_Use Gutter 2"), "gutter=2");
  else
    choose_path (context, index);
}

/* The kind of file that holds the texels as the scene has changed them, or -1 if it leaves them as they are.
 */
static int
find_kind_for_changes (const TbDocument *present)
{
  TbDocument document = *present;
  TbScene base = tb_document_get_base_scene (present);
  const TbScene *scene = &document.scene;
  gboolean is_sheet = tb_scene_has_trait (scene, TB_TRAIT_CELLS);

  tb_document_drop_engine_steps (&document);
  gboolean is_changed =
      is_sheet ? !keeps_every_sheet (&document)
      : tb_scene_has_trait (scene, TB_TRAIT_TILES)
          ? scene->overlap > 0
          : scene->recipe.alpha != base.recipe.alpha && scene->recipe.alpha != TB_ALPHA_KEEP;

  for (int i = 0; is_changed && tb_export_kinds[i].name; i++)
    if (tb_export_kinds[i].holds == (is_sheet ? TB_HOLDS_SHEET : TB_HOLDS_IMAGE)
        && tb_export_kind_applies (&tb_export_kinds[i], scene))
      return i;
  return -1;
}

static void
on_export_changes (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;

  g_action_group_activate_action (
      G_ACTION_GROUP (context->window), "export",
      g_variant_new_int32 (find_kind_for_changes (tb_session_get_document (context->session))));
}

static void
offer_changes (TbActionContext *context)
{
  const TbDocument *document = tb_session_get_document (context->session);
  gboolean is_own = document->source && !tb_session_get_lesson (context->session)
                    && (tb_source_get_path (document->source) || !document->source->location);

  tb_action_map_enable (G_ACTION_MAP (context->window), "export-changes",
                        is_own && find_kind_for_changes (document) >= 0);
}

static void
on_copy_command (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;
  TbSession *session = context->session;
  const TbDocument *document = tb_session_get_document (session);

  if (!document->source || !document->source->location)
    {
      tb_session_tell (session, _ ("This image has no file yet; save the scene first"), NULL);
      return;
    }

  g_autofree char *command = tb_arguments_dup_command_line (document);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (context->window)), command);
  tb_session_tell (session, _ ("Copied the command line"), NULL);
}

static void
list_kinds (GMenu *menu, TbSession *session)
{
  guint offered = 0;

  for (int i = 0; tb_export_kinds[i].name; i++)
    offered |= (guint) tb_export_kind_applies (&tb_export_kinds[i], tb_session_get_scene (session)) << i;
  if (offered == GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (menu), "tb-offered")))
    return;

  g_object_set_data (G_OBJECT (menu), "tb-offered", GUINT_TO_POINTER (offered));
  g_menu_remove_all (menu);
  for (int i = 0; tb_export_kinds[i].name; i++)
    {
      g_autofree char *action = g_strdup_printf ("win.export(%d)", i);
      g_autofree char *label = g_strconcat (_ (tb_export_kinds[i].label), "…", NULL);

      if (offered >> i & 1)
        g_menu_append (menu, label, action);
    }
}

void
tb_export_actions_install (TbActionContext *context, GMenu *menu)
{
  static const GActionEntry entries[] = { { "export", on_export, "i" },
                                          { "export-changes", on_export_changes },
                                          { "copy-command", on_copy_command } };

  tb_action_context_add (context, entries, G_N_ELEMENTS (entries));
  tb_action_context_watch (context, "document-changed", G_CALLBACK (offer_changes), context);
  offer_changes (context);
  g_signal_connect_object (context->session, "document-changed", G_CALLBACK (list_kinds), menu,
                           G_CONNECT_SWAPPED);
}
