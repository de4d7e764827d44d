/* Blocks that hold parts of several cells, and art with more colours than a block keeps. */
#include "analysis/diagnosis/tb-cause-class.h"

#define BLOCK 4

/* A block of 4×4 texels reaches no further than this past a cell. */
#define BLOCK_GUTTER 3

/* Compression changes any picture. It spoils one if more than a fifth of the pixels that it changes are out
 * by more than this many codes, and they are more than one in a hundred of those drawn. */
#define SPOILT_ERROR 32
#define SPOILT_OF_CHANGED 0.2
#define SPOILT_OF_DRAWN 0.01

static void
remove_blocks (TbTrialRenderer *renderer, TbScene *scene)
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
  remove_blocks (renderer, &plain);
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

static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbErrorStats shared = measure_shared_blocks (renderer, scene);

  return shared.pixels == 0 && is_spoilt (renderer, scene, without)
             ? tb_experiment_measure_change (renderer, scene, without)
             : shared;
}

static gboolean
cure_blocks (const TbCureSearch *search)
{
  TbScene trial = *search->scene;

  if (!tb_scene_has_trait (&trial, TB_TRAIT_CELLS))
    return tb_cure_try_removal (search);

  trial.gutter_fill = TB_GUTTER_EXTRUDE;
  for (trial.gutter = MAX (trial.gutter, 1); trial.gutter <= MAX (search->scene->gutter, BLOCK_GUTTER);
       trial.gutter++)
    if (tb_cure_try_scene (search, trial))
      return TRUE;
  return tb_cure_try_removal (search);
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  if (cured->recipe.format == list->scene.recipe.format)
    return NULL;
  return g_strdup (
      _ ("A block of 4×4 texels keeps two colours and their blends, which is too few for this image."));
}

const TbCauseClass tb_cause_block_compression = {
  .name = "block-compression",
  .title = N_ ("Compressed blocks show"),
  .sentence = N_ ("Blocks of 4×4 texels lie across the joins, so both sides must share "
                  "two colours."),
  .dup_sentence = dup_sentence,
  .remove = remove_blocks,
  .measure = measure,
  .cure = cure_blocks,
  .cures = { { .is_main = TRUE }, { "format=bc3" }, { .search = tb_cure_try_removal } },
  .exhibit = { .rank = 18,
               .title = N_ ("Blotches at the corners"),
               .description = N_ ("Compressed blocks of 4×4 texels hold parts of several cells."),
               .sample = "swatches",
               .keys = "cell=18x18 format=bc1 mag-filter=nearest min-filter=nearest zoom=6 pan=-9,-9",
               .card_keys = "zoom=5" },
};
