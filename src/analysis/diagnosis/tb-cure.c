#include <math.h>

#include "analysis/diagnosis/tb-cure-private.h"

/* A block of 4×4 texels reaches no further than this past a cell. */
#define BLOCK_GUTTER 3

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

gboolean
tb_cure_try_scene (const TbCureSearch *search, TbScene trial)
{
  if (!tb_scene_validate (&trial, tb_trial_renderer_get_asset (search->renderer), NULL))
    return FALSE;

  /* A black texture has no seams, and is no cure. */
  if (is_complete (search->renderer, search->scene))
    tb_cause_remove (search->renderer, &trial, TB_CAUSE_INCOMPLETE_TEXTURE);
  if (tb_scene_equal (&trial, search->scene) || !tb_cause_is_cured (search->renderer, &trial, search->cause)
      || has_refused (search, &trial) || !tb_trial_renderer_check (search->renderer, NULL))
    return FALSE;

  *search->scene = trial;
  return TRUE;
}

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

  tb_cause_remove (search->renderer, &trial, search->cause);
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

/* Snapping the camera helps for good only if it puts every join between two pixels. */
static gboolean
cure_tie (const TbCureSearch *search)
{
  const TbScene *scene = search->scene;
  gboolean is_whole = !scene->zoom_fit && scene->zoom == floor (scene->zoom) && scene->tilt == 0
                      && scene->rotate == 0 && scene->snap == TB_SNAP_OFF;

  return (is_whole && tb_cure_try_keys (search, "snap=camera")) || tb_cure_try_padding (search);
}

static gboolean
cure_blocks (const TbCureSearch *search)
{
  TbScene trial = *search->scene;

  if (!tb_scene_has_trait (&trial, TB_TRAIT_CELLS))
    return tb_cure_try_removal (search);

  trial.gutter_fill = TB_GUTTER_EXTRUDE;
  for (trial.gutter = MAX (trial.gutter, 1); trial.gutter <= MAX (search->scene->gutter, BLOCK_GUTTER);
       trial.gutter++)
    if (tb_cure_try_scene (search, trial))
      return TRUE;
  return tb_cure_try_removal (search);
}

static gboolean
cure_border (const TbCureSearch *search)
{
  TbScene clamped = *search->scene;

  for (int axis = 0; axis < 2; axis++)
    if (tb_wrap_reads_border (clamped.sampler.wrap[axis]))
      clamped.sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;

  /* A grid repeats instead, where clamping would only trade one line for another. */
  return (tb_scene_has_trait (&clamped, TB_TRAIT_REPEATS)
          && tb_cause_is_cured (search->renderer, &clamped, TB_CAUSE_MISSING_OVERLAP)
          && tb_cure_try_scene (search, clamped))
         || tb_cure_try_removal (search);
}

static gboolean
cure_thinning (const TbCureSearch *search)
{
  TbScene trial = *search->scene;
  const TbImage *image = tb_trial_renderer_get_image (search->renderer);

  trial.recipe.mip_coverage = TRUE;
  return tb_cure_try_scene (search, trial)
         || tb_cure_try_max_levels (search, trial, tb_texture_count_levels (image->width, image->height) - 2);
}

gboolean
tb_cure_find (TbTrialRenderer *renderer, TbScene *scene, TbCause cause)
{
  const TbCureSearch *search = &(TbCureSearch){ renderer, cause, scene };

  switch (cause)
    {
    case TB_CAUSE_INCOMPLETE_TEXTURE:
    case TB_CAUSE_GRID_MISMATCH:
    case TB_CAUSE_UV_PRECISION:
    case TB_CAUSE_DERIVATIVE_JUMP:
    case TB_CAUSE_CUBE_EDGE:
    case TB_CAUSE_OPPOSITE_EDGE:
    case TB_CAUSE_NOT_TILEABLE:
    case TB_CAUSE_ALPHA_FRINGE:
    case TB_CAUSE_GAMMA_MIPS:
    case TB_CAUSE_MSAA_EXTRAPOLATION:
      return tb_cure_try_removal (search);
    case TB_CAUSE_CUBE_MISMATCH:
      return FALSE;
    case TB_CAUSE_GEOMETRY_GAP:
      return tb_cure_try_keys (search, "snap=floor-ceil");
    case TB_CAUSE_BLOCK_COMPRESSION:
      return cure_blocks (search);
    case TB_CAUSE_ROUNDING_TIE:
      return cure_tie (search);
    case TB_CAUSE_BORDER_COLOR:
      return cure_border (search);
    case TB_CAUSE_MIP_EDGES:
      return tb_cure_try_keys (search, "mip-edges=clamp") || tb_cure_try_removal (search)
             || tb_cure_try_keys (search, "mip-filter=box");
    case TB_CAUSE_ALPHA_THINNING:
      return cure_thinning (search);
    case TB_CAUSE_MIP_MISALIGNED:
    case TB_CAUSE_MISSING_OVERLAP:
    case TB_CAUSE_MIP_REACH:
    case TB_CAUSE_ANISOTROPIC_REACH:
    case TB_CAUSE_ATLAS_NEIGHBOR:
      return tb_cure_try_padding (search);
    }
  g_assert_not_reached ();
}

gboolean
tb_cure_find_all (TbTrialRenderer *renderer, TbScene *scene, TbCauses causes)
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
            has_changed |= tb_cure_find (renderer, scene, cause);
          }
      if (!has_changed)
        return is_clean;
    }
  return FALSE;
}
