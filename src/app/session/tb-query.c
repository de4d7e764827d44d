#include "app/session/tb-query.h"

#include "app/session/tb-job-cache.h"

struct TbQuery
{
  TbSession *session; /* owns the query */
  const TbQueryKind *kind;
  TbJobCache cache;
  TbProgress progress;
};

static gpointer
dup_input (gpointer data)
{
  const TbQueryInput *input = data;

  return tb_query_input_new (&input->document, input->parameter, input->progress);
}

static gboolean
is_same (gconstpointer first, gconstpointer second, gpointer data)
{
  const TbQueryInput *a = first;
  const TbQueryInput *b = second;
  const TbQuery *query = data;

  return a->document.source->image == b->document.source->image && a->parameter == b->parameter
         && a->document.engine.engine == b->document.engine.engine
         && a->document.engine.use == b->document.engine.use
         && query->kind->is_same (&a->document.scene, &b->document.scene);
}

static void
on_answered (gpointer data)
{
  const TbQuery *query = data;

  g_signal_emit_by_name (query->session, "query-changed");
}

static void
query_free (gpointer data)
{
  TbQuery *query = data;

  tb_job_cache_clear (&query->cache);
  g_free (query);
}

TbQuery *
tb_query_get (TbSession *session, const TbQueryKind *kind)
{
  static const TbJobCacheFuncs funcs = { dup_input, g_atomic_rc_box_acquire, is_same, on_answered };
  g_autofree char *name = g_strdup_printf ("tb-query-%p", (gconstpointer) kind);
  TbQuery *query = g_object_get_data (G_OBJECT (session), name);

  if (!query)
    {
      query = g_new (TbQuery, 1);
      *query = (TbQuery){ session, kind };
      tb_job_cache_init (&query->cache, &kind->job, &funcs, query);
      g_object_set_data_full (G_OBJECT (session), name, query, query_free);
    }
  return query;
}

void
tb_query_update (TbQuery *query, int parameter)
{
  TbQueryInput input = { *tb_session_get_document (query->session), parameter, &query->progress };

  if (input.document.source && tb_job_cache_ask (&query->cache, query->session, &input))
    tb_progress_set (&query->progress, 0);
}

void
tb_query_reset (TbQuery *query)
{
  tb_job_cache_cancel (&query->cache, query->session);
  tb_job_cache_clear (&query->cache);
}

gconstpointer
tb_query_get_answer (const TbQuery *query)
{
  return query->cache.output;
}

const GError *
tb_query_get_error (const TbQuery *query)
{
  return query->cache.error;
}

gboolean
tb_query_is_fresh (const TbQuery *query)
{
  const TbQueryInput *asked = query->cache.input;
  TbQueryInput present = { *tb_session_get_document (query->session), asked ? asked->parameter : 0 };

  return !query->cache.is_running && present.document.source
         && tb_job_cache_holds (&query->cache, query->session, &present);
}

gboolean
tb_query_is_running (const TbQuery *query)
{
  return query->cache.is_running;
}

double
tb_query_get_progress (const TbQuery *query)
{
  return tb_progress_get (&query->progress);
}
