/* The engine's threads at work together, as in the window: the worker builds, draws and queries while this
 * thread reads the results that it has been given. build-aux/check-threads runs it under ThreadSanitizer. */
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-result.h"
#include "runtime/tb-seam-queries.h"
#include "sampler/tb-trace.h"
#include "support/tb-test-scene.h"

static void
keep_result (gpointer output, const GError *error, gpointer data)
{
  TbResult **result = data;

  g_assert_no_error (error);
  g_clear_pointer (result, tb_result_unref);
  *result = tb_result_ref (output);
}

static void
count_answer (gpointer output, const GError *error, gpointer count)
{
  g_assert_no_error (error);
  ++*(int *) count;
}

/* Whatever the worker has done to the textures since, a result's pixels must still trace to what they are. */
static void
check_a_pixel (const TbResult *result, GRand *rand)
{
  const TbImage *reference = result->pictures[result->request.compare.comparison == TB_COMPARE_DRIVER];
  int x = g_rand_int_range (rand, 0, reference->width);
  int y = g_rand_int_range (rand, 0, reference->height);
  TbTrace trace;

  tb_trace_init (&trace, result->list, x, y);
  g_assert_cmphex (trace.pixel, ==, tb_image_get_row (reference, y)[x]);
}

static void
test_reading_while_building (void)
{
  /* The first split is large enough to be lean, so its tiles gain levels as the camera nears. */
  static const char *const changes[] = {
    "layout=split overlap=220 zoom=0.02",
    "zoom=0.06",
    "zoom=0.3",
    "zoom=0.02",
    "overlap=4",
    "overlap=8 tilt=50",
    "layout=atlas cell=200x200",
    "gutter=2",
    "layout=grid",
    "layout=cube",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TbImage) image = tb_test_image_new_noise (1200, 1200, TRUE, 1);
  g_autoptr (TbWorker) worker = tb_worker_new (TB_DEVICE_DEFAULT);
  g_autoptr (TbResult) result = NULL;
  g_auto (TbDocument) document = { 0 };
  TbProgress progress = { 0 };
  int n_answers = 0;

  tb_document_init (&document);
  document.source = tb_source_new (image, NULL, "Noise", NULL);
  document.scene = tb_test_scene ("size=70x70");
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      const TbQueryKind *query = i < 4 ? &tb_query_seam_figures : &tb_query_diagnosis;
      TbCompareOptions compare = TB_COMPARE_OPTIONS_DEFAULT;

      compare.comparison = i % 2 ? TB_COMPARE_DRIVER : TB_COMPARE_SEAMS;
      g_assert_true (tb_scene_set_all (&document.scene, changes[i], NULL));
      tb_worker_submit (worker, &query->job, tb_query_input_new (&document, 0, &progress), count_answer,
                        &n_answers);
      tb_worker_submit (worker, &tb_result_job, tb_request_new (&document, &compare, NULL), keep_result,
                        &result);

      /* Two in three queries are left running, to give way to the next frame. */
      while (tb_worker_is_busy (worker, i % 3 ? &tb_result_job : NULL))
        {
          if (result)
            check_a_pixel (result, rand);
          g_main_context_iteration (NULL, FALSE);
          g_usleep (200);
        }
      g_assert_true (tb_scene_equal (&result->request.document.scene, &document.scene));
    }
  g_assert_cmpint (n_answers, >=, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/threads/reading-while-building", test_reading_while_building);
  return g_test_run ();
}
