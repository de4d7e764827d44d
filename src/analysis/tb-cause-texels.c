/* The causes that lie in the texture itself. Those that show all over it are measured on the ideal, where no
 * seam can pass for one of them. */
#include <math.h>

#include "analysis/tb-cause-private.h"

/* In codes, over the pixels drawn. Any photograph changes a little. */
#define GAMMA_MEAN_CHANGE 4

/* Level 0 must cover this many times as much, and this many pixels at least. */
#define THINNING_RATIO 3
#define THINNING_MIN_PIXELS 8

static void
meet_es2_rules (TbLab *lab, TbScene *scene)
{
  gboolean is_nearest = tb_min_filter_get_filter (scene->min_filter) == TB_FILTER_NEAREST;

  /* Clamping would take away the copies that were asked for. */
  for (int axis = 0; axis < 2; axis++)
    if (scene->wrap[axis] != TB_WRAP_CLAMP_TO_EDGE && tb_experiment_is_repeated (lab, scene, axis))
      {
        scene->profile = TB_PROFILE_DESKTOP;
        return;
      }
  scene->wrap[0] = scene->wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
  scene->min_filter = is_nearest ? TB_MIN_NEAREST : TB_MIN_LINEAR;
}

void
tb_experiment_remove_incompleteness (TbLab *lab, TbScene *scene)
{
  TbLayout layout;

  tb_layout_init (&layout, scene, tb_lab_get_image (lab));

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  for (;;)
    switch (tb_texture_check (width, height, scene))
      {
      case TB_COMPLETE:
        return;
      case TB_INCOMPLETE_NO_BASE:
      case TB_INCOMPLETE_BASE_PAST_MAX:
        scene->base_level = 0;
        break;
      case TB_INCOMPLETE_SHORT_CHAIN:
        scene->max_level = tb_texture_count_given_levels (width, height, scene) - 1;
        break;
      case TB_INCOMPLETE_ES2_WRAP:
      case TB_INCOMPLETE_ES2_MIPMAP:
        meet_es2_rules (lab, scene);
        break;
      }
}

void
tb_experiment_remove_thinning (TbLab *lab, TbScene *scene)
{
  if (scene->blend == TB_BLEND_CUTOUT && tb_experiment_has_alpha (lab, scene)
      && tb_experiment_may_read_levels (lab, scene))
    scene->base_level = scene->max_level = 0;
}

TbHarm
tb_experiment_measure_thinning (TbLab *lab, const TbScene *scene, const TbScene *without)
{
  TbScene scenes[2] = { *scene, *without };
  gint64 covered[2] = { 0 };
  TbHarm harm = { 0 };

  /* On a clear background, a cutout's alpha is its coverage. */
  for (int i = 0; i < 2; i++)
    {
      scenes[i].background_checker = FALSE;
      scenes[i].background = 0;
    }

  g_autoptr (TbDifference) change = tb_lab_new_change (lab, &scenes[0], &scenes[1], TB_PICTURE_IDEAL);
  for (int y = 0; change && y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      {
        int now = tb_rgba_channel (tb_image_get_row (change->frames[0], y)[x], 3);
        int sharp = tb_rgba_channel (tb_image_get_row (change->frames[1], y)[x], 3);

        covered[0] += now;
        covered[1] += sharp;
        tb_harm_add (&harm, change->frames[0], x, y, sharp - now);
      }
  return harm.pixels >= THINNING_MIN_PIXELS && covered[0] * THINNING_RATIO < covered[1] ? harm
                                                                                        : (TbHarm){ 0 };
}

void
tb_experiment_remove_gamma (TbLab *lab, TbScene *scene)
{
  if (!tb_scene_mips_in_light (scene) && tb_experiment_may_read_levels (lab, scene))
    scene->mip_space = TB_MIP_SPACE_LINEAR;
}

static gint64
count_drawn (TbLab *lab, const TbScene *scene)
{
  g_autofree float *lambdas = tb_lab_dup_lambdas (lab, scene);
  gint64 count = 0;

  for (gssize i = 0; lambdas && i < (gssize) scene->size[0] * scene->size[1]; i++)
    count += !isnan (lambdas[i]);
  return count;
}

static TbHarm
measure_mean_change (TbLab *lab, const TbScene scenes[2], TbPicture picture)
{
  g_autoptr (TbDifference) change = tb_lab_new_change (lab, &scenes[0], &scenes[1], picture);
  gint64 sum = 0;

  for (int error = 0; change && error < 256; error++)
    sum += error * change->histogram[error];

  /* The pixels that change are among those drawn, and quicker to count. */
  if (!change || sum <= GAMMA_MEAN_CHANGE * tb_difference_count_above (change, 0))
    return (TbHarm){ 0 };

  gint64 n_drawn = count_drawn (lab, &scenes[0]);
  return tb_harm_measure (n_drawn > 0 && sum > GAMMA_MEAN_CHANGE * n_drawn ? change : NULL, TB_HARM_ALL,
                          NULL);
}

TbHarm
tb_experiment_measure_gamma (TbLab *lab, const TbScene *scene, const TbScene *without)
{
  TbScene scenes[2] = { *scene, *without };

  /* Averaging in light also lessens a fringe, which is another cause. */
  for (int i = 0; i < 2; i++)
    tb_experiment_remove_fringe (lab, &scenes[i]);

  TbHarm harm = measure_mean_change (lab, scenes, TB_PICTURE_REFERENCE);
  return harm.pixels > 0 ? measure_mean_change (lab, scenes, TB_PICTURE_IDEAL) : harm;
}
