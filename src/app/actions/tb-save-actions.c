#include "app/actions/tb-save-actions.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/actions/tb-file-task.h"
#include "io/tb-output.h"
#include "io/tb-scene-file.h"

/* A picture if there is one, and otherwise the scene. */
typedef struct
{
  TbDocument document;
  TbImage *picture;
  char *path;
  GClosure *then; /* what was waiting for the save, or NULL */
} Save;

static void
save_free (gpointer data)
{
  Save *save = data;

  tb_document_clear (&save->document);
  g_clear_pointer (&save->picture, tb_image_unref);
  g_clear_pointer (&save->then, g_closure_unref);
  g_free (save->path);
  g_free (save);
}

static gboolean
run_save (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  Save *save = data;

  if (!save->picture)
    return tb_scene_file_save (&save->document, save->path, error);

  g_auto (GStrv) kept = tb_document_dup_files (&save->document);
  return tb_output_write_picture (save->picture, save->path, (const char *const *) kept, error);
}

static void
go_on (TbActionContext *context, GClosure *then)
{
  g_auto (GValue) argument = G_VALUE_INIT;

  g_value_init_from_instance (&argument, context->session);
  g_closure_set_marshal (then, g_cclosure_marshal_VOID__VOID);
  g_closure_invoke (then, NULL, 1, &argument, NULL);
}

static void
on_saved (TbActionContext *context, gpointer data, const GError *error)
{
  TbSession *session = context->session;
  const Save *save = data;
  g_autofree char *name = g_filename_display_basename (save->path);
  g_autofree char *message = g_strdup_printf (_ ("Saved “%s”"), name);

  tb_session_tell (session, error ? error->message : message, NULL);
  if (!error && !save->picture)
    tb_session_mark_saved (session, &save->document);
  if (!error && save->then)
    go_on (context, save->then);
}

static void
begin_save (TbActionContext *context, const char *path, TbImage *picture, GClosure *then)
{
  Save *save = g_new (Save, 1);

  *save = (Save){ .picture = picture ? tb_image_ref (picture) : NULL,
                  .path = g_strdup (path),
                  .then = then ? g_closure_ref (then) : NULL };
  tb_document_assign (&save->document, tb_session_get_document (context->session));
  tb_file_task_run (context, _ ("Saving"), &(TbFileTask){ run_save, on_saved, save_free }, save);
}

static void
on_conflict_answer (TbActionContext *context, const char *answer, GObject *dialog)
{
  const char *path = tb_session_get_document (context->session)->path;

  if (g_str_equal (answer, "replace") && path)
    begin_save (context, path, NULL, g_object_get_data (dialog, "tb-then"));
  else if (g_str_equal (answer, "reload"))
    gtk_widget_activate_action (GTK_WIDGET (context->window), "win.revert", NULL);
}

/* To the document's own scene file. */
static void
save_again (TbActionContext *context, GClosure *then)
{
  const TbDocument *saved = tb_session_get_saved (context->session);

  if (!tb_scene_file_has_changed (saved))
    {
      begin_save (context, saved->path, NULL, then);
      return;
    }

  g_autofree char *name = g_filename_display_basename (saved->path);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (context->window, _ ("Replace Newer File?"), NULL));
  adw_message_dialog_format_body (dialog,
                                  _ ("Another program has changed “%s”. Replacing it loses those changes, "
                                     "and reloading it discards yours."),
                                  name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "reload", _ ("Re_load"), "replace",
                                    _ ("_Replace"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  if (then)
    g_object_set_data_full (G_OBJECT (dialog), "tb-then", g_closure_ref (then),
                            (GDestroyNotify) g_closure_unref);
  tb_action_context_ask (context, dialog, "response", G_CALLBACK (on_conflict_answer));
}

char *
tb_save_actions_dup_name (const TbDocument *document, const char *what, const char *suffix)
{
  g_autofree char *stem = document->path ? g_filename_display_basename (document->path)
                                         : g_strdup (tb_source_get_plain_name (document->source));
  g_autofree char *lower = g_utf8_strdown (what, -1);

  if (strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';
  return g_strconcat (g_strdelimit (stem, "/", '-'), *what ? "-" : "", g_strdelimit (lower, " /", '-'),
                      suffix, NULL);
}

/* Only a file with the suffix opens as a scene, and the dialog did not ask about replacing that one. */
static void
save_scene_to (TbActionContext *context, const char *chosen, int unused)
{
  g_autofree char *path =
      g_strconcat (chosen, tb_scene_file_has_suffix (chosen) ? "" : TB_SCENE_SUFFIX, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *message =
      g_strdup_printf (_ ("“%s” exists; choose it by its full name to replace it"), name);

  if (!g_str_equal (path, chosen) && g_file_test (path, G_FILE_TEST_EXISTS))
    tb_session_tell (context->session, message, NULL);
  else
    begin_save (context, path, NULL, NULL);
}

static void
on_save (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;
  const TbDocument *document = tb_session_get_document (context->session);

  if (!document->source)
    return;
  if (document->path && g_str_equal (g_action_get_name (G_ACTION (action)), "save"))
    {
      save_again (context, NULL);
      return;
    }

  g_autofree char *name = tb_save_actions_dup_name (document, "", TB_SCENE_SUFFIX);
  tb_file_chooser_run (context, &(TbFileChoice){ .title = _ ("Save Scene"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                                 .name = name,
                                                 .near = tb_action_context_get_nearby_path (context),
                                                 .chosen = save_scene_to });
}

/* An index of -1 means the picture that has the focus. */
static TbImage *
get_picture (TbActionContext *context, int *index)
{
  const TbResult *result = tb_session_get_result (context->session);
  GtkWidget *focus = gtk_window_get_focus (context->window);

  if (*index < 0)
    *index =
        MAX (tb_pane_get_picture (focus && TB_IS_PANE (focus) ? TB_PANE (focus) : context->first_pane), 0);
  return result && *index < TB_N_PICTURES ? result->pictures[*index] : NULL;
}

static void
save_image_to (TbActionContext *context, const char *path, int unused)
{
  begin_save (context, path, g_object_get_data (G_OBJECT (context->window), "tb-image-to-save"), NULL);
  g_object_set_data (G_OBJECT (context->window), "tb-image-to-save", NULL);
}

void
tb_save_actions_save_image (TbActionContext *context, TbImage *image, const char *what)
{
  g_autofree char *name = tb_save_actions_dup_name (tb_session_get_document (context->session), what, ".png");

  g_object_set_data_full (G_OBJECT (context->window), "tb-image-to-save", tb_image_ref (image),
                          (GDestroyNotify) tb_image_unref);
  tb_file_chooser_run (context, &(TbFileChoice){ .title = _ ("Save Picture"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                                 .name = name,
                                                 .near = tb_action_context_get_nearby_path (context),
                                                 .chosen = save_image_to });
}

static void
on_save_picture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TbActionContext *context = data;
  const TbResult *result = tb_session_get_result (context->session);
  int index = g_variant_get_int32 (parameter);
  TbImage *picture = get_picture (context, &index);

  if (picture)
    tb_save_actions_save_image (context, picture, result->names[index]);
}

static void
on_copy_picture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TbActionContext *context = data;
  TbSession *session = context->session;
  int index = g_variant_get_int32 (parameter);
  const TbImage *picture = get_picture (context, &index);

  if (!picture)
    return;

  gsize stride = picture->width * sizeof (TbRgba);
  guint8 *rows = g_malloc_n (picture->height, stride);
  for (int y = 0; y < picture->height; y++)
    memcpy (rows + y * stride, tb_image_get_row (picture, y), stride);

  g_autoptr (GBytes) bytes = g_bytes_new_take (rows, stride * picture->height);
  g_autoptr (GdkTexture) texture =
      gdk_memory_texture_new (picture->width, picture->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
  g_autofree char *message =
      g_strdup_printf (_ ("Copied the picture “%s”"), tb_session_get_result (session)->names[index]);
  gdk_clipboard_set_texture (gtk_widget_get_clipboard (GTK_WIDGET (context->window)), texture);
  tb_session_tell (session, message, NULL);
}

static void
list_pictures (GMenu *menu, TbSession *session)
{
  const TbResult *result = tb_session_get_result (session);
  const char *action = g_object_get_data (G_OBJECT (menu), "tb-action");
  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 0; result && i < TB_N_PICTURES; i++)
    g_string_append (names, result->pictures[i] ? result->names[i] : "");
  if (g_strcmp0 (names->str, g_object_get_data (G_OBJECT (menu), "tb-names")) == 0)
    return;

  g_object_set_data_full (G_OBJECT (menu), "tb-names", g_strdup (names->str), g_free);
  g_menu_remove_all (menu);
  for (int i = 0; result && i < TB_N_PICTURES; i++)
    {
      g_autofree char *detailed = g_strdup_printf ("%s(%d)", action, i);

      if (result->pictures[i])
        g_menu_append (menu, result->names[i], detailed);
    }
}

static void
on_answer (TbActionContext *context, const char *answer, GObject *dialog)
{
  GClosure *then = g_object_get_data (dialog, "tb-then");

  if (g_str_equal (answer, "save"))
    save_again (context, then);
  else if (g_str_equal (answer, "discard"))
    go_on (context, then);
}

/* Calls the closure with the session, once a scene file's unsaved changes have been saved or given up. It is
 * never called if the person cancels. */
static void
confirm (TbActionContext *context, GClosure *floating)
{
  TbSession *session = context->session;
  g_autoptr (GClosure) then = g_closure_ref (floating);

  g_closure_sink (floating);

  /* A lesson has the person's own scene set aside. */
  if (tb_session_get_own_document (session)->path)
    tb_session_set_lesson (session, NULL);
  if (!tb_session_has_unsaved_changes (session))
    {
      go_on (context, then);
      return;
    }

  g_autofree char *name = g_filename_display_basename (tb_session_get_document (session)->path);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (context->window, _ ("Save Changes?"), NULL));
  adw_message_dialog_format_body (dialog, _ ("The scene “%s” has changes that are not saved."), name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"), "save",
                                    _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_object_set_data_full (G_OBJECT (dialog), "tb-then", g_steal_pointer (&then),
                          (GDestroyNotify) g_closure_unref);
  tb_action_context_ask (context, dialog, "response", G_CALLBACK (on_answer));
}

static gboolean
on_close_request (TbActionContext *context)
{
  confirm (context, g_cclosure_new_swap (G_CALLBACK (tb_file_task_close_window), context, NULL));
  return TRUE;
}

void
tb_save_actions_install (TbActionContext *context, GMenu *save_menu, GMenu *copy_menu)
{
  static const GActionEntry entries[] = {
    { "save", on_save },
    { "save-as", on_save },
    { "save-picture", on_save_picture, "i" },
    { "copy-picture", on_copy_picture, "i" },
  };
  TbSession *session = context->session;

  tb_action_context_add (context, entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (context->window, "close-request", G_CALLBACK (on_close_request), context);
  g_signal_connect_swapped (session, "confirm", G_CALLBACK (confirm), context);
  g_object_set_data (G_OBJECT (save_menu), "tb-action", (gpointer) "win.save-picture");
  g_object_set_data (G_OBJECT (copy_menu), "tb-action", (gpointer) "win.copy-picture");
  g_signal_connect_object (session, "result-changed", G_CALLBACK (list_pictures), save_menu,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "result-changed", G_CALLBACK (list_pictures), copy_menu,
                           G_CONNECT_SWAPPED);
}
