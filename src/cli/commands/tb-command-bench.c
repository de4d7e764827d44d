#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-parallel.h"
#include "cli/bench/tb-bench-cases.h"
#include "cli/bench/tb-bench-tasks.h"
#include "runtime/tb-timing.h"

static char *kernel_name;
static gboolean wants_all;

static const GOptionEntry options[] = {
  { "all", 0, 0, G_OPTION_ARG_NONE, &wants_all,
    N_ ("With no SOURCE, also time every wrap, filter, format and layout, mip levels, seams, the diagnosis, "
        "and how they scale.") },
  { "kernel", 0, 0, G_OPTION_ARG_STRING, &kernel_name,
    N_ ("The reference’s instruction set, such as AVX2; the default is the fastest here."), "NAME" },
  { NULL },
};

static const TbKernel *
choose_kernel (GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (4, NULL, TRUE);

  for (int i = 0; tb_kernel_get (i); i++)
    g_ptr_array_add (names, (gpointer) tb_kernel_get_name (tb_kernel_get (i)));

  int index =
      kernel_name ? tb_option_choose ("--kernel", kernel_name, (const char *const *) names->pdata, error) : 0;
  return index < 0 ? NULL : tb_kernel_get (index);
}

/* Returns how many times faster the reference is, or a negative number on failure. */
static double
time_list (TbInvocation *invocation, const TbKernel *kernel, TbDrawList *list, const char *name,
           JsonObject *json, GError **error)
{
  TbTiming timing;

  if (!list
      || !tb_timing_measure (&timing, kernel, tb_runtime_get_driver (invocation->runtime, NULL), list, error))
    return -1;

  double ratio = timing.gpu_ms / timing.reference_ms;
  json_object_set_string_member (json, "name", name);
  tb_json_set_number (json, "reference_ms", timing.reference_ms);
  tb_json_set_number (json, "gpu_ms", timing.gpu_ms);
  tb_json_set_number (json, "verdict_ms", timing.verdict_ms);
  tb_json_set_number (json, "ratio", ratio);
  g_string_append_printf (invocation->text, "%-28s %12.2f", name, timing.reference_ms);
  if (!isnan (ratio))
    g_string_append_printf (invocation->text, " %9.2f %7.2f× %11.2f", timing.gpu_ms, ratio,
                            timing.verdict_ms);
  g_string_append_c (invocation->text, '\n');
  return ratio;
}

/* The cases go in an array named `member`. Returns the geometric mean of their ratios, or a negative number
 * on failure. */
static double
time_cases (TbInvocation *invocation, const TbKernel *kernel, const TbBenchCase *cases, const char *member,
            GError **error)
{
  JsonArray *array = tb_json_add_array (invocation->json, member);
  g_autoptr (TbAsset) noise = NULL;
  double log_sum = 0;

  for (const TbBenchCase *bench_case = cases; bench_case->name; bench_case++)
    {
      TbScene scene = tb_bench_case_get_scene (bench_case);

      /* Only a driver makes blocks. */
      if (tb_format_has_blocks (scene.recipe.format) && !tb_runtime_get_driver (invocation->runtime, NULL))
        continue;
      const TbImage *image = noise ? tb_asset_get_image (noise) : NULL;
      if (image && (image->width != bench_case->image_size[0] || image->height != bench_case->image_size[1]))
        g_clear_pointer (&noise, tb_asset_unref);
      if (!noise)
        noise = tb_bench_new_noise (bench_case->image_size[0], bench_case->image_size[1]);
      TbDocument document = { .scene = scene };
      tb_document_set_engine (&document, &invocation->arguments.engine, TRUE);
      scene = document.scene;
      tb_arguments_apply (&invocation->arguments, &scene);

      g_autoptr (TbDrawList) list =
          tb_runtime_new_draw_list (invocation->runtime, noise, &scene, NULL, error);
      double ratio =
          time_list (invocation, kernel, list, bench_case->name, tb_json_append_object (array), error);
      if (ratio < 0)
        return ratio;
      log_sum += log (ratio);
    }

  double mean = exp (log_sum / json_array_get_length (array));
  if (!isnan (mean))
    g_string_append_printf (invocation->text, "%-51s %7.2f×\n\n", _ ("Geometric mean"), mean);
  return mean;
}

static TbExit
run_suite (TbInvocation *invocation, const TbKernel *kernel, GError **error)
{
  double mean = time_cases (invocation, kernel, tb_bench_basic_cases, "cases", error);

  tb_json_set_number (invocation->json, "geometric_mean", mean);
  if (mean < 0
      || (wants_all
          && (time_cases (invocation, kernel, tb_bench_other_cases, "other_cases", error) < 0
              || !tb_bench_time_tasks (invocation, error) || !tb_bench_time_scaling (invocation, error))))
    return TB_EXIT_FAILED;
  return TB_EXIT_CLEAN;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  const TbKernel *kernel = choose_kernel (error);
  g_autoptr (TbDrawList) list = NULL;
  g_autoptr (GError) no_driver = NULL;

  if (!kernel || (invocation->arguments.source && !(list = tb_invocation_open (invocation, error))))
    return TB_EXIT_FAILED;

  const TbDriver *driver = tb_runtime_get_driver (invocation->runtime, &no_driver);
  if (driver)
    tb_invocation_describe_driver (invocation, driver, list);
  else
    g_string_append_printf (invocation->text, "%s\n", no_driver->message);

  json_object_set_string_member (invocation->json, "kernel", tb_kernel_get_name (kernel));
  json_object_set_int_member (invocation->json, "threads", tb_parallel_get_n_threads ());
  g_string_append_printf (invocation->text, _ ("Reference: %s, threads: %d\n\n"), tb_kernel_get_name (kernel),
                          tb_parallel_get_n_threads ());
  g_string_append_printf (invocation->text, "%-28s %12s %9s %8s %11s\n", "", _ ("Reference ms"), _ ("GPU ms"),
                          _ ("Ratio"), _ ("Verdict ms"));

  if (!list)
    return run_suite (invocation, kernel, error);
  if (time_list (invocation, kernel, list, invocation->document.source->name, invocation->json, error) < 0)
    return TB_EXIT_FAILED;
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_bench = {
  "bench", "[SOURCE]", N_ ("Times the reference beside the driver, on one scene or on the whole suite."),
  options, run
};
