/* Quads that are rounded to pixels one by one, and no longer meet. */
#include <math.h>

#include "analysis/diagnosis/tb-cause-class.h"
#include "analysis/diagnosis/tb-leak.h"

/* Rounding a quad's position and its size moves an edge by a pixel at most. */
#define SNAP_REACH 2

/* The outline may lie just past the frame's own edge. */
static gboolean
is_well_inside (const float *lambdas, const int size[2], int x, int y)
{
  if (MIN (x, y) < SNAP_REACH || x + SNAP_REACH >= size[0] || y + SNAP_REACH >= size[1])
    return FALSE;

  for (int down = -SNAP_REACH; down <= SNAP_REACH; down += SNAP_REACH)
    for (int across = -SNAP_REACH; across <= SNAP_REACH; across += SNAP_REACH)
      if (isnan (lambdas[(gssize) (y + down) * size[0] + x + across]))
        return FALSE;
  return TRUE;
}

static void
remove_rounding (TbTrialRenderer *renderer, TbScene *scene)
{
  if (scene->snap == TB_SNAP_ROUND || scene->snap == TB_SNAP_FLOOR_CEIL)
    scene->snap = TB_SNAP_OFF;
}

/* Snapping moves everything a little, and the outline too. A gap is a pixel inside that no quad covers. The
 * quads of hexagons and diamonds overlap, so there it is a pixel that no shape covers. */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene hard = tb_leak_get_hard_scene (scene);
  TbErrorStats stats = tb_leak_measure (renderer, &hard);

  if (stats.pixels > 0)
    return stats;

  g_autofree float *snapped = tb_trial_renderer_dup_lambdas (renderer, scene);
  g_autofree float *exact = tb_trial_renderer_dup_lambdas (renderer, without);
  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_REFERENCE);

  for (int y = 0; snapped && exact && change && y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      if (isnan (snapped[(gssize) y * scene->size[0] + x]) && is_well_inside (exact, scene->size, x, y))
        tb_error_stats_add (&stats, change->frames[0], x, y, tb_difference_get_row (change, y)[x]);
  return stats;
}

static gboolean
cure (const TbCureSearch *search)
{
  return tb_cure_try_keys (search, "snap=floor-ceil") || tb_cure_try_keys (search, "snap=camera");
}

const TbCauseClass tb_cause_geometry_gap = {
  .name = "geometry-gap",
  .title = N_ ("Gaps between quads"),
  .sentence = N_ ("Each quad’s position and size are rounded separately, so the background "
                  "shows between them."),
  .remove = remove_rounding,
  .measure = measure,
  .stays = TRUE,
  .cure = cure,
  .cures = { { .is_main = TRUE }, { "snap=off" } },
  .exhibit = { .rank = 6,
               .title = N_ ("Cracks in the map"),
               .description = N_ ("The background shows between some tiles, and no gutter helps."),
               .sample = "swatches",
               .keys = "cell=18x18 mag-filter=nearest min-filter=nearest zoom=3.3 "
                       "snap=round background=#202020",
               .card_keys = "zoom=2.3" },
};
