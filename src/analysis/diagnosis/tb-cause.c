#include "analysis/diagnosis/tb-cause-private.h"
#include "scene/tb-key.h"

typedef struct
{
  const char *name;
  TbRemoveFunc *remove; /* NULL if no setting takes the cause away */
  TbMeasureFunc *measure;
  gboolean stays; /* it hides no later cause, so those are measured with it left in */
} Experiment;

TbErrorStats
tb_experiment_measure_change (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE);

  return tb_error_stats_measure (change, TB_ERRORS_ALL, NULL);
}

TbErrorStats
tb_experiment_measure_relief (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) before = tb_trial_renderer_new_seams (renderer, scene);
  g_autoptr (TbDifference) after = before && before->max_error > TB_SEAM_PIXEL_ERROR
                                       ? tb_trial_renderer_new_seams (renderer, without)
                                       : NULL;

  return tb_error_stats_measure (before, TB_ERRORS_LESS, after);
}

gboolean
tb_experiment_may_read_levels (TbTrialRenderer *renderer, const TbScene *scene)
{
  return tb_trial_renderer_get_deepest_level (renderer, scene) > 0;
}

/* clang-format off */
static const Experiment experiments[TB_N_CAUSES] = {
  [TB_CAUSE_INCOMPLETE_TEXTURE] = { "incomplete-texture",
    tb_experiment_remove_incompleteness, tb_experiment_measure_change },
  [TB_CAUSE_GRID_MISMATCH] = { "grid-mismatch",
    tb_experiment_remove_grid_mismatch, tb_experiment_measure_change },
  [TB_CAUSE_GEOMETRY_GAP] = { "geometry-gap",
    tb_experiment_remove_rounding, tb_experiment_measure_gaps, .stays = TRUE },
  [TB_CAUSE_UV_PRECISION] = { "uv-precision",
    tb_experiment_remove_coarseness, tb_experiment_measure_change },
  [TB_CAUSE_DERIVATIVE_JUMP] = { "derivative-jump",
    tb_experiment_remove_jumps, tb_experiment_measure_change },
  [TB_CAUSE_BLOCK_COMPRESSION] = { "block-compression",
    tb_experiment_remove_blocks, tb_experiment_measure_blocks },
  [TB_CAUSE_BORDER_COLOR] = { "border-color",
    tb_experiment_remove_border, tb_experiment_measure_wrap },
  [TB_CAUSE_OPPOSITE_EDGE] = { "opposite-edge",
    tb_experiment_remove_opposite_edge, tb_experiment_measure_wrap },
  [TB_CAUSE_CUBE_EDGE] = { "cube-edge",
    tb_experiment_remove_cube_edges, tb_experiment_measure_change },
  [TB_CAUSE_CUBE_MISMATCH] = { "cube-mismatch",
    NULL, tb_experiment_measure_cube_mismatch, .stays = TRUE },
  [TB_CAUSE_NOT_TILEABLE] = { "not-tileable",
    tb_experiment_remove_mismatched_edges, tb_experiment_measure_mismatched_edges },
  [TB_CAUSE_MIP_EDGES] = { "mip-edges",
    tb_experiment_remove_mip_edges, tb_experiment_measure_mip_edges },
  [TB_CAUSE_ALPHA_FRINGE] = { "alpha-fringe",
    tb_experiment_remove_fringe, tb_experiment_measure_fringe, .stays = TRUE },
  [TB_CAUSE_ALPHA_THINNING] = { "alpha-thinning",
    tb_experiment_remove_thinning, tb_experiment_measure_thinning, .stays = TRUE },
  [TB_CAUSE_GAMMA_MIPS] = { "gamma-mips",
    tb_experiment_remove_gamma, tb_experiment_measure_gamma, .stays = TRUE },
  [TB_CAUSE_MSAA_EXTRAPOLATION] = { "msaa-extrapolation",
    tb_experiment_remove_extrapolation, tb_experiment_measure_relief },
  [TB_CAUSE_MIP_MISALIGNED] = { "mip-misaligned",
    tb_experiment_remove_misalignment, tb_experiment_measure_relief },
  [TB_CAUSE_MISSING_OVERLAP] = { "missing-overlap",
    tb_experiment_remove_missing_overlap, tb_experiment_measure_missing_overlap },
  [TB_CAUSE_MIP_REACH] = { "mip-reach",
    tb_experiment_remove_levels, tb_experiment_measure_relief },
  [TB_CAUSE_ANISOTROPIC_REACH] = { "anisotropic-reach",
    tb_experiment_remove_anisotropy, tb_experiment_measure_relief },
  [TB_CAUSE_ROUNDING_TIE] = { "rounding-tie",
    tb_experiment_remove_ties, tb_experiment_measure_ties, .stays = TRUE },
  [TB_CAUSE_ATLAS_NEIGHBOR] = { "atlas-neighbor",
    tb_experiment_remove_filtering, tb_experiment_measure_neighbors },
};
/* clang-format on */

const char *
tb_cause_get_name (TbCause cause)
{
  return experiments[cause].name;
}

/* Whatever has to change for one material is then set for all. */
static void
remove_from_materials (TbTrialRenderer *renderer, TbScene *scene, TbRemoveFunc *remove)
{
  const TbAsset *asset = tb_trial_renderer_get_asset (renderer);
  const TbScene given = *scene;

  for (int i = 0; i < asset->n_materials; i++)
    {
      TbScene own = tb_asset_get_scene (asset, i, &given);
      TbScene without = own;

      tb_trial_renderer_choose_material (renderer, i);
      remove (renderer, &without);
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

  if (experiments[cause].remove
      && tb_layout_count_materials (scene, tb_trial_renderer_get_asset (renderer)) > 1)
    remove_from_materials (renderer, &without, experiments[cause].remove);
  else if (experiments[cause].remove)
    experiments[cause].remove (renderer, &without);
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

      if ((is_wanted || !experiments[cause].stays) && !tb_cause_remove (renderer, &without, cause))
        stats_by_cause[cause].is_unmeasured = is_wanted;
      else if (is_wanted && (!experiments[cause].remove || !tb_scene_equal (&with, &without)))
        stats_by_cause[cause] = experiments[cause].measure (renderer, &with, &without);
      if (!experiments[cause].stays)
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

  if (cause < TB_CAUSE_MIP_MISALIGNED)
    return tb_error_stats_is_clean (tb_cause_measure (renderer, scene, cause));

  for (TbCause earlier = 0; earlier < cause; earlier++)
    if (!experiments[earlier].stays)
      tb_cause_remove (renderer, &with, earlier);
  return tb_experiment_measure_reach (renderer, &with).pixels == 0;
}
