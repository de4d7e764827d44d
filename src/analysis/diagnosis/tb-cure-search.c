#include "analysis/diagnosis/tb-cure-search.h"

gboolean
tb_cure_try_keys (const TbCureSearch *search, const char *keys)
{
  TbScene trial = *search->scene;

  return tb_scene_set_all (&trial, keys, NULL) && tb_cure_try_scene (search, trial);
}

gboolean
tb_cure_try_removal (const TbCureSearch *search)
{
  TbScene trial = *search->scene;

  search->remove (search->renderer, &trial, search->cause);
  return tb_cure_try_scene (search, trial);
}

gboolean
tb_cure_try_max_levels (const TbCureSearch *search, TbScene trial, int deepest)
{
  for (trial.sampler.max_level = MIN (deepest, trial.sampler.max_level); trial.sampler.max_level >= 0;
       trial.sampler.max_level--)
    {
      trial.sampler.base_level = MIN (trial.sampler.base_level, trial.sampler.max_level);
      if (tb_cure_try_scene (search, trial))
        return TRUE;
    }
  return FALSE;
}

#define NEAREST "mag-filter=nearest min-filter=nearest anisotropy=1"

/* In an atlas, nearest filters may bring out a tie, which a hair of inset breaks. */
gboolean
tb_cure_try_nearest (const TbCureSearch *search)
{
  return tb_cure_try_keys (search, NEAREST)
         || (tb_scene_has_trait (search->scene, TB_TRAIT_CELLS)
             && tb_cure_try_keys (search, NEAREST " inset=0.05"));
}

gboolean
tb_cure_try_no_mips (const TbCureSearch *search)
{
  gboolean is_nearest = tb_min_filter_get_filter (search->scene->sampler.min_filter) == TB_FILTER_NEAREST;

  return tb_cure_try_keys (search, is_nearest ? "min-filter=nearest" : "min-filter=linear");
}

gboolean
tb_cure_try_fewer_levels (const TbCureSearch *search)
{
  const TbImage *image = tb_trial_renderer_get_image (search->renderer);
  int last = tb_texture_count_levels (image->width, image->height) - 1;

  return tb_cure_try_max_levels (
      search, *search->scene,
      MIN (tb_trial_renderer_get_deepest_level (search->renderer, search->scene), last) - 1);
}
