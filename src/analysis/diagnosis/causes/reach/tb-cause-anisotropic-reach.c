/* An anisotropic filter's probes that land past a join. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_anisotropy (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_PIECES))
    scene->sampler.anisotropy = 1;
}

const TbCauseClass tb_cause_anisotropic_reach = {
  .name = "anisotropic-reach",
  .title = N_ ("Anisotropy reaches too far"),
  .sentence = N_ ("Anisotropic filtering takes samples along the slope, and some land "
                  "past a join."),
  .remove = remove_anisotropy,
  .measure = tb_experiment_measure_relief,
  .cure = tb_cure_try_padding,
  .cures = { { .search = tb_cure_try_larger_tiles },
             { .is_main = TRUE },
             { .search = tb_cure_try_inset },
             { "anisotropy=1" } },
  .exhibit = { .rank = 16,
               .title = N_ ("Lines across a floor"),
               .description = N_ ("Samples along the slope reach over the gutter into the next cell."),
               .sample = "meadow",
               .keys = "cell=32x32 margin=2 spacing=4 anisotropy=16 max-level=0 zoom=0.7 tilt=72" },
};
