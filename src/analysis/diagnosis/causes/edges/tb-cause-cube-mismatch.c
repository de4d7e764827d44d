/* A cube map whose art does not meet along its edges. */
#include "analysis/diagnosis/tb-cause-class.h"
#include "image/tb-cube-net.h"
#include "sampler/tb-raster.h"

#define NO_FACE (-1)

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
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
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

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  const TbImage *image = tb_asset_get_image (list->layout.asset);
  TbCubeEdge edges[TB_CUBE_EDGES];
  double rotate = 0;
  double tilt = 0;
  int count = 0;

  if (!tb_cube_has_net_shape (image))
    return g_strdup_printf (_ ("An image of %d×%d is no cube’s net, so its middle square is on every face. A "
                               "net is a cross of 4×3 "
                               "or 3×4 squares, or a strip of six, with no margin."),
                            image->width, image->height);

  const TbCubeEdge *worst = tb_cube_measure_edges (image, edges);
  for (int i = 0; i < TB_CUBE_EDGES; i++)
    count += !edges[i].meets;
  tb_cube_edge_get_angles (worst, &rotate, &tilt);
  return g_strdup_printf (_ ("The art does not meet on %d of the cube’s 12 edges: a face has a rim, is "
                             "turned, or is out of place. "
                             "The worst is between %s and %s, seen at rotate %.0f and tilt %.0f."),
                          count, tb_cube_get_face_name (worst->faces[0]),
                          tb_cube_get_face_name (worst->faces[1]), rotate, tilt);
}

const TbCauseClass tb_cause_cube_mismatch = {
  .name = "cube-mismatch",
  .title = N_ ("Cube faces do not meet"),
  .dup_sentence = dup_sentence,
  .measure = measure,
  .stays = TRUE,
  .exhibit = { .rank = 20,
               .title = N_ ("A frame round the sky"),
               .description = N_ ("The sampler is right, but the top face was saved with a pale rim."),
               .sample = "rimmed-sky",
               .keys = "rotate=45 tilt=35 fov=40" },
};
