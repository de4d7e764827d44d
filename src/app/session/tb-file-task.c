#include "app/session/tb-file-task.h"

#include <glib/gi18n.h>

#define TICK_MS 200

typedef struct
{
  TbFileTask file_task;
  gpointer data;
  TbProgress progress;

  /* The main thread's */
  TbWindow *window;
  GApplication *application;
  GCancellable *cancellable;
  char *title;
  AdwToast *toast;
  GtkProgressBar *bar;
  gboolean is_shown;
  guint ticker;
} Run;

static GList *runs;
static gboolean has_failed;

static gboolean
has_file_tasks (TbWindow *window)
{
  for (GList *link = runs; link; link = link->next)
    if (((const Run *) link->data)->window == window)
      return TRUE;
  return FALSE;
}

void
tb_file_task_close_window (TbWindow *window)
{
  if (has_file_tasks (window))
    gtk_widget_set_visible (GTK_WIDGET (window), FALSE);
  else
    gtk_window_destroy (GTK_WINDOW (window));
}

gboolean
tb_file_task_has_failed (void)
{
  return has_failed;
}

static void
work (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Run *run = data;
  GError *error = NULL;

  if (run->file_task.run (run->data, &run->progress, run->cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_dismissed (Run *run)
{
  run->is_shown = FALSE;
}

static gboolean
tick (gpointer data)
{
  Run *run = data;

  if (!run->toast && gtk_widget_get_realized (GTK_WIDGET (run->window)))
    {
      run->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "text", run->title, "show-text", TRUE, "ellipsize",
                               PANGO_ELLIPSIZE_MIDDLE, "width-request", 260, NULL);
      run->toast = g_object_new (ADW_TYPE_TOAST, "custom-title", run->bar, "button-label", _ ("_Cancel"),
                                 "timeout", 0U, NULL);
      run->is_shown = TRUE;
      g_signal_connect_swapped (run->toast, "button-clicked", G_CALLBACK (g_cancellable_cancel),
                                run->cancellable);
      g_signal_connect_swapped (run->toast, "dismissed", G_CALLBACK (on_dismissed), run);
      tb_window_add_toast (run->window, g_object_ref (run->toast));
    }
  if (run->toast)
    gtk_progress_bar_set_fraction (run->bar, tb_progress_get (&run->progress));
  return G_SOURCE_CONTINUE;
}

/* A toast would be gone before someone who has turned to other things saw it. */
static void
tell_late (const Run *run, const GError *error)
{
  g_autofree char *valid = g_utf8_make_valid (error->message, -1);

  g_printerr ("texelbench: %s\n", valid);
  if (!gtk_widget_get_realized (GTK_WIDGET (run->window)))
    return;

  gtk_window_present (GTK_WINDOW (run->window));

  /* The file task has a question to ask. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      run->file_task.done (run->window, run->data, error);
      return;
    }

  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (run->window), _ ("Could Not Finish Writing"), valid);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_OK"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
report (const Run *run, const GError *error)
{
  GtkWidget *window = GTK_WIDGET (run->window);
  gboolean is_closed = !gtk_widget_get_visible (window);
  gboolean is_cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  has_failed = is_closed && error && !is_cancelled;
  if (error && has_failed)
    tell_late (run, error);
  else if (gtk_widget_get_realized (window) && !is_cancelled)
    run->file_task.done (run->window, run->data, error);

  if (is_closed && !has_failed && gtk_widget_get_realized (window))
    tb_file_task_close_window (run->window);
}

static void
on_finished (GObject *unused, GAsyncResult *result, gpointer data)
{
  Run *run = data;
  g_autoptr (GError) error = NULL;
  gboolean is_open = gtk_widget_get_realized (GTK_WIDGET (run->window));

  g_task_propagate_boolean (G_TASK (result), &error);
  g_source_remove (run->ticker);
  if (run->toast)
    {
      g_signal_handlers_disconnect_by_data (run->toast, run);
      g_signal_handlers_disconnect_by_data (run->toast, run->cancellable);
      if (run->is_shown && is_open)
        adw_toast_dismiss (run->toast);
      g_object_unref (run->toast);
    }
  runs = g_list_remove (runs, run);
  report (run, error);

  if (run->application)
    g_application_release (run->application);
  run->file_task.free_data (run->data);
  g_object_unref (run->window);
  g_object_unref (run->cancellable);
  g_free (run->title);
  g_free (run);
}

void
tb_file_task_run (TbWindow *window, const char *title, const TbFileTask *file_task, gpointer data)
{
  Run *run = g_new (Run, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_finished, run);

  *run = (Run){ *file_task,
                data,
                .window = g_object_ref (window),
                .application = g_application_get_default (),
                .cancellable = g_cancellable_new (),
                .title = g_strdup (title),
                .ticker = g_timeout_add (TICK_MS, tick, run) };
  if (run->application)
    g_application_hold (run->application);
  runs = g_list_prepend (runs, run);
  g_task_set_task_data (task, run, NULL);
  g_task_run_in_thread (task, work);
}
