/* Texture coordinates in half precision. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_coarseness (TbTrialRenderer *renderer, TbScene *scene)
{
  scene->uv_precision = TB_UV_FULL;
}

const TbCauseClass tb_cause_uv_precision = {
  .name = "uv-precision",
  .title = N_ ("Coarse coordinates"),
  .sentence = N_ ("16-bit coordinates are too coarse for this "
                  "texture, so pixels read the wrong texels."),
  .remove = remove_coarseness,
  .measure = tb_experiment_measure_change,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE } },
  .exhibit = { .rank = 17,
               .title = N_ ("Blocks far from the origin"),
               .description =
                   N_ ("16-bit coordinates cannot tell neighbouring texels apart after a few repeats."),
               .sample = "terrain",
               .keys = "uv=8,8,9,9 wrap=repeat uv-precision=half zoom=2" },
};
