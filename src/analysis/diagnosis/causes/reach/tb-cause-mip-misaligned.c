/* Tiles that lie off the grid of a smaller level. */
#include "analysis/diagnosis/tb-cause-class.h"
#include "analysis/seams/tb-overlap-table.h"

static void
remove_misalignment (TbTrialRenderer *renderer, TbScene *scene)
{
  int aligned = tb_overlap_get_aligned_level (scene);
  gboolean has_odd_tiles = scene->tile_size >> aligned & 1 && scene->tile_size >> aligned > 1;

  if (tb_scene_has_trait (scene, TB_TRAIT_TILES) && (tb_overlap_is_misaligned (scene) || has_odd_tiles)
      && tb_experiment_may_read_levels (renderer, scene))
    {
      scene->sampler.max_level = MIN (scene->sampler.max_level, aligned);
      scene->sampler.base_level = MIN (scene->sampler.base_level, aligned);
    }
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  const TbScene *scene = &list->scene;

  return g_strdup_printf (_ ("Tiles of %d with an overlap of %d do not line up on level %d."),
                          scene->tile_size, scene->overlap, tb_overlap_get_aligned_level (scene) + 1);
}

const TbCauseClass tb_cause_mip_misaligned = {
  .name = "mip-misaligned",
  .title = N_ ("Tiles off the mip grid"),
  .dup_sentence = dup_sentence,
  .remove = remove_misalignment,
  .measure = tb_experiment_measure_relief,
  .cure = tb_cure_try_padding,
  .cures = { { .is_main = TRUE }, { .search = tb_cure_try_fewer_levels }, { .search = tb_cure_try_no_mips } },
  .exhibit = { .rank = 21,
               .title = N_ ("Tiles that shift"),
               .description = N_ ("An overlap of 3 puts the tiles off the grid of the smaller mip levels."),
               .sample = "zone-plate",
               .keys = "tile-size=16 overlap=3 zoom=8 pan=40,20 min-lod=2 mip-space=linear",
               .card_keys = "zoom=4" },
};
