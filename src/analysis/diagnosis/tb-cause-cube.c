/* The causes that lie where a cube's faces meet. */
#include "analysis/diagnosis/tb-cause-private.h"
#include "image/tb-cube-net.h"
#include "sampler/tb-raster.h"

#define NO_FACE (-1)

void
tb_experiment_remove_cube_edges (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    scene->sampler.cube_seamless = TRUE;
}

static int
find_face (const TbDrawList *list, int x, int y)
{
  const TbPatch *patch = tb_raster_find_patch (list, x, y);

  return patch ? patch->column : NO_FACE;
}

/* The step that the art makes between two faces, or 0 if they meet. */
static int
find_step (const TbCubeEdge *edges, int first, int second)
{
  for (int i = 0; first != second && i < TB_CUBE_EDGES; i++)
    if (!edges[i].meets && edges[i].faces[0] == MIN (first, second)
        && edges[i].faces[1] == MAX (first, second))
      return (int) edges[i].join_step;
  return 0;
}

static TbErrorStats
measure_edges_in_view (TbTrialRenderer *renderer, const TbScene *scene, const TbCubeEdge *edges)
{
  g_autoptr (TbImage) frame = tb_trial_renderer_new_frame (renderer, scene, TB_PICTURE_REFERENCE);
  g_autoptr (TbDrawList) list = tb_trial_renderer_new_draw_list (renderer, scene);
  g_autofree int *faces = g_new0 (int, scene->size[0]);
  TbErrorStats stats = { 0 };

  for (int y = 0; frame && list && y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      {
        int above = y > 0 ? faces[x] : NO_FACE;
        int left = x > 0 ? faces[x - 1] : NO_FACE;

        faces[x] = find_face (list, x, y);

        int across = find_step (edges, faces[x], left);
        tb_error_stats_add (&stats, frame, x, y, across > 0 ? across : find_step (edges, faces[x], above));
      }
  return stats;
}

/* A sky box is seen all round, so an edge that is out of view is measured by turning to it. */
TbErrorStats
tb_experiment_measure_cube_mismatch (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  const TbImage *image = tb_trial_renderer_get_image (renderer);
  TbCubeEdge edges[TB_CUBE_EDGES];

  if (!tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) || tb_cube_has_separate_faces (image))
    return (TbErrorStats){ 0 };

  /* The middle square stands in for every face. No pixel is what was meant, and nothing says by how much. */
  if (!tb_cube_has_net_shape (image))
    return (TbErrorStats){ (gint64) scene->size[0] * scene->size[1],
                           .worst = { scene->size[0] / 2, scene->size[1] / 2 } };

  const TbCubeEdge *worst = tb_cube_measure_edges (image, edges);
  if (!worst)
    return (TbErrorStats){ 0 };

  TbErrorStats stats = measure_edges_in_view (renderer, scene, edges);
  TbScene turned = *scene;
  tb_cube_edge_get_angles (worst, &turned.rotate, &turned.tilt);
  if (stats.pixels == 0)
    stats = measure_edges_in_view (renderer, &turned, edges);
  stats.is_unmeasured = stats.pixels == 0;
  return stats;
}
