/* The causes that lie in the texture itself. Those that show all over it are measured on the ideal, where no
 * seam can pass for one of them. */
#include "analysis/diagnosis/tb-cause-private.h"
#include "analysis/diagnosis/tb-normal-map.h"

/* In codes, over the pixels drawn. Any photograph changes a little. */
#define GAMMA_MEAN_CHANGE 4

/* What a cutout must lose of level 0's coverage: a third, less what counting in pixels may miss. */
#define THINNING_SHARE 0.32
#define THINNING_MIN_PIXELS 8

/* Levels that keep their coverage texel for texel still lose up to half of it between texels, as a filter
 * blends them. */
#define THINNING_SHARE_IF_KEPT 0.5

static void
meet_es2_rules (TbTrialRenderer *renderer, TbScene *scene)
{
  gboolean is_nearest = tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_NEAREST;

  /* Clamping would take away the copies that were asked for. */
  for (int axis = 0; axis < 2; axis++)
    if (scene->sampler.wrap[axis] != TB_WRAP_CLAMP_TO_EDGE
        && tb_experiment_is_repeated (renderer, scene, axis))
      {
        scene->profile = TB_PROFILE_DESKTOP;
        return;
      }
  scene->sampler.wrap[0] = scene->sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
  scene->sampler.min_filter = is_nearest ? TB_MIN_NEAREST : TB_MIN_LINEAR;
}

void
tb_experiment_remove_incompleteness (TbTrialRenderer *renderer, TbScene *scene)
{
  TbLayout layout;

  tb_trial_renderer_init_layout (renderer, &layout, scene);

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  for (;;)
    switch (tb_texture_check (width, height, scene))
      {
      case TB_COMPLETE:
        return;
      case TB_INCOMPLETE_NO_BASE:
      case TB_INCOMPLETE_BASE_PAST_MAX:
        scene->sampler.base_level = 0;
        break;
      case TB_INCOMPLETE_SHORT_CHAIN:
        scene->sampler.max_level = tb_texture_count_given_levels (width, height, scene) - 1;
        break;
      case TB_INCOMPLETE_ES2_WRAP:
      case TB_INCOMPLETE_ES2_MIPMAP:
        meet_es2_rules (renderer, scene);
        break;
      }
}

void
tb_experiment_remove_thinning (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->blend == TB_BLEND_CUTOUT && tb_experiment_has_alpha (renderer, scene)
      && tb_experiment_may_read_levels (renderer, scene))
    scene->sampler.base_level = scene->sampler.max_level = 0;
}

/* Adds each scene's coverage, in codes, as seen `offset` pixels away. The harm is what the first lacks. */
static TbErrorStats
add_coverage (TbTrialRenderer *renderer, const TbScene *const scenes[2], TbPoint offset, double covered[2])
{
  TbScene moved[2] = { *scenes[0], *scenes[1] };
  TbErrorStats stats = { 0 };
  TbLayout layout;
  TbCamera camera;

  tb_trial_renderer_init_layout (renderer, &layout, scenes[0]);
  tb_camera_init (&camera, &layout);

  /* On a clear background, a cutout's alpha is its coverage. */
  for (int i = 0; i < 2; i++)
    {
      moved[i].background_checker = FALSE;
      moved[i].background = 0;
      moved[i].pan[0] += offset.x / camera.zoom;
      moved[i].pan[1] += offset.y / camera.zoom;
    }

  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, &moved[0], &moved[1], TB_PICTURE_IDEAL);
  for (int y = 0; change && y < moved[0].size[1]; y++)
    for (int x = 0; x < moved[0].size[0]; x++)
      {
        int now = tb_rgba_channel (tb_image_get_row (change->frames[0], y)[x], 3);
        int sharp = tb_rgba_channel (tb_image_get_row (change->frames[1], y)[x], 3);

        covered[0] += now;
        covered[1] += sharp;
        tb_error_stats_add (&stats, change->frames[0], x, y, sharp - now);
      }
  return stats;
}

/* One small frame of level 0 may hit or miss every line of a fence, and at a zoom of a half its filter thins
 * as level 1 does. So coverage is summed over frames that put the pixels at other places among the texels. */
TbErrorStats
tb_experiment_measure_thinning (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  static const TbPoint offsets[] = {
    { 0.125, 0.375 }, { 0.375, -0.125 }, { -0.125, -0.375 }, { -0.375, 0.125 }
  };
  double covered[2] = { 0 };
  TbErrorStats stats = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (offsets); i++)
    {
      TbErrorStats seen = add_coverage (renderer, (const TbScene *[]){ scene, without }, offsets[i], covered);

      stats = seen.total > stats.total ? seen : stats;
    }

  double share = scene->recipe.mip_coverage ? THINNING_SHARE_IF_KEPT : THINNING_SHARE;
  double lost = covered[1] - covered[0];
  return lost >= 255.0 * THINNING_MIN_PIXELS * G_N_ELEMENTS (offsets) && lost >= share * covered[1]
             ? stats
             : (TbErrorStats){ 0 };
}

void
tb_experiment_remove_gamma (TbTrialRenderer *renderer, TbScene *scene)
{
  /* A normal map's codes are the data, and averaging them as light would tilt the normals. */
  if (!tb_scene_mips_in_light (scene) && tb_experiment_may_read_levels (renderer, scene)
      && !tb_normal_map_detect (tb_trial_renderer_get_image (renderer)))
    scene->recipe.mip_space = TB_MIP_SPACE_LINEAR;
}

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

TbErrorStats
tb_experiment_measure_gamma (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene scenes[2] = { *scene, *without };

  /* Averaging in light also lessens a fringe, which is another cause. */
  for (int i = 0; i < 2; i++)
    tb_experiment_remove_fringe (renderer, &scenes[i]);

  TbErrorStats stats = measure_mean_change (renderer, scenes, TB_PICTURE_REFERENCE);
  return stats.pixels > 0 ? measure_mean_change (renderer, scenes, TB_PICTURE_IDEAL) : stats;
}
