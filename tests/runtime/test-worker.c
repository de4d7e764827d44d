/* Which jobs the worker runs, drops and reports. Jobs wait at a gate that the test opens, so nothing here
 * depends on timing. */
#include "base/tb-error.h"
#include "runtime/tb-worker.h"

typedef struct
{
  TbWorker *worker;
  GAsyncQueue *started; /* the names of jobs, as they begin */
  GAsyncQueue *gate;    /* each item lets one job end */
  GString *reported;    /* names, with ! before that of a job that failed */
} Fixture;

typedef struct
{
  Fixture *fixture;
  const char *name;
} Input;

static gpointer
run_job (TbRuntime *runtime, gpointer data, GCancellable *cancellable, GError **error)
{
  const Input *input = data;

  g_assert_nonnull (runtime);
  g_async_queue_push (input->fixture->started, (gpointer) input->name);
  g_async_queue_pop (input->fixture->gate);

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (!g_str_equal (input->name, "bad"))
    return g_strdup (input->name);

  g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, "!bad");
  return NULL;
}

static const TbJobType frame = { TB_JOB_FRAME, run_job, g_free, g_free };
static const TbJobType picture = { TB_JOB_PICTURE, run_job, g_free, g_free };
static const TbJobType query = { TB_JOB_QUERY, run_job, g_free, g_free };

static void
note_report (gpointer output, const GError *error, gpointer data)
{
  Fixture *fixture = data;

  g_assert_true (g_main_context_is_owner (NULL));
  g_assert_true (!output != !error);
  g_string_append_printf (fixture->reported, "%s ", output ? (char *) output : error->message);
}

static void
submit (Fixture *fixture, const TbJobType *type, const char *name)
{
  tb_worker_submit (fixture->worker, type, g_memdup2 (&(Input){ fixture, name }, sizeof (Input)), note_report,
                    fixture);
}

static void
expect_start (Fixture *fixture, const char *name)
{
  g_assert_cmpstr (g_async_queue_pop (fixture->started), ==, name);
}

static void
let_one_end (Fixture *fixture)
{
  g_async_queue_push (fixture->gate, fixture);
}

/* Lets the running job end, and then each of `names`, which must start in that order. */
static void
run_through (Fixture *fixture, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  let_one_end (fixture);
  for (int i = 0; list[i]; i++)
    {
      expect_start (fixture, list[i]);
      let_one_end (fixture);
    }
}

static void
expect_reports (Fixture *fixture, const char *names)
{
  while (tb_worker_is_busy (fixture->worker, NULL))
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (fixture->reported->str, ==, names);
  g_assert_cmpint (g_async_queue_length (fixture->started), ==, 0);
}

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  *fixture = (Fixture){ tb_worker_new (TB_DEVICE_DEFAULT), g_async_queue_new (), g_async_queue_new (),
                        g_string_new (NULL) };
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  g_clear_pointer (&fixture->worker, tb_worker_free);
  g_async_queue_unref (fixture->started);
  g_async_queue_unref (fixture->gate);
  g_string_free (fixture->reported, TRUE);
}

static void
test_newest_frame_wins (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &frame, "first");
  expect_start (fixture, "first");
  submit (fixture, &frame, "second");
  submit (fixture, &frame, "third");
  submit (fixture, &frame, "last");
  run_through (fixture, "last");
  expect_reports (fixture, "first last ");
}

static void
test_newest_query_wins (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &query, "stale");
  expect_start (fixture, "stale");
  submit (fixture, &query, "fresh");
  run_through (fixture, "fresh");
  expect_reports (fixture, "fresh ");
}

static void
test_query_gives_way (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &query, "study");
  expect_start (fixture, "study");
  submit (fixture, &frame, "frame");
  run_through (fixture, "frame study");
  expect_reports (fixture, "frame study ");
}

static void
test_picture_comes_between (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &query, "study");
  expect_start (fixture, "study");
  submit (fixture, &picture, "picture");
  let_one_end (fixture);
  expect_start (fixture, "picture");
  submit (fixture, &frame, "frame");
  run_through (fixture, "frame picture study");
  expect_reports (fixture, "frame picture study ");
}

static void
test_cancel (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &frame, "running");
  expect_start (fixture, "running");
  submit (fixture, &frame, "waiting");
  submit (fixture, &query, "study");
  tb_worker_cancel (fixture->worker, &frame);
  g_assert_false (tb_worker_is_busy (fixture->worker, &frame));
  g_assert_true (tb_worker_is_busy (fixture->worker, &query));
  run_through (fixture, "study");
  expect_reports (fixture, "study ");
}

static void
test_failure (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &frame, "bad");
  expect_start (fixture, "bad");
  submit (fixture, &frame, "good");
  run_through (fixture, "good");
  expect_reports (fixture, "!bad good ");
}

static void
test_silent_once_freed (Fixture *fixture, gconstpointer unused)
{
  submit (fixture, &frame, "finished");
  expect_start (fixture, "finished");
  submit (fixture, &frame, "running");
  run_through (fixture, "running");
  g_clear_pointer (&fixture->worker, tb_worker_free);

  while (g_main_context_pending (NULL))
    g_main_context_iteration (NULL, FALSE);
  g_assert_cmpstr (fixture->reported->str, ==, "");
}

static gint64
get_resident_megabytes (void)
{
  g_autofree char *pages = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  return g_ascii_strtoll (strchr (pages, ' '), NULL, 10) * sysconf (_SC_PAGESIZE) >> 20;
}

/* Frees 128 MB in small blocks. The few that stay are spread among them, so the heap cannot just shrink. */
static gpointer
scatter (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) freed = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < 4096; i++)
    g_ptr_array_add (i % 64 == 63 ? input : freed, memset (g_malloc (32768), 1, 32768));
  return g_strdup ("scattered");
}

static void
test_returns_memory (Fixture *fixture, gconstpointer unused)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__GLIBC__)
  g_test_skip ("This is about glibc’s allocator");
  return;
#endif

  static const TbJobType type = { TB_JOB_FRAME, scatter, (GDestroyNotify) g_ptr_array_unref, g_free };
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (g_free);
  gint64 limit = get_resident_megabytes () + 32;

  tb_worker_submit (fixture->worker, &type, g_ptr_array_ref (kept), note_report, fixture);
  expect_reports (fixture, "scattered ");
  for (int tries = 0; tries < 600 && get_resident_megabytes () > limit; tries++)
    g_usleep (G_USEC_PER_SEC / 10);
  g_assert_cmpint (get_resident_megabytes (), <=, limit);
}

static void
add (const char *path, void (*test) (Fixture *fixture, gconstpointer unused))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/worker/newest-frame-wins", test_newest_frame_wins);
  add ("/worker/newest-study-wins", test_newest_query_wins);
  add ("/worker/study-gives-way", test_query_gives_way);
  add ("/worker/picture-comes-between", test_picture_comes_between);
  add ("/worker/cancel", test_cancel);
  add ("/worker/failure", test_failure);
  add ("/worker/silent-once-freed", test_silent_once_freed);
  add ("/worker/returns-memory", test_returns_memory);
  return g_test_run ();
}
