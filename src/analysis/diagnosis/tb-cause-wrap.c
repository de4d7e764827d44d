/* The causes that lie past a texture's edge: the border colour, or the texture's other side. */
#include <math.h>

#include "analysis/diagnosis/tb-cause-private.h"
#include "sampler/tb-raster.h"

#define NOTHING G_MININT

gboolean
tb_experiment_is_repeated (TbTrialRenderer *renderer, const TbScene *scene, int axis)
{
  TbLayout layout;

  if (!tb_scene_has_trait (scene, TB_TRAIT_FREE_UV))
    return tb_scene_has_trait (scene, TB_TRAIT_REPEATS) && scene->grid[axis] > 1;

  /* Coordinates that overshoot by a texel at most are a slip, and ask for no second copy. */
  tb_trial_renderer_init_layout (renderer, &layout, scene);
  TbQuad quad = tb_layout_get_quad (&layout, 0, 0);
  for (int i = 0; i < 4; i++)
    if (fabs ((axis ? quad.st[i].y : quad.st[i].x) - 0.5) > 0.5 + 1.0 / layout.image_size[axis])
      return TRUE;
  return FALSE;
}

void
tb_experiment_remove_border (TbTrialRenderer *renderer, TbScene *scene)
{
  for (int axis = 0; axis < 2 && !tb_scene_has_rings (scene); axis++)
    if (tb_wrap_reads_border (scene->sampler.wrap[axis]))
      {
        /* A quad that reaches well past the texture is meant to show the border. */
        if (!tb_experiment_is_repeated (renderer, scene, axis))
          scene->sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
        else if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS) || scene->shader_wrap != TB_SHADER_WRAP_OFF)
          scene->sampler.wrap[axis] = TB_WRAP_REPEAT;
      }
}

void
tb_experiment_remove_opposite_edge (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS) || tb_scene_has_rings (scene))
    return;

  for (int axis = 0; axis < 2; axis++)
    if (scene->sampler.wrap[axis] == TB_WRAP_REPEAT && !tb_experiment_is_repeated (renderer, scene, axis)
        && !(tb_scene_has_trait (scene, TB_TRAIT_FREE_UV)
             && tb_trial_renderer_get_tileability (renderer, axis)->is_pattern))
      scene->sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
}

/* What a tile reads past its edge may happen to be what its neighbour holds. That is no harm. */
TbErrorStats
tb_experiment_measure_wrap (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES))
    return tb_experiment_measure_change (renderer, scene, without);

  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE);
  g_autoptr (TbDifference) seams = tb_trial_renderer_new_seams (renderer, scene);
  return tb_error_stats_measure (change, TB_ERRORS_WHERE, seams);
}

static gboolean
joins_unlike_edges (TbTrialRenderer *renderer, const TbScene *scene, int axis)
{
  return (scene->shader_wrap != TB_SHADER_WRAP_OFF
          || tb_scene_get_ideal (scene).sampler.wrap[axis] == TB_WRAP_REPEAT)
         && tb_experiment_is_repeated (renderer, scene, axis)
         && !tb_trial_renderer_get_tileability (renderer, axis)->tiles;
}

void
tb_experiment_remove_mismatched_edges (TbTrialRenderer *renderer, TbScene *scene)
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

/* Mirroring changes whole copies, so the harm is measured at the joins, where no filter softens the step. */
TbErrorStats
tb_experiment_measure_mismatched_edges (TbTrialRenderer *renderer, const TbScene *scene,
                                        const TbScene *without)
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

void
tb_experiment_remove_mip_edges (TbTrialRenderer *renderer, TbScene *scene)
{
  TbScene ideal = tb_scene_get_ideal (scene);
  int n_repeats = (ideal.sampler.wrap[0] == TB_WRAP_REPEAT) + (ideal.sampler.wrap[1] == TB_WRAP_REPEAT);

  if (!tb_experiment_may_read_levels (renderer, scene))
    return;

  if (tb_scene_has_trait (scene, TB_TRAIT_TILES))
    {
      if (scene->recipe.mip_filter != TB_MIP_FILTER_BOX || scene->recipe.mip_coverage)
        scene->recipe.mip_order = TB_MIP_MIP_FIRST;
    }
  else if (tb_mip_filter_is_wide (scene->recipe.mip_filter) && n_repeats != 1)
    scene->recipe.mip_edges =
        n_repeats && !tb_scene_has_rings (scene) ? TB_MIP_EDGES_WRAP : TB_MIP_EDGES_CLAMP;
}

TbErrorStats
tb_experiment_measure_mip_edges (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES))
    return tb_experiment_measure_change (renderer, scene, without);
  return tb_experiment_measure_relief (renderer, scene, without);
}
