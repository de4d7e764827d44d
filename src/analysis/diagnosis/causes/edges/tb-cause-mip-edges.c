/* Mip levels that were made with the wrong texels past a texture's edge. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_mip_edges (TbTrialRenderer *renderer, TbScene *scene)
{
  TbScene ideal = tb_scene_get_ideal (scene);
  int n_repeats = (ideal.sampler.wrap[0] == TB_WRAP_REPEAT) + (ideal.sampler.wrap[1] == TB_WRAP_REPEAT);

  if (!tb_experiment_may_read_levels (renderer, scene))
    return;

  if (tb_scene_has_trait (scene, TB_TRAIT_TILES))
    {
      if (scene->recipe.mip_filter != TB_MIP_FILTER_BOX || scene->recipe.mip_coverage)
        scene->recipe.mip_order = TB_MIP_MIP_FIRST;
    }
  else if (tb_mip_filter_is_wide (scene->recipe.mip_filter) && n_repeats != 1)
    scene->recipe.mip_edges =
        n_repeats && !tb_scene_has_rings (scene) ? TB_MIP_EDGES_WRAP : TB_MIP_EDGES_CLAMP;
}

static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES))
    return tb_experiment_measure_change (renderer, scene, without);
  return tb_experiment_measure_relief (renderer, scene, without);
}

static gboolean
cure (const TbCureSearch *search)
{
  return tb_cure_try_keys (search, "mip-edges=clamp") || tb_cure_try_removal (search)
         || tb_cure_try_keys (search, "mip-filter=box");
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  const TbScene *scene = &list->scene;

  if (tb_mip_filter_is_wide (scene->recipe.mip_filter) && scene->recipe.mip_edges == TB_MIP_EDGES_WRAP)
    return NULL;
  return g_strdup (
      tb_scene_has_trait (scene, TB_TRAIT_TILES)
          ? _ ("Each tile made its mip levels without its neighbours.")
          : _ ("The texture repeats, but the filter that made its mip levels stopped at the edges."));
}

const TbCauseClass tb_cause_mip_edges = {
  .name = "mip-edges",
  .title = N_ ("Mip levels wrong at edges"),
  .sentence = N_ ("The filter that made the mip levels wrapped round, and stained each edge "
                  "with the far side."),
  .dup_sentence = dup_sentence,
  .remove = remove_mip_edges,
  .measure = measure,
  .cure = cure,
  .cures = { { .is_main = TRUE },
             { .search = tb_cure_try_removal },
             { "mip-filter=box" },
             { .search = tb_cure_try_no_mips } },
  .exhibit = { .rank = 22,
               .title = N_ ("Stained edges"),
               .description = N_ ("Mip levels made with wrapping carry each tile’s far side into its edge."),
               .sample = "checker",
               .keys = "tile-size=16 overlap=2 mip-filter=lanczos mip-edges=wrap zoom=8 min-lod=1 "
                       "mip-space=linear",
               .card_keys = "zoom=4" },
};
