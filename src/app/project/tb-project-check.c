#include "app/project/tb-project-check.h"

#include "app/session/tb-task.h"

#define TICK_MS 100

struct _TbCheckItem
{
  GObject parent;
  TbCheck *check;
};

G_DEFINE_FINAL_TYPE (TbCheckItem, tb_check_item, G_TYPE_OBJECT)

TbCheck *
tb_check_item_get_check (TbCheckItem *item)
{
  return item->check;
}

static void
tb_check_item_finalize (GObject *object)
{
  tb_check_unref (TB_CHECK_ITEM (object)->check);
  G_OBJECT_CLASS (tb_check_item_parent_class)->finalize (object);
}

static void
tb_check_item_class_init (TbCheckItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tb_check_item_finalize;
}

static void
tb_check_item_init (TbCheckItem *self)
{
}

/* What the task's thread works on. */
typedef struct
{
  GStrv paths;
  TbArguments flags;
  GAsyncQueue *done; /* of TbCheck */
  int n_assets;      /* atomic */
  TbProject *project;
  GPtrArray *checks;
} Work;

struct TbProjectCheck
{
  TbTask *task;
  GListStore *store;
  GFunc changed;
  gpointer data;
  gboolean is_running;
  GError *error;
};

static void
work_free (gpointer data)
{
  Work *work = data;

  g_strfreev (work->paths);
  tb_arguments_clear (&work->flags);
  g_async_queue_unref (work->done);
  g_clear_pointer (&work->checks, g_ptr_array_unref);
  g_clear_pointer (&work->project, tb_project_unref);
  g_free (work);
}

static void
on_checked (TbCheck *check, int n_done, gpointer data)
{
  g_async_queue_push (((Work *) data)->done, tb_check_ref (check));
}

static gboolean
check_all (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  Work *work = data;

  if (!(work->project =
            tb_project_new ((const char *const *) work->paths, &work->flags, NULL, cancellable, error)))
    return FALSE;

  g_atomic_int_set (&work->n_assets, (int) work->project->assets->len);
  work->checks = tb_project_check (work->project, 0, on_checked, work, cancellable, error);
  return work->checks != NULL;
}

static int
compare_items (gconstpointer a, gconstpointer b, gpointer unused)
{
  return tb_check_compare ((gconstpointer) & ((const TbCheckItem *) a)->check,
                           (gconstpointer) & ((const TbCheckItem *) b)->check);
}

static Work *
get_work (const TbProjectCheck *run)
{
  return tb_task_get_data (run->task);
}

static void
collect (gpointer owner, double fraction)
{
  TbProjectCheck *run = owner;
  TbCheck *check = NULL;

  while ((check = g_async_queue_try_pop (get_work (run)->done)))
    {
      g_autoptr (TbCheckItem) item = g_object_new (TB_TYPE_CHECK_ITEM, NULL);

      item->check = check;
      g_list_store_insert_sorted (run->store, item, compare_items, NULL);
    }
  run->changed (run->data, NULL);
}

static void
on_done (gpointer owner, gpointer data, const GError *error)
{
  TbProjectCheck *run = owner;

  run->is_running = FALSE;
  run->error = error ? g_error_copy (error) : NULL;
  collect (run, 1);
}

TbProjectCheck *
tb_project_check_start (const char *const *paths, const TbArguments *flags, GListStore *store, GFunc changed,
                        gpointer data)
{
  static const TbTaskType type = { check_all, work_free, TICK_MS, collect, on_done };
  TbProjectCheck *run = g_new (TbProjectCheck, 1);
  Work *work = g_new (Work, 1);

  *work =
      (Work){ g_strdupv ((char **) paths), .done = g_async_queue_new_full ((GDestroyNotify) tb_check_unref) };
  tb_arguments_init_copy (&work->flags, flags, NULL);
  *run = (TbProjectCheck){ tb_task_new (&type, work, run), store, changed, data, TRUE };
  return run;
}

void
tb_project_check_free (TbProjectCheck *run)
{
  tb_task_free (run->task);
  g_clear_error (&run->error);
  g_free (run);
}

gboolean
tb_project_check_is_running (const TbProjectCheck *run)
{
  return run->is_running;
}

int
tb_project_check_count_assets (const TbProjectCheck *run)
{
  return g_atomic_int_get (&get_work (run)->n_assets);
}

const GError *
tb_project_check_get_error (const TbProjectCheck *run)
{
  return run->error;
}

TbProject *
tb_project_check_get_project (const TbProjectCheck *run)
{
  return run->is_running || run->error ? NULL : get_work (run)->project;
}

GPtrArray *
tb_project_check_get_checks (const TbProjectCheck *run)
{
  return run->is_running || run->error ? NULL : get_work (run)->checks;
}
