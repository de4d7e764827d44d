/* A cube map that is not filtered across its edges. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_cube_edges (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    scene->sampler.cube_seamless = TRUE;
}

const TbCauseClass tb_cause_cube_edge = {
  .name = "cube-edge",
  .title = N_ ("Cube edges"),
  .sentence = N_ ("Each face is filtered without its neighbours."),
  .remove = remove_cube_edges,
  .measure = tb_experiment_measure_change,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE }, { .search = tb_cure_try_nearest } },
  .exhibit = { .rank = 19,
               .title = N_ ("The edges of the sky"),
               .description = N_ ("Without seamless filtering, the corner of the sky box shows."),
               .sample = "sky",
               .keys = "cube-seamless=false rotate=45 tilt=35 fov=20" },
};
