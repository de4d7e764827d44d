#include "app/session/tb-study.h"

struct TbStudy
{
  TbSession *session; /* owns the study */
  const TbStudyKind *kind;

  /* What was last asked */
  TbDocument document;
  int parameter;
  int device;
  gboolean is_running;
  TbProgress progress;

  gpointer answer;
  GError *error;
};

static void
drop_answer (TbStudy *study)
{
  g_clear_pointer (&study->answer, study->kind->job.free_output);
  g_clear_error (&study->error);
}

static void
study_free (gpointer data)
{
  TbStudy *study = data;

  drop_answer (study);
  tb_document_clear (&study->document);
  g_free (study);
}

TbStudy *
tb_study_get (TbSession *session, const TbStudyKind *kind)
{
  g_autofree char *name = g_strdup_printf ("tb-study-%p", (gconstpointer) kind);
  TbStudy *study = g_object_get_data (G_OBJECT (session), name);

  if (!study)
    {
      study = g_new (TbStudy, 1);
      *study = (TbStudy){ session, kind };
      g_object_set_data_full (G_OBJECT (session), name, study, study_free);
    }
  return study;
}

static gboolean
is_of_present (const TbStudy *study)
{
  const TbDocument *present = tb_session_get_document (study->session);

  return present->source && study->document.source && present->source->image == study->document.source->image
         && study->device == tb_session_get_device (study->session)
         && study->kind->is_same (&present->scene, &study->document.scene);
}

static void
on_answer (gpointer answer, const GError *error, gpointer data)
{
  TbStudy *study = data;

  drop_answer (study);
  study->answer = answer ? g_atomic_rc_box_acquire (answer) : NULL;
  study->error = error ? g_error_copy (error) : NULL;
  study->is_running = FALSE;
  g_signal_emit_by_name (study->session, "study-changed");
}

void
tb_study_update (TbStudy *study, int parameter)
{
  const TbDocument *present = tb_session_get_document (study->session);
  TbWorker *worker = tb_session_get_worker (study->session);

  if (!worker || !present->source || (is_of_present (study) && parameter == study->parameter))
    return;

  tb_document_assign (&study->document, present);
  study->parameter = parameter;
  study->device = tb_session_get_device (study->session);
  study->is_running = TRUE;
  tb_progress_set (&study->progress, 0);
  tb_worker_submit (worker, &study->kind->job, tb_study_input_new (present, parameter, &study->progress),
                    on_answer, study);
}

void
tb_study_reset (TbStudy *study)
{
  if (tb_session_get_worker (study->session))
    tb_worker_cancel (tb_session_get_worker (study->session), &study->kind->job);
  study->is_running = FALSE;
  tb_document_clear (&study->document);
  drop_answer (study);
}

gconstpointer
tb_study_get_answer (const TbStudy *study)
{
  return study->answer;
}

const GError *
tb_study_get_error (const TbStudy *study)
{
  return study->error;
}

gboolean
tb_study_is_fresh (const TbStudy *study)
{
  return !study->is_running && is_of_present (study);
}

gboolean
tb_study_is_running (const TbStudy *study)
{
  return study->is_running;
}

double
tb_study_get_progress (const TbStudy *study)
{
  return tb_progress_get (&study->progress);
}
