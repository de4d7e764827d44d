/* A nearest filter that rounds to a texel outside the cell. */
#include <math.h>

#include "analysis/diagnosis/tb-cause-class.h"

/* A linear filter mixes both sides, and has no tie to break. */
static void
remove_ties (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_REGIONS) && tb_experiment_has_nearest (scene))
    {
      scene->sampler.mag_filter = TB_FILTER_LINEAR;
      scene->sampler.min_filter = TB_MIN_LINEAR;
    }
}

/* Foreign colour in pixels that no filter had a part in. */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene unfiltered = tb_experiment_get_unfiltered (scene);
  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);

  if (!seams || seams->max_error <= TB_SEAM_PIXEL_ERROR)
    return (TbErrorStats){ 0 };

  g_autoptr (TbDifference) ties = tb_trial_renderer_new_seams (renderer, &unfiltered);
  g_autoptr (TbDifference) filtered =
      tb_trial_renderer_new_change (renderer, scene, &unfiltered, TB_PICTURE_REFERENCE);
  return tb_error_stats_measure (ties, TB_ERRORS_UNLESS, filtered);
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

const TbCauseClass tb_cause_rounding_tie = {
  .name = "rounding-tie",
  .title = N_ ("Rounding tie"),
  .sentence = N_ ("A join falls almost exactly on pixel centres, and rounding gives those "
                  "pixels a texel from outside the cell."),
  .remove = remove_ties,
  .measure = measure,
  .stays = TRUE,
  .cure = cure_tie,
  .cures = { { .is_main = TRUE }, { .search = tb_cure_try_gutter }, { .search = tb_cure_try_inset } },
  .exhibit = { .rank = 1,
               .title = N_ ("Lines for one frame"),
               .description =
                   N_ ("At one camera position, a row from outside the cell flashes between the tiles."),
               .sample = "meadow",
               .keys = "cell=34x34 margin=1 spacing=2 mag-filter=nearest min-filter=nearest zoom=2 "
                       "pan=-0.2505,-0.2495 size=160x146",
               .card_keys = "size=208x158" },
};
