#include "engine/tb-seam-timing.h"

#include <math.h>

#include "analysis/tb-overlap-table.h"

#define N_RUNS 3

static void
keep_best (double *best_ms, gint64 start)
{
  *best_ms = fmin (*best_ms, (double) MAX (g_get_monotonic_time () - start, 1) / 1000);
}

gboolean
tb_seam_timing_measure_levels (TbLevelTiming *timing, TbImage *image, TbDriver *driver, GError **error)
{
  TbScene scene;

  tb_scene_init (&scene);
  *timing = (TbLevelTiming){ NAN, NAN };
  for (int run = 0; run < N_RUNS; run++)
    {
      g_autoptr (TbTextureSet) textures = tb_texture_set_new (image, &scene);
      gint64 start = g_get_monotonic_time ();
      double driver_ms = NAN;

      if (!tb_texture_set_build (textures, NULL, NULL, error))
        return FALSE;
      keep_best (&timing->box_ms, start);

      if (driver && !tb_driver_make_levels (driver, &image, 1, FALSE, &driver_ms, error))
        return FALSE;
      timing->driver_ms = fmin (timing->driver_ms, driver_ms);
    }
  return TRUE;
}

gboolean
tb_seam_timing_measure_table (double *table_ms, const TbDrawList *list, GError **error)
{
  *table_ms = NAN;
  for (int run = 0; run < N_RUNS; run++)
    {
      gint64 start = g_get_monotonic_time ();
      TbOverlapTable table;

      if (!tb_overlap_table_measure (&table, list, NULL, NULL, error))
        return FALSE;
      keep_best (table_ms, start);
    }
  return TRUE;
}
