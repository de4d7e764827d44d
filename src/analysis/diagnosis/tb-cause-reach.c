/* The causes in which a filter reaches past what a tile or cell holds. They are told apart by shortening its
 * reach a step at a time: no levels off the tiles' grid, no levels, no anisotropy, and no filter. */
#include "analysis/diagnosis/tb-cause-private.h"
#include "analysis/seams/tb-overlap-table.h"

/* Without overlap or borders, any filter reaches too far for a split, and there is nothing to tell apart. */
static gboolean
is_bare_split (const TbScene *scene)
{
  return tb_scene_has_trait (scene, TB_TRAIT_TILES) && scene->overlap == 0 && !scene->tile_border;
}

void
tb_experiment_remove_misalignment (TbTrialRenderer *renderer, TbScene *scene)
{
  int aligned = tb_overlap_get_aligned_level (scene);
  gboolean has_odd_tiles = scene->tile_size >> aligned & 1 && scene->tile_size >> aligned > 1;

  if (tb_scene_has_trait (scene, TB_TRAIT_TILES) && (tb_overlap_is_misaligned (scene) || has_odd_tiles)
      && tb_experiment_may_read_levels (renderer, scene))
    {
      scene->sampler.max_level = MIN (scene->sampler.max_level, aligned);
      scene->sampler.base_level = MIN (scene->sampler.base_level, aligned);
    }
}

void
tb_experiment_remove_missing_overlap (TbTrialRenderer *renderer, TbScene *scene)
{
  if (is_bare_split (scene))
    {
      /* One tile, which is the whole image. */
      tb_scene_set_implying (scene, "uv=0,0,1,1 corners=auto", NULL);
      return;
    }

  TbScene ideal = tb_scene_get_ideal (scene);
  for (int axis = 0; axis < 2 && tb_scene_has_trait (scene, TB_TRAIT_REPEATS); axis++)
    if (scene->grid[axis] > 1)
      scene->sampler.wrap[axis] = ideal.sampler.wrap[axis];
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

static gboolean
has_nearest (const TbScene *scene)
{
  return scene->sampler.mag_filter == TB_FILTER_NEAREST
         || tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_NEAREST;
}

TbErrorStats
tb_experiment_measure_reach (TbTrialRenderer *renderer, const TbScene *scene)
{
  TbScene other = *scene;

  if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS))
    {
      tb_experiment_remove_missing_overlap (renderer, &other);
      return tb_experiment_measure_change (renderer, scene, &other);
    }

  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);
  if (!seams || seams->max_error <= TB_SEAM_PIXEL_ERROR || !has_nearest (scene)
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

TbErrorStats
tb_experiment_measure_missing_overlap (TbTrialRenderer *renderer, const TbScene *scene,
                                       const TbScene *without)
{
  return tb_experiment_measure_reach (renderer, scene);
}

void
tb_experiment_remove_levels (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_PIECES) && tb_experiment_may_read_levels (renderer, scene))
    scene->sampler.base_level = scene->sampler.max_level = 0;
}

void
tb_experiment_remove_anisotropy (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_PIECES))
    scene->sampler.anisotropy = 1;
}

/* A linear filter mixes both sides, and has no tie to break. */
void
tb_experiment_remove_ties (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_REGIONS) && has_nearest (scene))
    {
      scene->sampler.mag_filter = TB_FILTER_LINEAR;
      scene->sampler.min_filter = TB_MIN_LINEAR;
    }
}

/* Foreign colour in pixels that no filter had a part in. */
TbErrorStats
tb_experiment_measure_ties (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene unfiltered = tb_experiment_get_unfiltered (scene);
  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);

  if (!seams || seams->max_error <= TB_SEAM_PIXEL_ERROR)
    return (TbErrorStats){ 0 };

  g_autoptr (TbDifference) ties = tb_trial_renderer_new_seams (renderer, &unfiltered);
  g_autoptr (TbDifference) filtered =
      tb_trial_renderer_new_change (renderer, scene, &unfiltered, TB_PICTURE_REFERENCE);
  return tb_error_stats_measure (ties, TB_ERRORS_UNLESS, filtered);
}

void
tb_experiment_remove_filtering (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_REGIONS))
    *scene = tb_experiment_get_unfiltered (scene);
}

/* Foreign colour in pixels that the filter changes. */
TbErrorStats
tb_experiment_measure_neighbors (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);
  g_autoptr (TbDifference) filtered =
      seams && seams->max_error > TB_SEAM_PIXEL_ERROR
          ? tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE)
          : NULL;

  return tb_error_stats_measure (seams, TB_ERRORS_WHERE, filtered);
}
