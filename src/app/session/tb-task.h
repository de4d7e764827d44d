/* Slow work on a thread of its own, with a ticker that brings its progress to the main thread. */
#pragma once

#include <gio/gio.h>

#include "base/tb-progress.h"

typedef gboolean TbTaskFunc (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error);

typedef struct
{
  TbTaskFunc *run;
  GDestroyNotify free_data; /* on either thread; may be NULL */

  /* On the main thread. A task that ends within `tick_ms` never ticks. `done` may free the task. */
  guint tick_ms;
  void (*tick) (gpointer owner, double fraction);
  void (*done) (gpointer owner, gpointer data, const GError *error);
} TbTaskType;

typedef struct TbTask TbTask;

/* Takes `data`. */
TbTask *tb_task_new (const TbTaskType *type, gpointer data, gpointer owner);

/* Cancels the work without waiting for it. The owner hears nothing more. */
void tb_task_free (TbTask *task);

/* Asks the work to stop. `done` still says how it ended. */
void tb_task_cancel (TbTask *task);

gpointer tb_task_get_data (const TbTask *task);
