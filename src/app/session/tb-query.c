#include "app/session/tb-query.h"

struct TbQuery
{
  TbSession *session; /* owns the query */
  const TbQueryKind *kind;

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
drop_answer (TbQuery *query)
{
  g_clear_pointer (&query->answer, query->kind->job.free_output);
  g_clear_error (&query->error);
}

static void
query_free (gpointer data)
{
  TbQuery *query = data;

  drop_answer (query);
  tb_document_clear (&query->document);
  g_free (query);
}

TbQuery *
tb_query_get (TbSession *session, const TbQueryKind *kind)
{
  g_autofree char *name = g_strdup_printf ("tb-study-%p", (gconstpointer) kind);
  TbQuery *query = g_object_get_data (G_OBJECT (session), name);

  if (!query)
    {
      query = g_new (TbQuery, 1);
      *query = (TbQuery){ session, kind };
      g_object_set_data_full (G_OBJECT (session), name, query, query_free);
    }
  return query;
}

static gboolean
is_of_present (const TbQuery *query)
{
  const TbDocument *present = tb_session_get_document (query->session);

  return present->source && query->document.source && present->source->image == query->document.source->image
         && query->device == tb_session_get_device (query->session)
         && query->kind->is_same (&present->scene, &query->document.scene);
}

static void
on_answer (gpointer answer, const GError *error, gpointer data)
{
  TbQuery *query = data;

  drop_answer (query);
  query->answer = answer ? g_atomic_rc_box_acquire (answer) : NULL;
  query->error = error ? g_error_copy (error) : NULL;
  query->is_running = FALSE;
  g_signal_emit_by_name (query->session, "query-changed");
}

void
tb_query_update (TbQuery *query, int parameter)
{
  const TbDocument *present = tb_session_get_document (query->session);
  TbWorker *worker = tb_session_get_worker (query->session);

  if (!worker || !present->source || (is_of_present (query) && parameter == query->parameter))
    return;

  tb_document_assign (&query->document, present);
  query->parameter = parameter;
  query->device = tb_session_get_device (query->session);
  query->is_running = TRUE;
  tb_progress_set (&query->progress, 0);
  tb_worker_submit (worker, &query->kind->job, tb_query_input_new (present, parameter, &query->progress),
                    on_answer, query);
}

void
tb_query_reset (TbQuery *query)
{
  if (tb_session_get_worker (query->session))
    tb_worker_cancel (tb_session_get_worker (query->session), &query->kind->job);
  query->is_running = FALSE;
  tb_document_clear (&query->document);
  drop_answer (query);
}

gconstpointer
tb_query_get_answer (const TbQuery *query)
{
  return query->answer;
}

const GError *
tb_query_get_error (const TbQuery *query)
{
  return query->error;
}

gboolean
tb_query_is_fresh (const TbQuery *query)
{
  return !query->is_running && is_of_present (query);
}

gboolean
tb_query_is_running (const TbQuery *query)
{
  return query->is_running;
}

double
tb_query_get_progress (const TbQuery *query)
{
  return tb_progress_get (&query->progress);
}
