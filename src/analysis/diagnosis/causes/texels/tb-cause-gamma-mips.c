/* Mip levels that average sRGB codes. They are measured on the ideal too, where no seam can pass for them. */
#include "analysis/diagnosis/tb-cause-class.h"
#include "analysis/diagnosis/tb-data-texture.h"

/* In codes, over the pixels drawn. Any photograph changes a little. */
#define GAMMA_MEAN_CHANGE 4

static TbErrorStats
measure_mean_change (TbTrialRenderer *renderer, const TbScene scenes[2], TbPicture picture)
{
  g_autoptr (TbDifference) change = tb_trial_renderer_new_change (renderer, &scenes[0], &scenes[1], picture);
  gint64 sum = 0;

  for (int error = 0; change && error < 256; error++)
    sum += error * change->histogram[error];

  /* The pixels that change are among those drawn, and quicker to count. */
  if (!change || sum <= GAMMA_MEAN_CHANGE * tb_difference_count_above (change, 0))
    return (TbErrorStats){ 0 };

  gint64 n_drawn = tb_trial_renderer_count_drawn (renderer, &scenes[0]);
  return tb_error_stats_measure (n_drawn > 0 && sum > GAMMA_MEAN_CHANGE * n_drawn ? change : NULL,
                                 TB_ERRORS_ALL, NULL);
}

static void
remove_gamma (TbTrialRenderer *renderer, TbScene *scene)
{
  /* Averaging data as light would tilt a map's normals, and move a field's outlines. */
  if (!tb_scene_mips_in_light (scene) && tb_experiment_may_read_levels (renderer, scene)
      && tb_data_texture_detect (tb_trial_renderer_get_image (renderer)) == TB_DATA_NONE)
    scene->recipe.mip_space = TB_MIP_SPACE_LINEAR;
}

static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene scenes[2] = { *scene, *without };

  /* Averaging in light also lessens a fringe, which is another cause. */
  for (int i = 0; i < 2; i++)
    tb_cause_alpha_fringe.remove (renderer, &scenes[i]);

  TbErrorStats stats = measure_mean_change (renderer, scenes, TB_PICTURE_REFERENCE);
  return stats.pixels > 0 ? measure_mean_change (renderer, scenes, TB_PICTURE_IDEAL) : stats;
}

static gboolean
try_srgb_format (const TbCureSearch *search)
{
  return search->scene->recipe.format == TB_FORMAT_RGBA8
         && tb_cure_try_keys (search, "format=srgb8-alpha8 mip-space=auto");
}

const TbCauseClass tb_cause_gamma_mips = {
  .name = "gamma-mips",
  .title = N_ ("Mip levels too dark"),
  .sentence = N_ ("The mip levels average sRGB codes instead of "
                  "light, so fine detail darkens with distance."),
  .remove = remove_gamma,
  .measure = measure,
  .stays = TRUE,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE }, { .search = try_srgb_format } },
  .exhibit = { .rank = 14,
               .title = N_ ("Detail that darkens"),
               .description =
                   N_ ("The rings give equal light, but those with fine detail turn dark on a mip level."),
               .sample = "weave",
               .keys = "zoom=0.5" },
};
