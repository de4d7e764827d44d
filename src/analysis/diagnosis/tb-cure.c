#include "analysis/diagnosis/tb-cure.h"

#include "analysis/diagnosis/tb-cause-class.h"

/* Cures that undo each other would go on for ever. */
#define MAX_ROUNDS 4

static gboolean
is_complete (TbTrialRenderer *renderer, const TbScene *scene)
{
  TbScene complete = *scene;

  tb_cause_remove (renderer, &complete, TB_CAUSE_INCOMPLETE_TEXTURE);
  return tb_scene_equal (&complete, scene);
}

static gboolean
has_refused (const TbCureSearch *search, const TbScene *trial)
{
  TbErrorStats stats_by_cause[TB_N_CAUSES];

  return tb_causes_measure (search->renderer, trial, search->refused, stats_by_cause) > 0;
}

static gboolean
try_scene (const TbCureSearch *search, TbScene trial)
{
  if (!tb_scene_validate (&trial, tb_trial_renderer_get_asset (search->renderer), NULL))
    return FALSE;

  /* A black texture has no seams, and is no cure. */
  if (is_complete (search->renderer, search->scene))
    tb_cause_remove (search->renderer, &trial, TB_CAUSE_INCOMPLETE_TEXTURE);
  if (search->filter && !search->filter->allows (search->scene, &trial, search->filter->data))
    return FALSE;
  if (tb_scene_equal (&trial, search->scene) || !tb_cause_is_cured (search->renderer, &trial, search->cause)
      || has_refused (search, &trial) || !tb_trial_renderer_check (search->renderer, NULL))
    return FALSE;

  *search->scene = trial;
  return TRUE;
}

static TbCureSearch
make_search (TbTrialRenderer *renderer, TbScene *scene, TbCause cause, TbCauses refused)
{
  return (TbCureSearch){ renderer, cause, scene, refused, try_scene, tb_cause_remove, tb_cause_is_cured };
}

static gboolean
try_candidate (const TbCureSearch *search, const TbCure *candidate)
{
  return candidate->keys ? tb_cure_try_keys (search, candidate->keys)
                         : candidate->search && candidate->search (search);
}

gboolean
tb_cure_find (TbTrialRenderer *renderer, TbScene *scene, TbCause cause, const TbCureFilter *filter)
{
  const TbCauseClass *class = tb_cause_get_class (cause);
  TbScene cured = *scene;
  TbCureSearch search = make_search (renderer, &cured, cause, 0);
  gboolean is_found = class->cure && class->cure (&search);

  if (is_found && filter && !filter->allows (scene, &cured, filter->data))
    {
      cured = *scene;
      search.filter = filter;
      is_found = class->cure (&search);
      for (int i = 0; !is_found && i < TB_MAX_CURES; i++)
        is_found = try_candidate (&search, &class->cures[i]);
    }
  *scene = cured;
  return is_found;
}

static gboolean
is_listed (const TbScene *cure, const TbScene *cures, int count)
{
  for (int i = 0; i < count; i++)
    if (tb_scene_equal (cure, &cures[i]))
      return TRUE;
  return FALSE;
}

int
tb_cure_list (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause, const TbScene *found,
              TbCauses known, TbScene cures[TB_MAX_CURES])
{
  const TbCure *candidates = tb_cause_get_class (cause)->cures;
  int count = 0;

  for (const TbCure *candidate = candidates; candidate < candidates + TB_MAX_CURES; candidate++)
    {
      TbScene cure = candidate->is_main ? *found : *scene;
      TbCureSearch search = make_search (renderer, &cure, cause, TB_SEAM_CAUSES & ~known);

      try_candidate (&search, candidate);
      if (!tb_scene_equal (&cure, scene) && !is_listed (&cure, cures, count))
        cures[count++] = cure;
    }
  return count;
}

gboolean
tb_cure_find_all (TbTrialRenderer *renderer, TbScene *scene, TbCauses causes, const TbCureFilter *filter)
{
  for (int round = 0; round < MAX_ROUNDS; round++)
    {
      gboolean is_clean = TRUE;
      gboolean has_changed = FALSE;

      for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
        if (causes & TB_CAUSE_BIT (cause)
            && !tb_error_stats_is_clean (tb_cause_measure (renderer, scene, cause)))
          {
            is_clean = FALSE;
            has_changed |= tb_cure_find (renderer, scene, cause, filter);
          }
      if (!has_changed)
        return is_clean;
    }
  return FALSE;
}
