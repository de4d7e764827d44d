/* Multisampling that shades a pixel from outside its quad. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_extrapolation (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->msaa != TB_MSAA_OFF)
    scene->centroid = TRUE;
}

const TbCauseClass tb_cause_msaa_extrapolation = {
  .name = "msaa-extrapolation",
  .title = N_ ("Multisampling reads outside"),
  .sentence = N_ ("A pixel that a quad only partly covers is shaded at its centre, "
                  "which lies outside the quad."),
  .remove = remove_extrapolation,
  .measure = tb_experiment_measure_relief,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE },
             { .search = tb_cure_try_gutter },
             { .search = tb_cure_try_inset },
             { "msaa=1" } },
  .exhibit = { .rank = 11,
               .title = N_ ("Lines with MSAA"),
               .description = N_ ("Pixels that two tiles share are shaded from outside one of them."),
               .sample = "meadow",
               .keys = "cell=34x34 margin=1 spacing=2 mag-filter=nearest min-filter=nearest msaa=4 zoom=2 "
                       "pan=0.15,0.15" },
};
