/* The causes that lie in what an engine does around the sampler. */
#include <math.h>

#include "analysis/diagnosis/tb-cause-private.h"

/* Rounding a quad's position and its size moves an edge by a pixel at most. */
#define SNAP_REACH 2

void
tb_experiment_remove_rounding (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->snap == TB_SNAP_ROUND || scene->snap == TB_SNAP_FLOOR_CEIL)
    scene->snap = TB_SNAP_OFF;
}

/* The outline may lie just past the frame's own edge. */
static gboolean
is_well_inside (const float *lambdas, const int size[2], int x, int y)
{
  if (MIN (x, y) < SNAP_REACH || x + SNAP_REACH >= size[0] || y + SNAP_REACH >= size[1])
    return FALSE;

  for (int down = -SNAP_REACH; down <= SNAP_REACH; down += SNAP_REACH)
    for (int across = -SNAP_REACH; across <= SNAP_REACH; across += SNAP_REACH)
      if (isnan (lambdas[(gssize) (y + down) * size[0] + x + across]))
        return FALSE;
  return TRUE;
}

/* Snapping moves everything a little, and the outline too. A gap is a pixel inside that no quad covers. */
TbErrorStats
tb_experiment_measure_gaps (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autofree float *snapped = tb_trial_renderer_dup_lambdas (renderer, scene);
  g_autofree float *exact = tb_trial_renderer_dup_lambdas (renderer, without);
  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE);
  TbErrorStats stats = { 0 };

  for (int y = 0; snapped && exact && change && y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      if (isnan (snapped[(gssize) y * scene->size[0] + x]) && is_well_inside (exact, scene->size, x, y))
        tb_error_stats_add (&stats, change->frames[0], x, y, tb_difference_get_row (change, y)[x]);
  return stats;
}

void
tb_experiment_remove_coarseness (TbTrialRenderer *renderer, TbScene *scene)
{
  scene->uv_precision = TB_UV_FULL;
}

void
tb_experiment_remove_jumps (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->shader_wrap == TB_SHADER_WRAP_FRACT)
    scene->shader_wrap = TB_SHADER_WRAP_FRACT_GRAD;
}

void
tb_experiment_remove_extrapolation (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->msaa != TB_MSAA_OFF)
    scene->centroid = TRUE;
}
