#include "analysis/diagnosis/tb-cause-class.h"
#include "scene/tb-key.h"

#define CLASS(constant, name, place) &tb_cause_##name,
#define PLACE(constant, name, place) (place),
static const TbCauseClass *const classes[] = { TB_CAUSES (CLASS) };
static const TbCausePlace places[] = { TB_CAUSES (PLACE) };

const TbCauseClass *
tb_cause_get_class (TbCause cause)
{
  return classes[cause];
}

const TbExhibit *
tb_causes_get_exhibits (void)
{
  static TbExhibit exhibits[TB_N_CAUSES + 1];
  static gsize is_sorted;

  if (g_once_init_enter (&is_sorted))
    {
      for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
        {
          int i = (int) cause;

          for (; i > 0 && exhibits[i - 1].rank > classes[cause]->exhibit.rank; i--)
            exhibits[i] = exhibits[i - 1];
          exhibits[i] = classes[cause]->exhibit;
          exhibits[i].cause = classes[cause]->name;
        }
      g_once_init_leave (&is_sorted, TRUE);
    }
  return exhibits;
}

const char *
tb_cause_get_name (TbCause cause)
{
  return classes[cause]->name;
}

const char *
tb_cause_get_title (TbCause cause)
{
  return _ (classes[cause]->title);
}

char *
tb_cause_dup_sentence (TbCause cause, const TbDrawList *list, const TbScene *cured)
{
  char *sentence = classes[cause]->dup_sentence ? classes[cause]->dup_sentence (list, cured) : NULL;

  return sentence ? sentence : g_strdup (_ (classes[cause]->sentence));
}

/* Whatever has to change for one material is then set for all. */
static void
remove_from_materials (TbTrialRenderer *renderer, TbScene *scene, const TbCauseClass *class)
{
  const TbAsset *asset = tb_trial_renderer_get_asset (renderer);
  const TbScene given = *scene;

  for (int i = 0; i < asset->n_materials; i++)
    {
      TbScene own = tb_asset_get_scene (asset, i, &given);
      TbScene without = own;

      tb_trial_renderer_choose_material (renderer, i);
      class->remove (renderer, &without);
      for (const TbKey *key = tb_keys; key->name; key++)
        if (!(key->flags & TB_KEY_BOTH_AXES) && !tb_key_equal (key, &own, &without))
          tb_key_copy (key, scene, &without);
    }
  tb_trial_renderer_choose_material (renderer, 0);
}

gboolean
tb_cause_remove (TbTrialRenderer *renderer, TbScene *scene, TbCause cause)
{
  TbScene without = *scene;

  if (classes[cause]->remove && tb_layout_count_materials (scene, tb_trial_renderer_get_asset (renderer)) > 1)
    remove_from_materials (renderer, &without, classes[cause]);
  else if (classes[cause]->remove)
    classes[cause]->remove (renderer, &without);
  if (!tb_scene_validate (&without, tb_trial_renderer_get_asset (renderer), NULL))
    return FALSE;

  *scene = without;
  return TRUE;
}

gint64
tb_causes_measure (TbTrialRenderer *renderer, const TbScene *scene, TbCauses causes,
                   TbErrorStats stats_by_cause[TB_N_CAUSES])
{
  TbScene with = *scene;
  gint64 total = 0;

  memset (stats_by_cause, 0, TB_N_CAUSES * sizeof *stats_by_cause);
  for (TbCause cause = 0; causes >> cause && tb_trial_renderer_check (renderer, NULL); cause++)
    {
      gboolean is_wanted = (causes & TB_CAUSE_BIT (cause)) != 0;
      TbScene without = with;

      if ((is_wanted || !classes[cause]->stays) && !tb_cause_remove (renderer, &without, cause))
        stats_by_cause[cause].is_unmeasured = is_wanted;
      else if (is_wanted && (!classes[cause]->remove || !tb_scene_equal (&with, &without)))
        stats_by_cause[cause] = classes[cause]->measure (renderer, &with, &without);
      if (!classes[cause]->stays)
        with = without;
      total += stats_by_cause[cause].total;
    }
  return total;
}

TbErrorStats
tb_cause_measure (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause)
{
  TbErrorStats stats_by_cause[TB_N_CAUSES];

  tb_causes_measure (renderer, scene, TB_CAUSE_BIT (cause), stats_by_cause);
  return stats_by_cause[cause];
}

gboolean
tb_cause_is_cured (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause)
{
  TbScene with = *scene;

  if (places[cause] != TB_SHOWS_PAST_JOINS)
    return tb_error_stats_is_clean (tb_cause_measure (renderer, scene, cause));

  for (TbCause earlier = 0; earlier < cause; earlier++)
    if (!classes[earlier]->stays)
      tb_cause_remove (renderer, &with, earlier);
  return tb_experiment_measure_reach (renderer, &with).pixels == 0;
}
