#include "app/project/tb-repair-task.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/actions/tb-file-task.h"
#include "project/tb-check-wording.h"
#include "project/tb-repair.h"
#include "text/tb-engine-wording.h"

#define ASKED "tb-repair-asked"

typedef struct
{
  TbProject *project;
  GPtrArray *checks;
  char *folder;
  gboolean force;
  TbRepair *repair;
} Job;

static Job *
job_new (TbProject *project, GPtrArray *checks)
{
  return g_memdup2 (&(Job){ tb_project_ref (project), g_ptr_array_ref (checks) }, sizeof (Job));
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->repair, tb_repair_free);
  g_ptr_array_unref (job->checks);
  tb_project_unref (job->project);
  g_free (job->folder);
  g_free (job);
}

static gboolean
run (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->repair =
      tb_repair_new (job->project, job->checks, job->folder, job->force, progress, cancellable, error);
  return job->repair != NULL;
}

static void
append_what_is_left (GString *text, const TbRepairedAsset *asset)
{
  const TbCheck *check = asset->after;
  g_autofree char *name = g_filename_display_basename (asset->before->asset->path);

  for (guint i = 0; i < check->findings->len; i++)
    {
      const TbFinding *finding = &g_array_index (check->findings, TbCheckFinding, i).finding;
      const TbFix *ranked[TB_MAX_CURES] = { NULL };

      tb_engine_wording_rank_fixes (&check->engine, finding, ranked);
      g_autofree char *steps =
          ranked[0] ? tb_engine_wording_dup_steps (&check->engine, ranked[0], NULL) : NULL;
      g_string_append_printf (text, "\n\n%s: %s\n%s", name, finding->title,
                              steps       ? steps
                              : ranked[0] ? ranked[0]->label
                                          : finding->sentence);
    }
  if (asset->reason)
    g_string_append_printf (text, "\n\n%s: %s", name, asset->reason);
}

static void
show_summary (TbActionContext *context, const Job *job)
{
  g_autofree char *folder = tb_check_wording_dup_path (job->folder);
  g_autofree char *summary = tb_repair_dup_summary (job->repair, folder);
  g_autoptr (GString) text = g_string_new (NULL);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (context->window, _ ("The Copy Is Written"), summary));

  for (guint i = 0; i < job->repair->advice->len; i++)
    g_string_append_printf (text, "\n\n%s", (const char *) job->repair->advice->pdata[i]);
  for (guint i = 0; i < job->repair->assets->len; i++)
    append_what_is_left (text, &g_array_index (job->repair->assets, TbRepairedAsset, i));

  if (text->len > 0)
    adw_message_dialog_set_extra_child (
        dialog,
        g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                      "propagate-natural-height", TRUE, "max-content-height", 240, "min-content-height", 100,
                      "width-request", 460, "child",
                      g_object_new (GTK_TYPE_LABEL, "name", "left-to-do", "label", g_strchug (text->str),
                                    "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "can-focus", FALSE, NULL),
                      NULL));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void begin (TbActionContext *context, const char *folder, gboolean force);

static void
on_replace (TbActionContext *context, const char *answer, GObject *dialog)
{
  begin (context, g_object_get_data (dialog, "tb-path"), TRUE);
}

static void
on_done (TbActionContext *context, gpointer data, const GError *error)
{
  const Job *job = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS) && !job->force)
    tb_file_task_ask_to_replace (context, error, job->folder, G_CALLBACK (on_replace));
  else if (error)
    tb_session_tell (context->session, error->message, NULL);
  else
    show_summary (context, job);
}

static void
begin (TbActionContext *context, const char *folder, gboolean force)
{
  const Job *asked = g_object_get_data (G_OBJECT (context->window), ASKED);
  Job *job = job_new (asked->project, asked->checks);

  job->folder = g_strdup (folder);
  job->force = force;
  tb_file_task_run (context, _ ("Writing a fixed copy"), &(TbFileTask){ run, on_done, job_free }, job);
}

static void
on_chosen (TbActionContext *context, const char *folder, int unused)
{
  begin (context, folder, FALSE);
}

void
tb_repair_task_write (TbActionContext *context, TbProject *project, GPtrArray *checks, const char *folder)
{
  g_object_set_data_full (G_OBJECT (context->window), ASKED, job_new (project, checks), job_free);
  begin (context, folder, FALSE);
}

void
tb_repair_task_ask (TbActionContext *context, TbProject *project, GPtrArray *checks)
{
  const char *first = project->given->pdata[0];
  g_autofree char *base = g_filename_display_basename (first);
  /* Translators: the name of a folder. */
  g_autofree char *name = g_file_test (first, G_FILE_TEST_IS_DIR) ? g_strdup_printf (_ ("%s-fixed"), base)
                                                                  : g_strdup (_ ("fixed"));

  g_object_set_data_full (G_OBJECT (context->window), ASKED, job_new (project, checks), job_free);
  tb_file_chooser_run (context,
                       &(TbFileChoice){ _ ("Name a Folder for the Fixed Copy"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                        name, first, .chosen = on_chosen });
}
