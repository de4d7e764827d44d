#include <glib/gi18n.h>
#include <math.h>

#include "cli/tb-command.h"
#include "core/tb-parallel.h"
#include "engine/tb-timing.h"

#define NOISE_SIZE 2048

typedef struct
{
  const char *name;
  const char *keys;
} Case;

/* No blending and a plain clear, so that the driver does nothing but sample. */
static const char common_keys[] =
    "size=1920x1080 wrap=repeat uv=-7.5,-7.5,8.5,8.5 blend=off background=#000000";

static const Case filters[] = {
  { "nearest", "mag-filter=nearest min-filter=nearest" },
  { "bilinear", "min-filter=linear" },
  { "trilinear", "min-filter=linear-mipmap-linear" },
};

static const Case cameras[] = {
  { "magnified", "zoom=3.3" },
  { "rotated", "zoom=0.7 rotate=30" },
  { "tilted", "zoom=0.7 rotate=10 tilt=60" },
};

static char *kernel_name;

static const GOptionEntry options[] = {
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
      || !tb_timing_measure (&timing, kernel, tb_engine_get_driver (invocation->engine, NULL), list, error))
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

static TbImage *
new_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  TbImage *image = tb_image_new (NOISE_SIZE, NOISE_SIZE);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] = g_rand_int (random);
  return image;
}

static TbExit
run_suite (TbInvocation *invocation, const TbKernel *kernel, GError **error)
{
  g_autoptr (TbImage) image = new_noise ();
  JsonArray *cases = tb_json_add_array (invocation->json, "cases");
  double log_sum = 0;

  for (gsize f = 0; f < G_N_ELEMENTS (filters); f++)
    for (gsize c = 0; c < G_N_ELEMENTS (cameras); c++)
      {
        g_autofree char *name = g_strjoin (" ", filters[f].name, cameras[c].name, NULL);
        g_autofree char *keys = g_strjoin (" ", common_keys, filters[f].keys, cameras[c].keys, NULL);
        TbScene scene;

        tb_scene_init (&scene);
        tb_scene_set_all (&scene, keys, NULL);
        tb_arguments_apply (&invocation->arguments, &scene);

        g_autoptr (TbDrawList) list =
            tb_engine_new_draw_list (invocation->engine, image, &scene, NULL, error);
        double ratio = time_list (invocation, kernel, list, name, tb_json_append_object (cases), error);
        if (ratio < 0)
          return TB_EXIT_FAILED;
        log_sum += log (ratio);
      }

  double mean = exp (log_sum / json_array_get_length (cases));
  tb_json_set_number (invocation->json, "geometric_mean", mean);
  if (!isnan (mean))
    g_string_append_printf (invocation->text, "%-51s %7.2f×\n", _ ("Geometric mean"), mean);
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

  const TbDriver *driver = tb_engine_get_driver (invocation->engine, &no_driver);
  if (driver)
    tb_invocation_describe_driver (invocation, driver);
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
