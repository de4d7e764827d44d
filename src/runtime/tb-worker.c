#include "runtime/tb-worker.h"

#include <malloc.h>

/* A shorter pause may be part of a drag, which will want its memory again. */
#define REST_US G_USEC_PER_SEC

typedef enum
{
  WAITING,
  RUNNING,
  FINISHED,
} State;

typedef struct
{
  TbWorker *worker;
  const TbJobType *type;
  gpointer input;
  TbJobDone done;
  gpointer data;

  State state;
  gboolean is_unwanted;
  GCancellable *cancellable;
  GSource *report;
  gpointer output;
  GError *error;
} Job;

struct TbWorker
{
  GThread *thread;
  GMainContext *context;

  /* Under the mutex. Only the main thread removes a job, and never a running one. */
  GMutex mutex;
  GCond wake;
  GQueue jobs;
  int device;
  gboolean is_stopping;
};

static void
job_free (gpointer data)
{
  Job *job = data;

  if (job->report)
    g_source_destroy (job->report);
  g_clear_pointer (&job->report, g_source_unref);
  if (job->output)
    job->type->free_output (job->output);
  job->type->free_input (job->input);
  g_clear_error (&job->error);
  g_object_unref (job->cancellable);
  g_free (job);
}

static gboolean
report (gpointer data)
{
  Job *job = data;

  g_mutex_lock (&job->worker->mutex);
  g_queue_remove (&job->worker->jobs, job);
  g_mutex_unlock (&job->worker->mutex);

  if (!job->is_unwanted)
    job->done (job->output, job->error, job->data);
  job_free (job);
  return G_SOURCE_REMOVE;
}

static Job *
find_next (TbWorker *worker)
{
  Job *next = NULL;

  for (GList *link = worker->jobs.head; link; link = link->next)
    {
      Job *job = link->data;

      if (job->state == WAITING && (!next || job->type->rank < next->type->rank))
        next = job;
    }
  return next;
}

static void
finish (TbWorker *worker, Job *job)
{
  if (!job->output && !job->is_unwanted && g_cancellable_is_cancelled (job->cancellable))
    {
      g_clear_error (&job->error);
      g_cancellable_reset (job->cancellable);
      job->state = WAITING;
      return;
    }

  job->state = FINISHED;
  job->report = g_idle_source_new ();
  g_source_set_priority (job->report, G_PRIORITY_DEFAULT);
  g_source_set_callback (job->report, report, job, NULL);
  g_source_attach (job->report, worker->context);
}

/* The small levels of a large set are over a gigabyte, which glibc would keep after they are freed. */
static void
return_memory (TbWorker *worker)
{
#ifdef __GLIBC__
  g_mutex_unlock (&worker->mutex);
  malloc_trim (0);
  g_mutex_lock (&worker->mutex);
#endif
}

static gpointer
work (gpointer data)
{
  TbWorker *worker = data;
  g_autoptr (TbRuntime) runtime = NULL;
  int device = 0;
  gint64 rest_time = 0; /* when to return memory, or 0 once that is done */

  g_mutex_lock (&worker->mutex);
  while (!worker->is_stopping)
    {
      Job *job = find_next (worker);
      if (!job)
        {
          if (!rest_time)
            g_cond_wait (&worker->wake, &worker->mutex);
          else if (!g_cond_wait_until (&worker->wake, &worker->mutex, rest_time))
            {
              return_memory (worker);
              rest_time = 0;
            }
          continue;
        }

      gboolean needs_runtime = !runtime || device != worker->device;
      device = worker->device;
      job->state = RUNNING;
      g_mutex_unlock (&worker->mutex);

      if (needs_runtime)
        {
          g_clear_pointer (&runtime, tb_runtime_free);
          runtime = tb_runtime_new (device);
        }
      job->output = job->type->run (runtime, job->input, job->cancellable, &job->error);

      g_mutex_lock (&worker->mutex);
      finish (worker, job);
      rest_time = g_get_monotonic_time () + REST_US;
    }
  g_mutex_unlock (&worker->mutex);
  return NULL;
}

TbWorker *
tb_worker_new (int device)
{
  TbWorker *worker = g_new0 (TbWorker, 1);

  worker->device = device;
  worker->context = g_main_context_ref_thread_default ();
  g_mutex_init (&worker->mutex);
  g_cond_init (&worker->wake);
  worker->thread = g_thread_new ("tb-worker", work, worker);
  return worker;
}

/* With the mutex held. A NULL type means all. */
static void
drop_jobs (TbWorker *worker, const TbJobType *type, gboolean keeps_started)
{
  for (GList *link = worker->jobs.head, *next = NULL; link; link = next)
    {
      Job *job = link->data;

      next = link->next;
      if (type && job->type != type)
        continue;

      if (job->state == WAITING)
        {
          g_queue_delete_link (&worker->jobs, link);
          job_free (job);
        }
      else if (!keeps_started)
        {
          job->is_unwanted = TRUE;
          g_cancellable_cancel (job->cancellable);
        }
    }
}

void
tb_worker_free (TbWorker *worker)
{
  g_mutex_lock (&worker->mutex);
  worker->is_stopping = TRUE;
  drop_jobs (worker, NULL, FALSE);
  g_cond_signal (&worker->wake);
  g_mutex_unlock (&worker->mutex);

  g_thread_join (worker->thread);
  g_queue_clear_full (&worker->jobs, job_free);
  g_main_context_unref (worker->context);
  g_mutex_clear (&worker->mutex);
  g_cond_clear (&worker->wake);
  g_free (worker);
}

void
tb_worker_submit (TbWorker *worker, const TbJobType *type, gpointer input, TbJobDone done, gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->mutex);
  Job *job = g_new (Job, 1);

  *job = (Job){ worker, type, input, done, data, .cancellable = g_cancellable_new () };
  drop_jobs (worker, type, type->rank == TB_JOB_FRAME);
  for (GList *link = worker->jobs.head; link; link = link->next)
    {
      Job *other = link->data;

      if (other->state == RUNNING && other->type->rank > type->rank)
        g_cancellable_cancel (other->cancellable);
    }

  g_queue_push_tail (&worker->jobs, job);
  g_cond_signal (&worker->wake);
}

void
tb_worker_cancel (TbWorker *worker, const TbJobType *type)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->mutex);

  drop_jobs (worker, type, FALSE);
}

void
tb_worker_set_device (TbWorker *worker, int device)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->mutex);

  worker->device = device;
}

gboolean
tb_worker_is_busy (TbWorker *worker, const TbJobType *type)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&worker->mutex);

  for (GList *link = worker->jobs.head; link; link = link->next)
    {
      const Job *job = link->data;

      if (!job->is_unwanted && (!type || job->type == type))
        return TRUE;
    }
  return FALSE;
}
