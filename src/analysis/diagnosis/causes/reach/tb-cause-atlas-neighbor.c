/* A linear filter that reads what lies next to a cell. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_filtering (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_REGIONS))
    *scene = tb_experiment_get_unfiltered (scene);
}

/* Foreign colour in pixels that the filter changes. */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);
  g_autoptr (TbDifference) filtered =
      seams && seams->max_error > TB_SEAM_PIXEL_ERROR
          ? tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE)
          : NULL;

  return tb_error_stats_measure (seams, TB_ERRORS_WHERE, filtered);
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  if (list->scene.gutter == 0)
    return NULL;
  return g_strdup (_ (
      "Linear filtering blends each cell’s edge with its gutter, which holds other colours than that edge."));
}

const TbCauseClass tb_cause_atlas_neighbor = {
  .name = "atlas-neighbor",
  .title = N_ ("Neighbouring cells bleed"),
  .sentence = N_ ("Linear filtering blends each cell’s edge with whatever lies next to it "
                  "in the sheet."),
  .dup_sentence = dup_sentence,
  .remove = remove_filtering,
  .measure = measure,
  .cure = tb_cure_try_padding,
  .cures = { { .is_main = TRUE }, { .search = tb_cure_try_nearest }, { .search = tb_cure_try_inset } },
  .exhibit = { .rank = 3,
               .title = N_ ("Lines between tiles"),
               .description = N_ ("Each tile is edged with the colours of its neighbours in the sheet."),
               .sample = "tile-set",
               .keys = "cell=auto zoom=14",
               .card_keys = "zoom=8" },
};
