#include "analysis/diagnosis/tb-leak.h"

#include <math.h>

#include "analysis/diagnosis/tb-experiment.h"
#include "layout/tb-snap.h"

/* Where three soft edges meet, one of them has a third of the alpha at least. */
#define HARD_CUTOFF 0.25

/* In codes. Less is an artist's slip of alpha, and cannot be seen. */
#define LEAST_LEAK 8

/* In texels, or in pixels where those are larger: half the width of the widest line. */
#define LINE_REACH 2

typedef struct
{
  const TbDifference *shares; /* of the background */
  const TbDifference *holes;  /* the same, with hard edges and no rounding */
  int size[2];
  int reach;
} Ground;

TbScene
tb_leak_get_hard_scene (const TbScene *scene)
{
  TbScene hard = tb_experiment_get_unfiltered (scene);

  tb_scene_set_all (&hard, "min-filter=nearest blend=cutout msaa=1", NULL);
  hard.cutoff = HARD_CUTOFF;
  return hard;
}

static TbDifference *
new_shares (TbTrialRenderer *renderer, TbScene scene)
{
  TbScene on_white = scene;

  tb_scene_set (&scene, "background", "#000000", NULL);
  tb_scene_set (&on_white, "background", "#ffffff", NULL);
  return tb_trial_renderer_new_change (renderer, &scene, &on_white, TB_PICTURE_REFERENCE);
}

static gboolean
is_well_inside (const Ground *ground, int x, int y)
{
  int reach = ground->reach;

  if (MIN (x, y) < reach || x + reach >= ground->size[0] || y + reach >= ground->size[1])
    return FALSE;

  for (int down = -reach; down <= reach; down += reach)
    for (int across = -reach; across <= reach; across += reach)
      if (tb_difference_get_row (ground->holes, y + down)[x + across] > 0)
        return FALSE;
  return TRUE;
}

static gboolean
reaches_solid (const Ground *ground, int x, int y, int across, int down)
{
  for (int step = 1; step <= ground->reach; step++)
    if (tb_difference_get_row (ground->shares, y + step * down)[x + step * across] < LEAST_LEAK)
      return TRUE;
  return FALSE;
}

static gboolean
is_on_line (const Ground *ground, int x, int y)
{
  static const int ways[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    if (reaches_solid (ground, x, y, ways[i][0], ways[i][1])
        && reaches_solid (ground, x, y, -ways[i][0], -ways[i][1]))
      return TRUE;
  return FALSE;
}

TbErrorStats
tb_leak_measure (TbTrialRenderer *renderer, const TbScene *scene)
{
  TbScene exact = tb_leak_get_hard_scene (scene);
  TbErrorStats stats = { 0 };
  TbLayout layout;
  TbCamera camera;

  tb_trial_renderer_init_layout (renderer, &layout, scene);
  if (!layout.has_faces || scene->blend == TB_BLEND_OFF || layout.asset->materials[0]->regions->holds_glyphs
      || !tb_faces_interlock (layout.asset->faces))
    return stats;

  tb_camera_init (&camera, &layout);
  if (tb_snap_moves_quads (exact.snap))
    exact.snap = TB_SNAP_OFF;

  g_autoptr (TbDifference) shares = new_shares (renderer, *scene);
  g_autoptr (TbDifference) holes = new_shares (renderer, exact);
  Ground ground = { shares,
                    holes,
                    { scene->size[0], scene->size[1] },
                    (int) ceil (LINE_REACH * CLAMP (camera.zoom, 1, 64)) + 1 };

  for (int y = 0; shares && holes && y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      {
        int share = tb_difference_get_row (shares, y)[x];

        if (share >= LEAST_LEAK && is_well_inside (&ground, x, y) && is_on_line (&ground, x, y))
          tb_error_stats_add (&stats, shares->frames[0], x, y, share);
      }
  return stats;
}
