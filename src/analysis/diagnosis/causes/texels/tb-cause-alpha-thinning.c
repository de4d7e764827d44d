/* A cutout that loses its coverage on the smaller levels. It is measured on the ideal, where no seam can pass
 * for it. */
#include "analysis/diagnosis/tb-cause-class.h"

/* What a cutout must lose of level 0's coverage: a third, less what counting in pixels may miss. */
#define THINNING_SHARE 0.32
#define THINNING_MIN_PIXELS 8

/* Levels that keep their coverage texel for texel still lose up to half of it between texels, as a filter
 * blends them. */
#define THINNING_SHARE_IF_KEPT 0.5

/* Adds each scene's coverage, in codes, as seen `offset` pixels away. The error is what the first lacks. */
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

static void
remove_thinning (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->blend == TB_BLEND_CUTOUT && tb_experiment_has_alpha (renderer, scene)
      && tb_experiment_may_read_levels (renderer, scene))
    scene->sampler.base_level = scene->sampler.max_level = 0;
}

/* One small frame of level 0 may hit or miss every line of a fence, and at a zoom of a half its filter thins
 * as level 1 does. So coverage is summed over frames that put the pixels at other places among the texels. */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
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

static gboolean
cure_thinning (const TbCureSearch *search)
{
  TbScene trial = *search->scene;
  const TbImage *image = tb_trial_renderer_get_image (search->renderer);

  trial.recipe.mip_coverage = TRUE;
  return tb_cure_try_scene (search, trial)
         || tb_cure_try_max_levels (search, trial, tb_texture_count_levels (image->width, image->height) - 2);
}

static gboolean
try_lower_cutoff (const TbCureSearch *search)
{
  TbScene trial = *search->scene;

  trial.cutoff /= 2;
  return tb_cure_try_scene (search, trial);
}

const TbCauseClass tb_cause_alpha_thinning = {
  .name = "alpha-thinning",
  .title = N_ ("Cutout thins away"),
  .sentence = N_ ("Mip levels average thin shapes to less than "
                  "the cutoff, so much of them vanishes."),
  .remove = remove_thinning,
  .measure = measure,
  .stays = TRUE,
  .cure = cure_thinning,
  .cures = { { .is_main = TRUE },
             { .search = try_lower_cutoff },
             { "blend=straight" },
             { .search = tb_cure_try_fewer_levels },
             { .search = tb_cure_try_no_mips } },
  .exhibit = { .rank = 13,
               .title = N_ ("Leaves that vanish"),
               .description = N_ ("A cutout plant loses its leaves as it gets further away."),
               .sample = "leaves",
               .keys = "uv=0,0,12,8 wrap=repeat blend=cutout alpha=spread zoom=0.2 tilt=45 pan=256,256 "
                       "background=#ffffff",
               .card_keys = "zoom=0.3 tilt=40" },
};
