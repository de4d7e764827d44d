#include "app/session/tb-task.h"

struct TbTask
{
  const TbTaskType *type;
  gpointer data;
  TbProgress progress;

  /* The main thread's */
  GTask *thread;  /* owns this struct, which the work may still use after tb_task_free() */
  gpointer owner; /* NULL after tb_task_free() */
  guint ticker;
};

static void
finalize (gpointer data)
{
  TbTask *task = data;

  if (task->type->free_data)
    task->type->free_data (task->data);
  g_free (task);
}

static void
work (GTask *thread, gpointer unused, gpointer data, GCancellable *cancellable)
{
  TbTask *task = data;
  GError *error = NULL;

  if (task->type->run (task->data, &task->progress, cancellable, &error))
    g_task_return_boolean (thread, TRUE);
  else
    g_task_return_error (thread, error);
}

static gboolean
tick (gpointer data)
{
  const TbTask *task = data;

  task->type->tick (task->owner, tb_progress_get (&task->progress));
  return G_SOURCE_CONTINUE;
}

static void
on_finished (GObject *unused, GAsyncResult *result, gpointer data)
{
  TbTask *task = data;
  g_autoptr (GError) error = NULL;

  g_clear_handle_id (&task->ticker, g_source_remove);
  g_task_propagate_boolean (G_TASK (result), &error);
  if (task->owner)
    task->type->done (task->owner, task->data, error);
}

TbTask *
tb_task_new (const TbTaskType *type, gpointer data, gpointer owner)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  TbTask *task = g_new (TbTask, 1);

  *task = (TbTask){ type, data, .thread = g_task_new (NULL, cancellable, on_finished, task), .owner = owner,
                    .ticker = g_timeout_add (type->tick_ms, tick, task) };

  /* A file that was written before the work saw the cancellation has still been written. */
  g_task_set_check_cancellable (task->thread, FALSE);
  g_task_set_task_data (task->thread, task, finalize);
  g_task_run_in_thread (task->thread, work);
  return task;
}

void
tb_task_free (TbTask *task)
{
  task->owner = NULL;
  g_clear_handle_id (&task->ticker, g_source_remove);
  tb_task_cancel (task);
  g_object_unref (task->thread);
}

void
tb_task_cancel (TbTask *task)
{
  g_cancellable_cancel (g_task_get_cancellable (task->thread));
}

gpointer
tb_task_get_data (const TbTask *task)
{
  return task->data;
}
