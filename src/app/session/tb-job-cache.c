#include "app/session/tb-job-cache.h"

void
tb_job_cache_init (TbJobCache *cache, const TbJobType *job, const TbJobCacheFuncs *funcs, gpointer owner)
{
  *cache = (TbJobCache){ job, funcs, owner };
}

static void
drop_answer (TbJobCache *cache)
{
  g_clear_pointer (&cache->output, cache->job->free_output);
  g_clear_error (&cache->error);
}

void
tb_job_cache_clear (TbJobCache *cache)
{
  g_clear_pointer (&cache->input, cache->job->free_input);
  drop_answer (cache);
}

gboolean
tb_job_cache_holds (const TbJobCache *cache, TbSession *session, gconstpointer input)
{
  return cache->input && cache->device == tb_session_get_device (session)
         && cache->funcs->is_same (input, cache->input, cache->owner);
}

static void
on_answer (gpointer output, const GError *error, gpointer data)
{
  TbJobCache *cache = data;

  drop_answer (cache);
  cache->output = output ? cache->funcs->ref_output (output) : NULL;
  cache->error = error ? g_error_copy (error) : NULL;
  cache->is_running = FALSE;
  cache->funcs->answered (cache->owner);
}

gboolean
tb_job_cache_ask (TbJobCache *cache, TbSession *session, gpointer input)
{
  TbWorker *worker = tb_session_get_worker (session);

  if (!worker || tb_job_cache_holds (cache, session, input))
    return FALSE;

  g_clear_pointer (&cache->input, cache->job->free_input);
  cache->input = cache->funcs->dup_input (input);
  cache->device = tb_session_get_device (session);
  cache->is_running = TRUE;
  tb_worker_submit (worker, cache->job, cache->funcs->dup_input (input), on_answer, cache);
  return TRUE;
}

void
tb_job_cache_cancel (TbJobCache *cache, TbSession *session)
{
  if (tb_session_get_worker (session))
    tb_worker_cancel (tb_session_get_worker (session), cache->job);
  cache->is_running = FALSE;
  g_clear_pointer (&cache->input, cache->job->free_input);
}
