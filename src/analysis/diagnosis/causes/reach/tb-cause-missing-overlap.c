/* Quads that share no texels, so that no filter can blend across their joins. */
#include "analysis/diagnosis/tb-cause-class.h"

/* Without overlap or borders, any filter reaches too far for a split, and there is nothing to tell apart. */
static gboolean
is_bare_split (const TbScene *scene)
{
  return tb_scene_has_trait (scene, TB_TRAIT_TILES) && scene->overlap == 0 && !scene->tile_border;
}

static void
remove_missing_overlap (TbTrialRenderer *renderer, TbScene *scene)
{
  if (is_bare_split (scene))
    {
      /* One tile, which is the whole image. */
      tb_scene_set_implying (scene, "uv=0,0,1,1 corners=auto", NULL);
      return;
    }
  tb_experiment_join_copies (scene);
}

static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  return tb_experiment_measure_reach (renderer, scene);
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  if (tb_scene_has_trait (&list->scene, TB_TRAIT_TILES))
    return NULL;
  return g_strdup (_ ("Each quad stops at its own edge, and does not blend into the next."));
}

const TbCauseClass tb_cause_missing_overlap = {
  .name = "missing-overlap",
  .title = N_ ("No overlap"),
  .sentence = N_ ("The tiles share no texels, so the filter cannot "
                  "blend across a join."),
  .dup_sentence = dup_sentence,
  .remove = remove_missing_overlap,
  .measure = measure,
  .cure = tb_cure_try_padding,
  .cures = { { .search = tb_cure_try_larger_tiles }, { .is_main = TRUE }, { .search = tb_cure_try_nearest } },
  .exhibit = { .rank = 7,
               .title = N_ ("Steps between tiles"),
               .description =
                   N_ ("A magnified map is smooth everywhere but along the cuts between its tiles."),
               .sample = "terrain",
               .keys = "tile-size=8 zoom=16" },
};
