/* Block compression: blocks that hold parts of several cells, and art with more colours than a block keeps.
 */
#include "analysis/diagnosis/tb-cause-private.h"

#define BLOCK 4

/* Compression changes any picture. It spoils one if more than a fifth of the pixels that it changes are out
 * by more than this many codes, and they are more than one in a hundred of those drawn. */
#define SPOILT_ERROR 32
#define SPOILT_OF_CHANGED 0.2
#define SPOILT_OF_DRAWN 0.01

void
tb_experiment_remove_blocks (TbTrialRenderer *renderer, TbScene *scene)
{
  if (tb_format_has_blocks (scene->recipe.format))
    scene->recipe.format = TB_FORMAT_RGBA8;
}

static gboolean
shares_blocks_along (int start, int length, int gutter, int size)
{
  int end = start + length;

  return start % BLOCK > gutter || MIN ((end + BLOCK - 1) / BLOCK * BLOCK, size) - end > gutter;
}

/* Whether any block holds texels of a cell and others that are not of its gutter. Blocks count from the lower
 * left. */
static gboolean
shares_blocks (const TbAtlas *atlas, int gutter)
{
  for (int i = 0; i < atlas->n_cells; i++)
    {
      TbRectangle cell = tb_atlas_get_packed_cell (atlas, i);

      if (shares_blocks_along (cell.x, cell.width, gutter, atlas->size[0])
          || shares_blocks_along (atlas->size[1] - cell.y - cell.height, cell.height, gutter, atlas->size[1]))
        return TRUE;
    }
  return FALSE;
}

static TbDifference *
new_compression_errors (TbTrialRenderer *renderer, TbScene scene)
{
  scene.sampler.base_level = scene.sampler.max_level = 0;

  TbScene plain = scene;
  tb_experiment_remove_blocks (renderer, &plain);
  return tb_trial_renderer_new_change (renderer, &scene, &plain, TB_PICTURE_REFERENCE);
}

/* The part of the change that goes away once every cell has its blocks to itself. The gutter that does it
 * leaves the blocks where they were in the cell. */
static TbErrorStats
measure_shared_blocks (TbTrialRenderer *renderer, const TbScene *scene)
{
  TbScene apart = *scene;
  TbAtlas atlas;

  if (!tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    return (TbErrorStats){ 0 };

  tb_atlas_init (&atlas, scene, tb_trial_renderer_get_material (renderer));
  apart.gutter = BLOCK + tb_atlas_get_packed_cell (&atlas, 0).x % BLOCK;
  apart.gutter_fill = TB_GUTTER_EXTRUDE;
  if (!shares_blocks (&atlas, scene->gutter_fill == TB_GUTTER_EXTRUDE ? scene->gutter : 0))
    return (TbErrorStats){ 0 };

  /* Only level 0 is looked at, and a file's others would not fit the repacked sheet. */
  if (apart.recipe.mip_filter == TB_MIP_FILTER_FILE)
    apart.recipe.mip_filter = TB_MIP_FILTER_BOX;
  if (!tb_scene_validate (&apart, tb_trial_renderer_get_asset (renderer), NULL))
    return (TbErrorStats){ .is_unmeasured = TRUE };

  g_autoptr (TbDifference) before = new_compression_errors (renderer, *scene);
  g_autoptr (TbDifference) after = new_compression_errors (renderer, apart);
  return tb_error_stats_measure (before, TB_ERRORS_LESS, after);
}

/* Judged with no filter, which would smear the errors without mending them. */
static gboolean
is_spoilt (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene sharp[2] = { tb_experiment_get_unfiltered (scene), tb_experiment_get_unfiltered (without) };
  g_autoptr (TbDifference) change =
      tb_trial_renderer_new_change (renderer, &sharp[0], &sharp[1], TB_PICTURE_REFERENCE);
  double n_spoilt = change ? (double) tb_difference_count_above (change, SPOILT_ERROR) : 0;

  return change && n_spoilt > SPOILT_OF_CHANGED * (double) tb_difference_count_above (change, 0)
         && n_spoilt > SPOILT_OF_DRAWN * (double) tb_trial_renderer_count_drawn (renderer, scene);
}

TbErrorStats
tb_experiment_measure_blocks (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbErrorStats shared = measure_shared_blocks (renderer, scene);

  return shared.pixels == 0 && is_spoilt (renderer, scene, without)
             ? tb_experiment_measure_change (renderer, scene, without)
             : shared;
}
