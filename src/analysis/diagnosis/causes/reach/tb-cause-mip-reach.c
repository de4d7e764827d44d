/* Mip levels whose texels span more than a gutter or an overlap. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_levels (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_PIECES) && tb_experiment_may_read_levels (renderer, scene))
    scene->sampler.base_level = scene->sampler.max_level = 0;
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  const TbScene *scene = &list->scene;

  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES))
    return NULL;
  if (scene->tile_border)
    return g_strdup (_ ("This view needs more than the tiles’ levels and borders hold."));
  return g_strdup_printf (_ ("An overlap of %d is too little for the mip levels that this view reads."),
                          scene->overlap);
}

const TbCauseClass tb_cause_mip_reach = {
  .name = "mip-reach",
  .title = N_ ("Mip levels reach too far"),
  .sentence = N_ ("The mip levels that this view reads have "
                  "averaged neighbouring cells together."),
  .dup_sentence = dup_sentence,
  .remove = remove_levels,
  .measure = tb_experiment_measure_relief,
  .cure = tb_cure_try_padding,
  .cures = { { .search = tb_cure_try_larger_tiles },
             { .is_main = TRUE },
             { .search = tb_cure_try_fewer_levels },
             { .search = tb_cure_try_inset },
             { .search = tb_cure_try_no_mips } },
  .exhibit = { .rank = 5,
               .title = N_ ("Lines in the distance"),
               .description = N_ ("A gutter that is enough close up runs out on the smaller mip levels."),
               .sample = "meadow",
               .keys = "cell=32x32 margin=2 spacing=4 zoom=0.7 tilt=50" },
};
