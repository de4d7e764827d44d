#include "asset/grid/tb-grid.h"

#include <math.h>

#include "asset/grid/tb-grid-cells.h"
#include "asset/grid/tb-grid-search.h"
#include "image/tb-cube-net.h"
#include "scene/tb-scene.h"

/* The most confidence in a grid that there is a reason to doubt. */
#define DOUBTFUL 0.5

/* With less than this, not even the likeliest grid is worth showing. */
#define NEGLIGIBLE 1e-4

/* Added to the log odds of a sheet that is extruded throughout. People open the ones that they have just
 * padded, so they are commoner here than in the projects that the weights were fitted to. */
#define GUTTER_PRIOR 2.5

/* Cells that are longer than this for their width are more often whole rows or columns of the real ones. */
#define MAX_ASPECT 3

typedef struct
{
  TbGrid grid;
  TbEvidence evidence;
  double log_odds;
  double total; /* the odds of every grid so far, over those of this one */
} Best;

/* Where the pitch is a usual side and the cell is not, the repeated lines are more often a thick outline. */
static double
get_gutter_prior (const TbGrid *grid, const TbEvidence *evidence)
{
  gboolean is_outline = grid->cell[0] % 8 != 0 && (grid->cell[0] + grid->spacing) % 16 == 0;

  return evidence->clues[TB_CLUE_EXTRUDED_BOTH_WAYS] * (is_outline ? -2 * GUTTER_PRIOR : GUTTER_PRIOR);
}

static void
weigh (const TbGrid *grid, const TbEvidence *evidence, gpointer data)
{
  Best *best = data;
  double log_odds = tb_evidence_get_log_odds (evidence) + get_gutter_prior (grid, evidence);

  if (log_odds > best->log_odds)
    *best = (Best){ *grid, *evidence, log_odds, best->total * exp (best->log_odds - log_odds) };
  best->total += exp (log_odds - best->log_odds);
}

/* A grid too fine to draw, such as a large JPEG's blocks, is no more than a hint at one that can be. */
static void
coarsen (TbGridGuess *guess, const TbImage *image)
{
  TbGrid *grid = &guess->grid;

  while ((gint64) tb_grid_count (grid, 0, image->width) * tb_grid_count (grid, 1, image->height)
         > TB_MAX_QUADS)
    {
      for (int axis = 0; axis < 2; axis++)
        grid->cell[axis] = 2 * grid->cell[axis] + grid->spacing;
      guess->confidence = MIN (guess->confidence, DOUBTFUL);
    }
}

/* Whether the gaps are of a kind that only a packer leaves. Any other may be mortar. */
static gboolean
has_packed_gaps (const Best *best, const TbGridLines *lines)
{
  const double *clues = best->evidence.clues;

  return clues[TB_CLUE_EXTRUDED] > 0
         || (best->grid.spacing > 0 && (lines->is_cut_out || clues[TB_CLUE_OUTLINED] == 2));
}

/* Lines as regular as a sheet's also come from other things, whose cells give them away. */
static gboolean
is_picture_or_pattern (const TbGridCells *cells, const TbGrid *grid, const TbGridLines *lines)
{
  gboolean are_sprites = lines->is_cut_out && cells->solid < 0.5;
  gboolean are_dots =
      cells->plain > 0.9 && (cells->twins > 0.1 || (cells->filler > 0.28 && cells->n_filled > 8));
  gboolean is_checker = cells->n_kinds <= 2 && cells->n_filled >= 2 * cells->n_kinds;
  gboolean is_map = cells->twins > 0.4
                    || (cells->plain < 0.9 && 4 * cells->n_kinds < (1 - cells->filler) * cells->n_filled);
  gboolean is_one_picture = cells->separation < 0.1 && (are_sprites || cells->variety < 30);
  gboolean is_jpeg =
      grid->cell[0] == 8 && grid->cell[1] == 8 && cells->separation < 0.2 && !lines->is_cut_out;

  return cells->n_filled < 2 || are_dots || is_one_picture || is_jpeg
         || (!are_sprites && (is_checker || is_map));
}

/* Enough cells that stand apart, and on a solid ground differ in a way that those of a wall or a test grid do
 * not. */
static gboolean
is_plainly_sheet (const TbGridCells *cells, const TbGrid *grid, const TbGridLines *lines)
{
  if (cells->n_filled < 3 || cells->separation < (cells->n_filled <= 4 ? 0.7 : 0.12))
    return FALSE;
  if (lines->is_cut_out)
    return TRUE;

  gboolean is_model_texture = MIN (grid->cell[0], grid->cell[1]) >= 128 && cells->n_filled <= 16;
  gboolean is_test_grid = cells->likeness > 0.3 && cells->scatter < 40;
  gboolean is_varied = cells->variety > 15 && 3 * cells->n_kinds > 2 * (1 - cells->filler) * cells->n_filled;

  return is_varied && !is_model_texture && !is_test_grid;
}

/* Solid cells, nearly all unlike each other and cut off from their neighbours, are a grid whatever the lines
 * say. */
static gboolean
is_mosaic (const TbGridCells *cells)
{
  return cells->n_filled >= 16 && cells->solid > 0.9 && cells->separation > 0.85 && cells->scatter > 40
         && cells->n_kinds > 0.8 * cells->n_filled;
}

static TbGridGuess
guess_grid (const TbImage *image, const TbGridLines lines[2])
{
  Best best = { .log_odds = -INFINITY };

  tb_grid_search (lines, weigh, &best);

  /* The odds of there being no grid are 1. */
  TbGridGuess guess = { best.grid, 1 / (best.total + exp (-best.log_odds)) };
  if (guess.confidence < NEGLIGIBLE)
    return (TbGridGuess){ { { MAX (image->width / 4, 1), MAX (image->height / 4, 1) } } };

  TbGridCells cells = tb_grid_survey_cells (image, lines, &best.grid);
  gboolean is_packed = cells.n_filled >= 3 && has_packed_gaps (&best, lines);
  gboolean is_net = best.grid.cell[0] * 6 >= MAX (image->width, image->height) && tb_cube_is_net (image);

  if (is_mosaic (&cells))
    guess.confidence = 1 / best.total;
  if (!is_packed && best.evidence.clues[TB_CLUE_EXTRUDED] == 0
      && (best.evidence.clues[TB_CLUE_ASPECT] > log2 (MAX_ASPECT)
          || is_picture_or_pattern (&cells, &best.grid, lines)))
    guess.confidence = MIN (guess.confidence, DOUBTFUL);
  coarsen (&guess, image);
  guess.is_sheet =
      guess.confidence >= TB_GRID_SURE
      && (is_packed ? cells.n_kinds > 1 : !is_net && is_plainly_sheet (&cells, &best.grid, lines));
  return guess;
}

TbGridGuess
tb_grid_detect (const TbImage *image)
{
  TbGridLines lines[2];

  tb_grid_lines_init (lines, image);

  TbGridGuess guess = guess_grid (image, lines);
  tb_grid_lines_clear (lines);
  return guess;
}
