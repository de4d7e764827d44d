#include "app/actions/tb-open-actions.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/session/tb-session-load.h"
#include "samples/tb-sample.h"

#define MAX_RECENT 6

static void
open_chosen (TbActionContext *context, const char *path, int is_frame)
{
  if (is_frame)
    tb_session_open_frame (context->session, path);
  else
    tb_session_open (context->session, path, NULL);
}

static void
on_open (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;
  gboolean is_frame = g_str_equal (g_action_get_name (G_ACTION (action)), "judge-frame");

  tb_file_chooser_run (context, &(TbFileChoice){ .title = is_frame ? _ ("Judge a Frame") : _ ("Open"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                 .near = tb_action_context_get_nearby_path (context),
                                                 .sources = TRUE,
                                                 .chosen = open_chosen,
                                                 .tag = is_frame });
}

static void
on_open_folder (GSimpleAction *action, GVariant *unused, gpointer context)
{
  tb_file_chooser_run (context, &(TbFileChoice){ .title = _ ("Check a Folder"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                 .accept = _ ("_Check"),
                                                 .chosen = open_chosen });
}

static void
use_found_image (TbActionContext *context, const char *path, int unused)
{
  tb_session_find_image (context->session, path);
}

static void
on_find_image (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;

  tb_file_chooser_run (context, &(TbFileChoice){ .title = _ ("Find the Scene’s Image"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                 .sources = TRUE,
                                                 .chosen = use_found_image });
}

static void
on_open_location (GSimpleAction *action, GVariant *location, gpointer data)
{
  TbActionContext *context = data;

  open_chosen (context, g_variant_get_bytestring (location), FALSE);
}

static void
on_judge_driver (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;

  tb_session_set_against (context->session, NULL);
}

static gboolean
on_drop (TbActionContext *context, const GValue *value)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (const GSList *link = g_value_get_boxed (value); link; link = link->next)
    {
      char *path = tb_file_chooser_dup_path (context, link->data);

      if (!path)
        return FALSE;
      g_ptr_array_add (paths, path);
    }

  if (paths->len == 1)
    open_chosen (context, paths->pdata[0], FALSE);
  else if (paths->len > 1)
    tb_session_open_project (context->session, (const char *const *) paths->pdata);
  return paths->len > 0;
}

/* The clipboard's bytes go through a file to the one exact decoder; GdkTexture would premultiply them. */
typedef struct
{
  TbActionContext *context;
  GFile *file;
  GFileIOStream *stream;
} Paste;

static void
end_paste (Paste *paste, const GError *error)
{
  gboolean is_open = gtk_widget_get_realized (GTK_WIDGET (paste->context->window));

  if (paste->file && !error && is_open)
    tb_session_open_pasted (paste->context->session, g_file_peek_path (paste->file));
  else if (paste->file)
    g_file_delete (paste->file, NULL, NULL);
  if (error && is_open)
    tb_session_tell (paste->context->session, error->message, NULL);

  g_clear_object (&paste->stream);
  g_clear_object (&paste->file);
  g_object_unref (paste->context->window);
  g_free (paste);
}

static void
on_paste_written (GObject *stream, GAsyncResult *result, gpointer paste)
{
  g_autoptr (GError) error = NULL;

  g_output_stream_splice_finish (G_OUTPUT_STREAM (stream), result, &error);
  end_paste (paste, error);
}

static void
on_paste_bytes (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  Paste *paste = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GInputStream) bytes = gdk_clipboard_read_finish (GDK_CLIPBOARD (clipboard), result, NULL, NULL);

  if (!bytes)
    g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("The clipboard holds neither an image nor a file"));
  else if ((paste->file = g_file_new_tmp ("texelbench-XXXXXX", &paste->stream, &error)))
    g_output_stream_splice_async (g_io_stream_get_output_stream (G_IO_STREAM (paste->stream)), bytes,
                                  G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                  G_PRIORITY_DEFAULT, NULL, on_paste_written, paste);
  if (error)
    end_paste (paste, error);
}

static void
on_paste_files (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  Paste *paste = data;
  g_autoptr (GError) error = NULL;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, &error);

  if (value && gtk_widget_get_realized (GTK_WIDGET (paste->context->window)))
    on_drop (paste->context, value);
  end_paste (paste, error);
}

static void
on_paste (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (context->window));
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  const char *types[] = { "image/png", "image/tiff", "image/webp", "image/jpeg", "image/bmp", NULL };
  Paste *paste = g_new0 (Paste, 1);

  paste->context = context;
  g_object_ref (context->window);
  if (gdk_content_formats_contain_gtype (formats, GDK_TYPE_FILE_LIST)
      && !gdk_content_formats_contain_mime_type (formats, types[0]))
    gdk_clipboard_read_value_async (clipboard, GDK_TYPE_FILE_LIST, G_PRIORITY_DEFAULT, NULL, on_paste_files,
                                    paste);
  else
    gdk_clipboard_read_async (clipboard, types, G_PRIORITY_DEFAULT, NULL, on_paste_bytes, paste);
}

/* `text` is plain. */
static void
append_item (GMenu *menu, const char *text, const char *location)
{
  g_autoptr (GString) label = g_string_new (text);

  /* In a menu one underscore marks a mnemonic. */
  g_string_replace (label, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, "win.open-location", g_variant_new_bytestring (location));
  g_menu_append_item (menu, item);
}

static int
compare_recent (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

static void
list_recent (GMenu *menu)
{
  GList *items =
      g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_recent);

  g_menu_remove_all (menu);
  for (const GList *link = items; link && g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_RECENT;
       link = link->next)
    {
      g_autofree char *path = g_filename_from_uri (gtk_recent_info_get_uri (link->data), NULL, NULL);

      if (path && gtk_recent_info_has_group (link->data, TB_RECENT_GROUP))
        append_item (menu, gtk_recent_info_get_display_name (link->data), path);
    }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
}

void
tb_open_actions_install (TbActionContext *context, GMenu *samples, GMenu *recent)
{
  static const GActionEntry entries[] = {
    { "open", on_open },
    { "open-folder", on_open_folder },
    { "judge-frame", on_open },
    { "judge-driver", on_judge_driver },
    { "paste", on_paste },
    { "find-image", on_find_image },
    { "open-location", on_open_location, "ay" },
  };
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  tb_action_context_add (context, entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), context);
  gtk_widget_add_controller (GTK_WIDGET (context->window), GTK_EVENT_CONTROLLER (target));

  for (const TbSample *sample = tb_samples; sample->name; sample++)
    {
      g_autofree char *location = g_strconcat (TB_SAMPLE_PREFIX, sample->name, NULL);
      if (!sample->is_special)
        append_item (samples, _ (sample->label), location);
    }
  list_recent (recent);
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", G_CALLBACK (list_recent), recent,
                           G_CONNECT_SWAPPED);
}
