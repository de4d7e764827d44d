/* A texture that repeats, though only one copy is wanted. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_opposite_edge (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS) || tb_scene_has_rings (scene))
    return;

  for (int axis = 0; axis < 2; axis++)
    if (scene->sampler.wrap[axis] == TB_WRAP_REPEAT && !tb_experiment_is_repeated (renderer, scene, axis)
        && !(tb_scene_has_trait (scene, TB_TRAIT_FREE_UV)
             && tb_trial_renderer_get_tileability (renderer, axis)->is_pattern))
      scene->sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
}

const TbCauseClass tb_cause_opposite_edge = {
  .name = "opposite-edge",
  .title = N_ ("Opposite edge bleeds"),
  .sentence = N_ ("The texture repeats, so each edge blends with the one opposite."),
  .remove = remove_opposite_edge,
  .measure = tb_experiment_measure_wrap,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE }, { .search = tb_cure_try_nearest } },
  .exhibit = { .rank = 2,
               .title = N_ ("A line above a sprite"),
               .description = N_ ("The ground under a tree turns up again in the sky above it."),
               .sample = "tree",
               .keys = "wrap=repeat alpha=spread zoom=8 background=#bfe3ff size=160x146" },
};
