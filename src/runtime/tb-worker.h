/* The one thread that draws and measures, with a runtime of its own. The main thread only hands it jobs and
 * shows what comes back.
 *
 * Each type of job has one waiting place, so a newer job replaces an older. A running frame always finishes,
 * or a dragged slider would never show a picture. A running query gives way: to a job of an earlier rank,
 * after which it is run again on the same input, and to a newer query of its type, for good. */
#pragma once

#include "runtime/tb-runtime.h"

typedef enum
{
  TB_JOB_FRAME,
  TB_JOB_PICTURE, /* a query that fills a view */
  TB_JOB_QUERY,
} TbJobRank;

typedef struct
{
  TbJobRank rank;
  gpointer (*run) (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error);
  GDestroyNotify free_input;
  GDestroyNotify free_output;
} TbJobType;

/* Called in the main context that submitted the job, and never for one that was replaced or cancelled, or
 * after the worker is gone. Exactly one of `output` and `error` is set, and both are borrowed. */
typedef void (*TbJobDone) (gpointer output, const GError *error, gpointer data);

typedef struct TbWorker TbWorker;

TbWorker *tb_worker_new (int device);

/* Cancels everything, and waits for the thread. */
void tb_worker_free (TbWorker *worker);

/* Takes `input`. */
void tb_worker_submit (TbWorker *worker, const TbJobType *type, gpointer input, TbJobDone done,
                       gpointer data);

/* Drops the waiting job of this type, and stops the running one even if it is a frame. */
void tb_worker_cancel (TbWorker *worker, const TbJobType *type);

/* Later jobs get a new runtime on this device. */
void tb_worker_set_device (TbWorker *worker, int device);

/* Whether a job of this type, or with NULL of any, has yet to report. */
gboolean tb_worker_is_busy (TbWorker *worker, const TbJobType *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbWorker, tb_worker_free)
