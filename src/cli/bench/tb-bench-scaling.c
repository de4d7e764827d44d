#include "cli/bench/tb-bench-tasks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/seams/tb-seam-difference.h"
#include "cli/bench/tb-bench-cases.h"
#include "runtime/tb-judgement.h"

#define N_RUNS 5

#define VIEW "size=1280x720 wrap=clamp-to-edge "
#define TILES VIEW "tile-size=256 "
#define CELLS VIEW "cell=16x16 "

/* clang-format off */
static const TbBenchCase pairs[][2] = {
  { { "texels", { 1296, 1296 }, VIEW "uv=0,0,1,1 zoom=1" }, { NULL, { 4096, 4096 }, VIEW "uv=0,0,1,1 zoom=1" } },
  { { "tiles", { 2048, 2048 }, TILES "tile-size=64" }, { NULL, { 2048, 2048 }, TILES "tile-size=20" } },
  { { "tiles and texels", { 2560, 2560 }, TILES }, { NULL, { 8192, 8192 }, TILES } },
  { { "tiles out of view", { 2048, 2048 }, TILES "tile-size=64 zoom=1" }, { NULL, { 6464, 6464 }, TILES "tile-size=64 zoom=1" } },
  { { "cells", { 512, 512 }, CELLS }, { NULL, { 1616, 1616 }, CELLS } },
  { { "pixels", { 2048, 2048 }, "size=608x342 zoom=0.7" }, { NULL, { 2048, 2048 }, "size=1920x1080 zoom=0.7" } },
};
/* clang-format on */

typedef struct
{
  double first_ms; /* from an image that the runtime has not seen */
  double next_ms;  /* after a small move of the camera */
  double bytes;    /* of the image and all that was built from it */
} Cost;

/* Everything that the window can show of one scene: both sides, the verdicts, the ideal and the seams. */
static gboolean
time_frame (TbRuntime *runtime, TbAsset *asset, const TbScene *scene, double *best_ms, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (runtime, asset, scene, NULL, error);
  g_autoptr (TbVerdicts) verdicts = NULL;

  if (!list
      || (tb_runtime_get_driver (runtime, NULL)
          && !(verdicts = tb_judgement_run (runtime, list, NULL, &tb_precisions[0], error))))
    return FALSE;

  g_autoptr (TbDifference) seams =
      tb_seam_difference_new (list, verdicts ? verdicts->difference->frames[1] : NULL, NULL, error);
  *best_ms = fmin (*best_ms, tb_bench_get_ms_since (start));
  return seams != NULL;
}

static gboolean
find_cost (TbRuntime *runtime, const TbBenchCase *subject, Cost *cost, GError **error)
{
  g_autoptr (TbAsset) noise = tb_bench_new_noise (subject->image_size[0], subject->image_size[1]);
  g_autoptr (TbAsset) speck = tb_bench_new_noise (1, 1);

  *cost = (Cost){ NAN, NAN };
  for (int run = 0; run < N_RUNS; run++)
    {
      TbScene scene;
      double unused = NAN;

      /* Another image makes the runtime let go of this one's textures. */
      tb_scene_init (&scene);
      if (!time_frame (runtime, speck, &scene, &unused, error))
        return FALSE;

      scene = tb_bench_case_get_scene (subject);
      if (!time_frame (runtime, noise, &scene, &cost->first_ms, error))
        return FALSE;
      scene.pan[0] += 0.3;
      if (!time_frame (runtime, noise, &scene, &cost->next_ms, error))
        return FALSE;
      cost->bytes = (double) tb_texture_set_count_bytes (tb_runtime_get_textures (runtime, noise, &scene))
                    + (double) sizeof (TbRgba) * subject->image_size[0] * subject->image_size[1];
    }
  return TRUE;
}

gboolean
tb_bench_time_scaling (TbInvocation *invocation, GError **error)
{
  JsonArray *array = tb_json_add_array (invocation->json, "scaling");

  g_string_append_printf (invocation->text, "\n%-20s %22s %22s %8s\n", _ ("Ten times the"),
                          _ ("First frame, ms"), _ ("Next frame, ms"), _ ("Memory"));
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      Cost small;
      Cost large;

      if (!find_cost (invocation->runtime, &pairs[i][0], &small, error)
          || !find_cost (invocation->runtime, &pairs[i][1], &large, error))
        return FALSE;

      JsonObject *json = tb_json_append_object (array);
      json_object_set_string_member (json, "name", pairs[i][0].name);
      tb_json_set_number (json, "first_frame_ratio", large.first_ms / small.first_ms);
      tb_json_set_number (json, "next_frame_ratio", large.next_ms / small.next_ms);
      tb_json_set_number (json, "memory_ratio", large.bytes / small.bytes);
      g_string_append_printf (invocation->text, "%-20s %6.1f → %5.1f %6.1f× %6.1f → %5.1f %6.1f× %7.1f×\n",
                              pairs[i][0].name, small.first_ms, large.first_ms,
                              large.first_ms / small.first_ms, small.next_ms, large.next_ms,
                              large.next_ms / small.next_ms, large.bytes / small.bytes);
    }
  return TRUE;
}
