#include "analysis/diagnosis/tb-experiment.h"

#include <math.h>

TbErrorStats
tb_experiment_measure_change (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE);

  return tb_error_stats_measure (change, TB_ERRORS_ALL, NULL);
}

TbErrorStats
tb_experiment_measure_relief (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) before = tb_trial_renderer_new_seams (renderer, scene);
  g_autoptr (TbDifference) after = before && before->max_error > TB_SEAM_PIXEL_ERROR
                                       ? tb_trial_renderer_new_seams (renderer, without)
                                       : NULL;

  /* If nothing is left for a later cause to be blamed for, even a slight relief is this one's. */
  gboolean is_all = after && after->max_error <= TB_SEAM_PIXEL_ERROR;
  TbErrorStats stats = tb_error_stats_measure (before, TB_ERRORS_LESS, after);
  return stats.pixels == 0 && is_all ? tb_error_stats_measure (before, TB_ERRORS_ALL, NULL) : stats;
}

/* What a tile reads past its edge may happen to be what its neighbour holds. That is no error. */
TbErrorStats
tb_experiment_measure_wrap (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES))
    return tb_experiment_measure_change (renderer, scene, without);

  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE);
  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);
  return tb_error_stats_measure (change, TB_ERRORS_WHERE, seams);
}

gboolean
tb_experiment_may_read_levels (TbTrialRenderer *renderer, const TbScene *scene)
{
  return tb_trial_renderer_get_deepest_level (renderer, scene) > 0;
}

gboolean
tb_experiment_has_alpha (TbTrialRenderer *renderer, const TbScene *scene)
{
  return scene->blend != TB_BLEND_OFF && tb_format_get_bits (scene->recipe.format, 3) > 0
         && !tb_trial_renderer_is_opaque (renderer);
}

gboolean
tb_experiment_is_repeated (TbTrialRenderer *renderer, const TbScene *scene, int axis)
{
  TbLayout layout;

  if (!tb_scene_has_trait (scene, TB_TRAIT_FREE_UV))
    return tb_scene_has_trait (scene, TB_TRAIT_REPEATS) && scene->grid[axis] > 1;

  /* Coordinates that overshoot by a texel at most are a slip, and ask for no second copy. */
  tb_trial_renderer_init_layout (renderer, &layout, scene);
  TbQuad quad = tb_layout_get_quad (&layout, 0, 0);
  for (int i = 0; i < 4; i++)
    if (fabs ((axis ? quad.st[i].y : quad.st[i].x) - 0.5) > 0.5 + 1.0 / layout.image_size[axis])
      return TRUE;
  return FALSE;
}

TbScene
tb_experiment_get_unfiltered (const TbScene *scene)
{
  TbScene unfiltered = *scene;

  unfiltered.sampler.mag_filter = TB_FILTER_NEAREST;
  unfiltered.sampler.anisotropy = 1;
  tb_scene_hold (&unfiltered, "mag-filter min-filter");
  switch (tb_min_filter_get_mipmap (scene->sampler.min_filter))
    {
    case TB_MIPMAP_NONE:
      unfiltered.sampler.min_filter = TB_MIN_NEAREST;
      break;
    case TB_MIPMAP_NEAREST:
      unfiltered.sampler.min_filter = TB_MIN_NEAREST_MIPMAP_NEAREST;
      break;
    case TB_MIPMAP_LINEAR:
      unfiltered.sampler.min_filter = TB_MIN_NEAREST_MIPMAP_LINEAR;
      break;
    }
  return unfiltered;
}

gboolean
tb_experiment_has_nearest (const TbScene *scene)
{
  return scene->sampler.mag_filter == TB_FILTER_NEAREST
         || tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_NEAREST;
}

void
tb_experiment_join_copies (TbScene *scene)
{
  TbScene ideal = tb_scene_get_ideal (scene);

  for (int axis = 0; axis < 2 && tb_scene_has_trait (scene, TB_TRAIT_REPEATS); axis++)
    if (scene->grid[axis] > 1)
      scene->sampler.wrap[axis] = ideal.sampler.wrap[axis];
}

TbErrorStats
tb_experiment_measure_reach (TbTrialRenderer *renderer, const TbScene *scene)
{
  TbScene other = *scene;

  if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS))
    {
      tb_experiment_join_copies (&other);
      return tb_experiment_measure_change (renderer, scene, &other);
    }

  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);
  if (!seams || seams->max_error <= TB_SEAM_PIXEL_ERROR || !tb_experiment_has_nearest (scene)
      || tb_scene_has_trait (scene, TB_TRAIT_REGIONS))
    return tb_error_stats_measure (seams, TB_ERRORS_ALL, NULL);

  /* Where a pixel's centre is on a join, a tile and the uncut image may each take one of the two texels that
   * meet there. Both are right, so only what filtering changes counts. */
  other = tb_experiment_get_unfiltered (scene);
  other.sampler.base_level = other.sampler.max_level = 0;

  g_autoptr (TbDifference) filtered =
      tb_trial_renderer_new_change (renderer, scene, &other, TB_PICTURE_IDEAL);
  return tb_error_stats_measure (seams, TB_ERRORS_WHERE, filtered);
}
