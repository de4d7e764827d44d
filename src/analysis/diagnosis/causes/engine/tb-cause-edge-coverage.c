/* Two edges that cover a and 1 − a of a pixel are blended in turn, and leave a × (1 − a) of the background.
 */
#include "analysis/diagnosis/tb-cause-class.h"
#include "analysis/diagnosis/tb-leak.h"
#include "layout/tb-snap.h"

/* The lines follow every join. A few faint pixels are the corner of some shadow. */
#define LEAST_PIXELS 100

/* The gaps that rounding opens are another cause's. */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene exact = *scene;

  if (tb_snap_moves_quads (exact.snap))
    exact.snap = TB_SNAP_OFF;

  TbErrorStats stats = tb_leak_measure (renderer, &exact);
  return stats.pixels >= LEAST_PIXELS || stats.max_error == 255 ? stats : (TbErrorStats){ 0 };
}

static gboolean
try_cutout (const TbCureSearch *search)
{
  return tb_cure_try_keys (search, "blend=cutout cutoff=0.5")
         || tb_cure_try_keys (search, "blend=cutout cutoff=0.2")
         || tb_cure_try_keys (search, "blend=cutout cutoff=0.05");
}

static gboolean
has_soft_texels (const TbImage *image)
{
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      if (tb_rgba_channel (tb_image_get_row (image, y)[x], 3) % 255 != 0)
        return TRUE;
  return FALSE;
}

/* An alpha test keeps the filters, but would make a painted shadow solid. */
static gboolean
cure (const TbCureSearch *search)
{
  const TbAsset *asset = tb_trial_renderer_get_asset (search->renderer);

  for (int i = 0; i < asset->n_materials; i++)
    if (has_soft_texels (asset->materials[i]->image))
      return tb_cure_try_nearest (search) || try_cutout (search);
  return try_cutout (search) || tb_cure_try_nearest (search);
}

const TbCauseClass tb_cause_edge_coverage = {
  .name = "edge-coverage",
  .title = N_ ("Background through soft edges"),
  .sentence = N_ ("Two soft edges that meet cover only three quarters of a pixel, so the background shows."),
  .measure = measure,
  .stays = TRUE,
  .cure = cure,
  .cures = { { .is_main = TRUE }, { .search = try_cutout }, { .search = tb_cure_try_nearest } },
  .exhibit = { .rank = 12,
               .title = N_ ("A net over the hexagons"),
               .description = N_ ("The tiles fit exactly, and still a faint line runs round each one."),
               .sample = "hexagons",
               .keys = "cell=auto zoom=1.5 background=#101018" },
};
