/* A grid that is not the sheet's. */
#include "analysis/diagnosis/tb-cause-class.h"

/* Times the median step between two lines. */
#define STEEP_STEP 1.5

/* What an atlas file says, or else what the texels suggest. NULL if neither is sure. */
static const TbGrid *
get_known_grid (const TbMaterial *material)
{
  if (material->regions)
    return material->regions->frames->len == 0 ? &material->regions->grid : NULL;

  const TbGridGuess *guess = tb_material_get_guess (material);
  return guess->confidence >= TB_GRID_SURE ? &guess->grid : NULL;
}

/* Whether a cell of `given` has only a piece of a cell of `known`, and more besides. One that lies inside a
 * cell, or holds whole cells, is just another way to read the same sheet. */
static gboolean
straddles (const TbGrid *given, const TbGrid *known, int axis, int size)
{
  int pitch = known->cell[axis] + known->spacing;

  for (int i = 0; i < tb_grid_count (given, axis, size); i++)
    {
      /* From a pitch before the first known cell, so that neither is negative. */
      int start = given->margin + i * (given->cell[axis] + given->spacing) + pitch - known->margin % pitch;
      int first = start % pitch;
      int end = (start + given->cell[axis]) % pitch;

      if (first + given->cell[axis] > known->cell[axis]
          && ((first > 0 && first < known->cell[axis]) || (end > 0 && end < known->cell[axis])))
        return TRUE;
    }
  return FALSE;
}

static int
compare_steps (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

/* Whether two in three of the grid's cuts along an axis fall on a step that stands out. */
static gboolean
cuts_on_steps (const TbGrid *grid, int axis, const int *steps, int size)
{
  g_autofree int *sorted = g_memdup2 (steps, size * sizeof *steps);
  int n_joins = tb_grid_count (grid, axis, size) - 1;
  int n_steep = 0;

  qsort (sorted, size, sizeof *sorted, compare_steps);

  int median = sorted[size / 2];
  for (int i = 1; i <= n_joins; i++)
    {
      int start = grid->margin + i * (grid->cell[axis] + grid->spacing);

      n_steep += steps[start - 1] > STEEP_STEP * median;
      n_steep += steps[start - grid->spacing - 1] > STEEP_STEP * median;
    }
  return 3 * n_steep >= 2 * 2 * n_joins;
}

/* A pattern inside the cells can mislead detection, so a grid that the texels also bear out is believed. */
static gboolean
is_wrong (const TbGrid *given, const TbGrid *known, const TbMaterial *material)
{
  const TbImage *image = material->image;
  gboolean axes[2] = { straddles (given, known, 0, image->width),
                       straddles (given, known, 1, image->height) };

  if (material->regions || (!axes[0] && !axes[1]))
    return axes[0] || axes[1];

  g_autofree int *columns = g_new0 (int, image->width);
  g_autofree int *rows = g_new0 (int, image->height);
  tb_tileability_add_steps (image, columns, rows);
  return (axes[0] && !cuts_on_steps (given, 0, columns, image->width))
         || (axes[1] && !cuts_on_steps (given, 1, rows, image->height));
}

static void
remove_grid_mismatch (TbTrialRenderer *renderer, TbScene *scene)
{
  const TbMaterial *material = tb_trial_renderer_get_material (renderer);
  gboolean is_given = !scene->cell_auto || scene->margin > 0 || scene->spacing > 0;
  const TbGrid *known =
      tb_scene_has_trait (scene, TB_TRAIT_CELLS) && is_given ? get_known_grid (material) : NULL;
  TbAtlas atlas;

  if (!known)
    return;

  tb_atlas_init (&atlas, scene, material);
  if (is_wrong (&atlas.grid, known, material))
    {
      scene->cell_auto = FALSE;
      memcpy (scene->cell, known->cell, sizeof scene->cell);
      scene->margin = known->margin;
      scene->spacing = known->spacing;
      tb_atlas_init (&atlas, scene, material);
    }
  scene->cell_auto |= atlas.stale_columns > 0;
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  const TbAtlas *atlas = &list->layout.atlas;

  if (atlas->stale_columns > 0)
    return g_strdup_printf (_ ("The tile set declares %d columns and its image has %d, so a tile id means "
                               "one cell in Tiled and another in an engine that trusts the tile set."),
                            atlas->stale_columns, atlas->count[0]);
  return g_strdup_printf (_ ("The sheet has cells of %d×%d, a margin of %d and a spacing of %d, so the grid "
                             "as set cuts through them."),
                          cured->cell[0], cured->cell[1], cured->margin, cured->spacing);
}

const TbCauseClass tb_cause_grid_mismatch = {
  .name = "grid-mismatch",
  .title = N_ ("Wrong grid"),
  .dup_sentence = dup_sentence,
  .remove = remove_grid_mismatch,
  .measure = tb_experiment_measure_change,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE } },
  .exhibit = { .rank = 10,
               .title = N_ ("Tiles that drift"),
               .description =
                   N_ ("With margin and spacing swapped, each column of cells is a texel further out."),
               .sample = "spaced-sheet",
               .keys = "cell=16x16 margin=2 spacing=1 mag-filter=nearest min-filter=nearest zoom=4" },
};
