/* A shader's fract(), whose jump the sampler takes for a derivative. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_jumps (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->shader_wrap == TB_SHADER_WRAP_FRACT)
    scene->shader_wrap = TB_SHADER_WRAP_FRACT_GRAD;
}

static gboolean
try_sampler_repeat (const TbCureSearch *search)
{
  return tb_scene_has_trait (search->scene, TB_TRAIT_FREE_UV)
         && tb_cure_try_keys (search, "wrap=repeat shader-wrap=off");
}

const TbCauseClass tb_cause_derivative_jump = {
  .name = "derivative-jump",
  .title = N_ ("Jump in the derivatives"),
  .sentence = N_ ("Where fract() jumps from 1 to 0, the sampler takes it for a great "
                  "distance and reads a tiny mip level."),
  .remove = remove_jumps,
  .measure = tb_experiment_measure_change,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE }, { .search = try_sampler_repeat }, { .search = tb_cure_try_no_mips } },
  .exhibit = { .rank = 12,
               .title = N_ ("Lines where a shader repeats"),
               .description =
                   N_ ("Where fract() wraps round, a line takes the colour of the smallest mip level."),
               .sample = "bricks",
               .keys = "uv=0,0,4,4 wrap=repeat shader-wrap=fract zoom=1 size=162x146",
               .card_keys = "size=210x158" },
};
