/* A texture that OpenGL's rules make black. */
#include "analysis/diagnosis/tb-cause-class.h"
#include "layout/tb-incompleteness.h"

static void
meet_es2_rules (TbTrialRenderer *renderer, TbScene *scene)
{
  gboolean is_nearest = tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_NEAREST;

  /* Clamping would take away the copies that were asked for. */
  for (int axis = 0; axis < 2; axis++)
    if (scene->sampler.wrap[axis] != TB_WRAP_CLAMP_TO_EDGE
        && tb_experiment_is_repeated (renderer, scene, axis))
      {
        scene->profile = TB_PROFILE_DESKTOP;
        return;
      }
  scene->sampler.wrap[0] = scene->sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
  scene->sampler.min_filter = is_nearest ? TB_MIN_NEAREST : TB_MIN_LINEAR;
}

static void
remove_incompleteness (TbTrialRenderer *renderer, TbScene *scene)
{
  TbLayout layout;

  tb_trial_renderer_init_layout (renderer, &layout, scene);

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  for (;;)
    switch (tb_texture_check (width, height, scene))
      {
      case TB_COMPLETE:
        return;
      case TB_INCOMPLETE_NO_BASE:
      case TB_INCOMPLETE_BASE_PAST_MAX:
        scene->sampler.base_level = 0;
        break;
      case TB_INCOMPLETE_SHORT_CHAIN:
        scene->sampler.max_level = tb_texture_count_given_levels (width, height, scene) - 1;
        break;
      case TB_INCOMPLETE_ES2_WRAP:
      case TB_INCOMPLETE_ES2_MIPMAP:
        meet_es2_rules (renderer, scene);
        break;
      }
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  return tb_incompleteness_dup_sentence (list);
}

const TbCauseClass tb_cause_incomplete_texture = {
  .name = "incomplete-texture",
  .title = N_ ("Incomplete texture"),
  .dup_sentence = dup_sentence,
  .remove = remove_incompleteness,
  .measure = tb_experiment_measure_change,
  .cure = tb_cure_try_removal,
  .cures = { { "mip-count=all" },
             { .is_main = TRUE },
             { "profile=desktop" },
             { .search = tb_cure_try_no_mips } },
  .exhibit = { .rank = 15,
               .title = N_ ("A black texture"),
               .description = N_ ("The filter may ask for mip levels that the texture was never given."),
               .sample = "bricks",
               .keys = "mip-count=4" },
};
