#include "app/actions/tb-file-task.h"

#include <glib/gi18n.h>

#include "app/widgets/tb-toasts.h"

#define TICK_MS 200

typedef struct
{
  TbFileTask file_task;
  gpointer data;

  /* The main thread's */
  TbActionContext *context;
  GApplication *application;
  TbTask *task;
  char *title;
  AdwToast *toast;
  GtkProgressBar *bar;
  gboolean is_shown;
} Run;

static GList *runs;
static gboolean has_failed;

static gboolean
has_file_tasks (TbActionContext *context)
{
  for (GList *link = runs; link; link = link->next)
    if (((const Run *) link->data)->context == context)
      return TRUE;
  return FALSE;
}

void
tb_file_task_close_window (TbActionContext *context)
{
  if (has_file_tasks (context))
    gtk_widget_set_visible (GTK_WIDGET (context->window), FALSE);
  else
    gtk_window_destroy (context->window);
}

gboolean
tb_file_task_has_failed (void)
{
  return has_failed;
}

static gboolean
work (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  const Run *run = data;

  return run->file_task.run (run->data, progress, cancellable, error);
}

static void
on_cancel (Run *run)
{
  tb_task_cancel (run->task);
}

static void
on_dismissed (Run *run)
{
  run->is_shown = FALSE;
}

static void
tick (gpointer data, double fraction)
{
  Run *run = data;

  if (!run->toast && gtk_widget_get_realized (GTK_WIDGET (run->context->window)))
    {
      run->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "text", run->title, "show-text", TRUE, "ellipsize",
                               PANGO_ELLIPSIZE_MIDDLE, "width-request", 260, NULL);
      run->toast = g_object_new (ADW_TYPE_TOAST, "custom-title", run->bar, "button-label", _ ("_Cancel"),
                                 "timeout", 0U, NULL);
      run->is_shown = TRUE;
      g_signal_connect_swapped (run->toast, "button-clicked", G_CALLBACK (on_cancel), run);
      g_signal_connect_swapped (run->toast, "dismissed", G_CALLBACK (on_dismissed), run);
      tb_toasts_add (run->context->toasts, g_object_ref (run->toast));
    }
  if (run->toast)
    gtk_progress_bar_set_fraction (run->bar, fraction);
}

/* A toast would be gone before someone who has turned to other things saw it. */
static void
tell_late (const Run *run, const GError *error)
{
  g_autofree char *valid = g_utf8_make_valid (error->message, -1);

  g_printerr ("texelbench: %s\n", valid);
  if (!gtk_widget_get_realized (GTK_WIDGET (run->context->window)))
    return;

  gtk_window_present (run->context->window);

  /* The file task has a question to ask. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      run->file_task.done (run->context, run->data, error);
      return;
    }

  GtkWidget *dialog = adw_message_dialog_new (run->context->window, _ ("Could Not Finish Writing"), valid);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_OK"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
report (const Run *run, const GError *error)
{
  GtkWidget *window = GTK_WIDGET (run->context->window);
  gboolean is_closed = !gtk_widget_get_visible (window);
  gboolean is_cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  has_failed = is_closed && error && !is_cancelled;
  if (error && has_failed)
    tell_late (run, error);
  else if (gtk_widget_get_realized (window) && !is_cancelled)
    run->file_task.done (run->context, run->data, error);

  if (is_closed && !has_failed && gtk_widget_get_realized (window))
    tb_file_task_close_window (run->context);
}

static void
on_finished (gpointer owner, gpointer unused, const GError *error)
{
  Run *run = owner;
  gboolean is_open = gtk_widget_get_realized (GTK_WIDGET (run->context->window));

  if (run->toast)
    {
      g_signal_handlers_disconnect_by_data (run->toast, run);
      if (run->is_shown && is_open)
        adw_toast_dismiss (run->toast);
      g_object_unref (run->toast);
    }
  runs = g_list_remove (runs, run);
  report (run, error);

  if (run->application)
    g_application_release (run->application);
  run->file_task.free_data (run->data);
  g_object_unref (run->context->window);
  tb_task_free (run->task);
  g_free (run->title);
  g_free (run);
}

void
tb_file_task_run (TbActionContext *context, const char *title, const TbFileTask *file_task, gpointer data)
{
  static const TbTaskType type = { work, NULL, TICK_MS, tick, on_finished };
  Run *run = g_new (Run, 1);

  *run = (Run){ *file_task, data, context, g_application_get_default (), .title = g_strdup (title) };
  g_object_ref (context->window);
  if (run->application)
    g_application_hold (run->application);
  runs = g_list_prepend (runs, run);
  run->task = tb_task_new (&type, run, run);
}

GObject *
tb_file_task_ask_to_replace (TbActionContext *context, const GError *error, const char *path,
                             GCallback replace)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (context->window, _ ("Replace Files?"), NULL));

  adw_message_dialog_format_body (
      dialog, _ ("%s. Files with the same names will be replaced, and others kept."), error->message);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_object_set_data_full (G_OBJECT (dialog), "tb-path", g_strdup (path), g_free);
  tb_action_context_ask (context, dialog, "response::replace", replace);
  return G_OBJECT (dialog);
}
