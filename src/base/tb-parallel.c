#include "base/tb-parallel.h"

/* Counted, because a helper may wake after the loop is over. */
typedef struct
{
  TbParallelFunc func;
  gpointer data;
  int count;
  int next; /* atomic */

  GMutex mutex;
  GCond all_finished;
  int finished;
} Loop;

static void
loop_clear (gpointer data)
{
  Loop *loop = data;

  g_mutex_clear (&loop->mutex);
  g_cond_clear (&loop->all_finished);
}

static void
take_part (Loop *loop)
{
  int done = 0;

  for (int index; (index = g_atomic_int_add (&loop->next, 1)) < loop->count; done++)
    loop->func (index, loop->data);

  g_mutex_lock (&loop->mutex);
  loop->finished += done;
  if (loop->finished == loop->count)
    g_cond_signal (&loop->all_finished);
  g_mutex_unlock (&loop->mutex);
}

static void
help (gpointer loop, gpointer unused)
{
  take_part (loop);
  g_atomic_rc_box_release_full (loop, loop_clear);
}

static gpointer
create_pool (gpointer unused)
{
  int n_helpers = (int) g_get_num_processors () - 1;

  return g_thread_pool_new (help, NULL, n_helpers, TRUE, NULL);
}

static GThreadPool *
get_pool (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, create_pool, NULL);
}

int
tb_parallel_get_n_threads (void)
{
  return g_thread_pool_get_max_threads (get_pool ()) + 1;
}

void
tb_parallel_for (int count, TbParallelFunc func, gpointer data)
{
  if (count == 1)
    {
      func (0, data);
      return;
    }

  Loop *loop = g_atomic_rc_box_new0 (Loop);
  *loop = (Loop){ .func = func, .data = data, .count = count };
  g_mutex_init (&loop->mutex);
  g_cond_init (&loop->all_finished);

  /* Helpers that are behind with other loops would only arrive after this one has ended. */
  int n_helpers = MIN (count, tb_parallel_get_n_threads ()) - 1;
  for (int i = (int) g_thread_pool_unprocessed (get_pool ()); i < n_helpers; i++)
    g_thread_pool_push (get_pool (), g_atomic_rc_box_acquire (loop), NULL);
  take_part (loop);

  g_mutex_lock (&loop->mutex);
  while (loop->finished < count)
    g_cond_wait (&loop->all_finished, &loop->mutex);
  g_mutex_unlock (&loop->mutex);
  g_atomic_rc_box_release_full (loop, loop_clear);
}
