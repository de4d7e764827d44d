#include "cli/bench/tb-bench-tasks.h"

#include <math.h>

#include "analysis/seams/tb-overlap-table.h"
#include "cli/bench/tb-bench-cases.h"
#include "runtime/tb-diagnosis.h"

#define SHEET "cell=32x32 size=1280x720 zoom=2.5"

typedef struct
{
  const char *member; /* of the JSON */
  TbBenchCase subject;
  int n_runs;
  gboolean (*run) (TbInvocation *invocation, TbDrawList *list, GError **error);
  gboolean has_peer; /* glGenerateMipmap and finish, without upload or read-back */
} Task;

/* Every level past 0, into new memory. */
static gboolean
build_levels (TbInvocation *invocation, TbDrawList *list, GError **error)
{
  g_autoptr (TbTextureSet) textures = tb_texture_set_new_variant (list->textures, &list->scene);

  return tb_texture_set_build (textures, NULL, NULL, error);
}

static gboolean
measure_seams (TbInvocation *invocation, TbDrawList *list, GError **error)
{
  TbSeamLevels levels;

  return tb_seam_levels_measure (&levels, list->textures, &list->scene, NULL, error);
}

static gboolean
measure_table (TbInvocation *invocation, TbDrawList *list, GError **error)
{
  TbOverlapTable table;

  return tb_overlap_table_measure (&table, list, NULL, NULL, error);
}

static gboolean
diagnose (TbInvocation *invocation, TbDrawList *list, GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new (list, NULL, TB_ALL_CAUSES, NULL, error);

  return diagnosis != NULL;
}

static gboolean
sweep (TbInvocation *invocation, TbDrawList *list, GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new_sweep (list, NULL, NULL, NULL, error);

  return diagnosis != NULL;
}

/* clang-format off */
static const Task tasks[] = {
  { "levels", { "box levels, 8192x8192", { 8192, 8192 }, "" }, 3, build_levels, TRUE },
  { "odd_levels", { "box levels, 4095x3001", { 4095, 3001 }, "" }, 3, build_levels, TRUE },
  { "srgb_levels", { "sRGB levels, 4096x4096", { 4096, 4096 }, "format=srgb8-alpha8" }, 3, build_levels, TRUE },
  { "lanczos_levels", { "Lanczos levels, 4096x4096", { 4096, 4096 }, "mip-filter=lanczos" }, 3, build_levels },
  { "seams", { "seams by level, 4096x4096", { 4096, 4096 }, "tile-size=256" }, 3, measure_seams },
  { "table", { "overlap table, 4096x4096", { 4096, 4096 }, "tile-size=256" }, 3, measure_table },
  { "small_tile_table", { "  with tiles of 64", { 4096, 4096 }, "tile-size=64" }, 2, measure_table },
  { "lanczos_table", { "  with Lanczos levels", { 4096, 4096 }, "tile-size=256 mip-filter=lanczos" }, 1, measure_table },
  { "diagnosis", { "diagnosis, 2048x2048 sheet", { 2048, 2048 }, SHEET }, 1, diagnose },
  { "sweep", { "sweep, 2048x2048 sheet", { 2048, 2048 }, SHEET }, 1, sweep },
};
/* clang-format on */

static gboolean
time_peer (TbDriver *driver, TbImage *image, const TbScene *scene, double *best_ms, GError **error)
{
  double ms = NAN;

  if (!tb_driver_make_levels (driver, &image, 1, tb_scene_mips_in_light (scene), &ms, error))
    return FALSE;
  *best_ms = fmin (*best_ms, ms);
  return TRUE;
}

static gboolean
time_task (TbInvocation *invocation, const Task *task, GError **error)
{
  g_autoptr (TbAsset) noise = tb_bench_new_noise (task->subject.image_size[0], task->subject.image_size[1]);
  TbDriver *driver = task->has_peer ? tb_runtime_get_driver (invocation->runtime, NULL) : NULL;
  double ms = NAN;
  double driver_ms = NAN;
  TbScene scene;

  tb_scene_init (&scene);
  tb_scene_set_implying (&scene, task->subject.keys, NULL);

  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (invocation->runtime, noise, &scene, NULL, error);
  for (int run = 0; run < task->n_runs; run++)
    {
      gint64 start = g_get_monotonic_time ();

      if (!list || !task->run (invocation, list, error))
        return FALSE;
      ms = fmin (ms, tb_bench_get_ms_since (start));
      if (driver && !time_peer (driver, tb_asset_get_image (noise), &scene, &driver_ms, error))
        return FALSE;
    }

  JsonObject *json = json_object_new ();
  json_object_set_string_member (json, "name", task->subject.name);
  tb_json_set_number (json, "reference_ms", ms);
  tb_json_set_number (json, "gpu_ms", driver_ms);
  json_object_set_object_member (invocation->json, task->member, json);
  g_string_append_printf (invocation->text, "%-28s %12.2f", task->subject.name, ms);
  if (driver)
    g_string_append_printf (invocation->text, " %9.2f %7.2f×", driver_ms, driver_ms / ms);
  g_string_append_c (invocation->text, '\n');
  return TRUE;
}

gboolean
tb_bench_time_tasks (TbInvocation *invocation, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (tasks); i++)
    if (!time_task (invocation, &tasks[i], error))
      return FALSE;
  return TRUE;
}
