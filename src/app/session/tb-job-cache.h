/* Asks a session's worker for one type of job, and keeps the last answer. The same question is not asked
 * twice of one device. Main thread only. */
#pragma once

#include "app/session/tb-session.h"

typedef struct
{
  GBoxedCopyFunc dup_input;
  GBoxedCopyFunc ref_output;
  gboolean (*is_same) (gconstpointer a, gconstpointer b, gpointer owner); /* of two inputs */
  void (*answered) (gpointer owner);
} TbJobCacheFuncs;

typedef struct
{
  const TbJobType *job;
  const TbJobCacheFuncs *funcs;
  gpointer owner; /* outlives the worker, or forgets the question first */

  gpointer input; /* the last question, or NULL */
  int device;     /* that it went to */
  gboolean is_running;

  /* The last answer. While a job runs, it is that of an earlier question. */
  gpointer output;
  GError *error;
} TbJobCache;

void tb_job_cache_init (TbJobCache *cache, const TbJobType *job, const TbJobCacheFuncs *funcs,
                        gpointer owner);
void tb_job_cache_clear (TbJobCache *cache);

/* Whether the answer to `input` is there or on its way. */
gboolean tb_job_cache_holds (const TbJobCache *cache, TbSession *session, gconstpointer input);

/* Starts a job on a copy of `input`, unless the cache holds it. Returns whether it did. */
gboolean tb_job_cache_ask (TbJobCache *cache, TbSession *session, gpointer input);

/* Stops the job and forgets the question. The answer stays. */
void tb_job_cache_cancel (TbJobCache *cache, TbSession *session);
