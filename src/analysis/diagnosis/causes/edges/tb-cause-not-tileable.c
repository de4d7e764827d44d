/* An image that repeats, though its opposite edges differ. */
#include <math.h>

#include "analysis/diagnosis/tb-cause-class.h"
#include "sampler/tb-raster.h"

#define NOTHING G_MININT

static gboolean
joins_unlike_edges (TbTrialRenderer *renderer, const TbScene *scene, int axis)
{
  return (scene->shader_wrap != TB_SHADER_WRAP_OFF
          || tb_scene_get_ideal (scene).sampler.wrap[axis] == TB_WRAP_REPEAT)
         && tb_experiment_is_repeated (renderer, scene, axis)
         && !tb_trial_renderer_get_tileability (renderer, axis)->tiles;
}

/* Which copy of the image a pixel shows, counted along one axis. */
static int
find_copy (const TbDrawList *list, int x, int y, int axis)
{
  TbPoint centre = { x + 0.5, y + 0.5 };
  const double *extent = list->layout.extent;
  TbPoint point;

  if (!tb_camera_unproject (&list->camera, centre, &point) || fabs (point.x) >= extent[0] / 2
      || fabs (point.y) >= extent[1] / 2)
    return NOTHING;
  if (tb_scene_has_trait (&list->scene, TB_TRAIT_REPEATS))
    return (int) (((axis ? point.y : point.x) + extent[axis] / 2) / list->layout.image_size[axis]);

  const TbPatch *patch = list->n_patches == 1 ? list->patches : tb_raster_find_patch (list, x, y);
  if (!patch)
    return NOTHING;
  return (int) floor (tb_linear_at (axis ? patch->t : patch->s, centre) / tb_linear_at (patch->q, centre));
}

/* A pixel next to a join is out by half the step across it: that is how far it is from a blend of both. */
static void
add_steps (TbErrorStats *stats, const TbDrawList *list, const TbImage *frame, const gboolean axes[2])
{
  for (int axis = 0; axis < 2; axis++)
    {
      g_autofree int *copies = axes[axis] ? g_new (int, frame->width) : NULL;

      for (int y = 0; copies && y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
          {
            const TbRgba *row = tb_image_get_row (frame, y);
            int left = x > 0 ? copies[x - 1] : NOTHING;
            int above = y > 0 ? copies[x] : NOTHING;

            if ((copies[x] = find_copy (list, x, y, axis)) == NOTHING)
              continue;
            if (left != NOTHING && left != copies[x])
              tb_error_stats_add (stats, frame, x, y, (tb_rgba_distance (row[x], row[x - 1]) + 2) / 2);
            else if (above != NOTHING && above != copies[x])
              tb_error_stats_add (stats, frame, x, y,
                                  (tb_rgba_distance (row[x], tb_image_get_row (frame, y - 1)[x]) + 2) / 2);
          }
    }
}

static void
remove_mismatched_edges (TbTrialRenderer *renderer, TbScene *scene)
{
  gboolean axes[2] = { joins_unlike_edges (renderer, scene, 0), joins_unlike_edges (renderer, scene, 1) };

  if (!axes[0] && !axes[1])
    return;

  /* A shader's fraction cannot mirror, so the sampler takes over the repeating. */
  for (int axis = 0; axis < 2; axis++)
    if (axes[axis])
      scene->sampler.wrap[axis] = TB_WRAP_MIRRORED_REPEAT;
    else if (scene->shader_wrap != TB_SHADER_WRAP_OFF && tb_experiment_is_repeated (renderer, scene, axis))
      scene->sampler.wrap[axis] = TB_WRAP_REPEAT;
  scene->shader_wrap = TB_SHADER_WRAP_OFF;
}

/* Mirroring changes whole copies, so the error is measured at the joins, where no filter softens the step. */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  gboolean axes[2] = { joins_unlike_edges (renderer, scene, 0), joins_unlike_edges (renderer, scene, 1) };
  TbScene sharp = *scene;
  TbErrorStats stats = { 0 };

  sharp.sampler.mag_filter = TB_FILTER_NEAREST;
  sharp.sampler.min_filter = TB_MIN_NEAREST;

  g_autoptr (TbImage) frame = tb_trial_renderer_new_frame (renderer, &sharp, TB_PICTURE_REFERENCE);
  g_autoptr (TbDrawList) list = tb_trial_renderer_new_draw_list (renderer, &sharp);
  if (frame && list)
    add_steps (&stats, list, frame, axes);
  return stats;
}

const TbCauseClass tb_cause_not_tileable = {
  .name = "not-tileable",
  .title = N_ ("Image does not tile"),
  .sentence = N_ ("The image’s opposite edges differ, so a line "
                  "shows wherever it repeats."),
  .remove = remove_mismatched_edges,
  .measure = measure,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE } },
  .exhibit = { .rank = 9,
               .title = N_ ("An image that does not tile"),
               .description = N_ ("The sampler is right, but the image’s opposite edges do not match."),
               .sample = "sand",
               .keys = "grid=8x6 wrap=repeat zoom=1",
               .card_keys = "zoom=0.7" },
};
