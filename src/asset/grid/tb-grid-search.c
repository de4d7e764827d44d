#include "asset/grid/tb-grid-search.h"

#define MIN_CELL 4
#define MAX_SPACING 64

/* Up to this width, any margin is tried with any spacing. */
#define NARROW_GAP 6

/* A cell larger than this must fit the image to within a few texels, or be a multiple of 32. */
#define LARGE_CELL 160
#define LOOSE_FIT 8

/* No cell is this many times longer than the image is thick, which keeps a mere line of texels quick. */
#define MAX_LENGTH 32

/* Oblong cells are made of this many of the likeliest sides along each axis. */
#define N_SIDES 8

typedef struct
{
  int cell;
  double log_odds;
  TbEvidence evidence;
} Side;

typedef struct
{
  const TbGridLines *lines;
  TbGridAxis *axes[2];
  TbGridFunc func;
  gpointer data;
} Search;

static void
offer (const Search *search, TbGrid grid, const Side *across, const Side *down)
{
  TbEvidence evidence;

  grid.cell[0] = across->cell;
  grid.cell[1] = down->cell;
  if (tb_grid_count (&grid, 0, search->lines[0].size) == 1
      && tb_grid_count (&grid, 1, search->lines[1].size) == 1)
    return;
  tb_evidence_combine (&evidence, search->lines, &grid, &across->evidence, &down->evidence);
  search->func (&grid, &evidence, search->data);
}

/* `best` is in falling order. */
static void
keep_if_likely (Side best[N_SIDES], int *count, const Side *side)
{
  int place = *count;

  for (; place > 0 && best[place - 1].log_odds < side->log_odds; place--)
    if (place < N_SIDES)
      best[place] = best[place - 1];
  if (place < N_SIDES)
    best[place] = *side;
  *count = MIN (*count + 1, N_SIDES);
}

static gboolean
is_worth_measuring (const TbGrid *grid, const TbGridLines lines[2])
{
  int cell = grid->cell[0];

  if (cell % 32 == 0 || (cell <= LARGE_CELL && grid->spacing <= NARROW_GAP))
    return TRUE;
  for (int axis = 0; axis < 2; axis++)
    if ((lines[axis].size - grid->margin + grid->spacing) % (cell + grid->spacing)
        <= MAX (grid->margin, grid->spacing) + LOOSE_FIT)
      return TRUE;
  return cell <= LARGE_CELL && cell % 8 == 0;
}

static void
try_gaps (const Search *search, int margin, int spacing)
{
  Side best[2][N_SIDES];
  int counts[2] = { 0, 0 };
  TbGrid grid = { .margin = margin, .spacing = spacing };

  /* A margin is plain lines, and then copies of the first cells' edge. */
  for (const TbGridLines *lines = search->lines; lines < search->lines + 2; lines++)
    if (margin >= lines->size || lines->plain_run[0] + lines->copies_before[margin] < margin)
      return;

  int thickness = MIN (search->lines[0].size, search->lines[1].size);
  int longest = MIN (MAX (search->lines[0].size, search->lines[1].size) - margin, MAX_LENGTH * thickness);
  for (int cell = MIN_CELL; cell <= longest; cell++)
    {
      Side sides[2];
      int n_possible = 0;

      grid.cell[0] = cell;
      if (!is_worth_measuring (&grid, search->lines))
        continue;
      for (int axis = 0; axis < 2; axis++)
        if (tb_grid_axis_measure (search->axes[axis], cell, margin, spacing, &sides[axis].evidence))
          {
            sides[axis].cell = cell;
            sides[axis].log_odds = tb_evidence_get_log_odds (&sides[axis].evidence);
            keep_if_likely (best[axis], &counts[axis], &sides[axis]);
            n_possible++;
          }
      if (n_possible == 2)
        offer (search, grid, &sides[0], &sides[1]);
    }

  for (int i = 0; i < counts[0]; i++)
    for (int j = 0; j < counts[1]; j++)
      if (best[0][i].cell != best[1][j].cell)
        offer (search, grid, &best[0][i], &best[1][j]);
}

void
tb_grid_search (const TbGridLines lines[2], TbGridFunc func, gpointer data)
{
  g_autoptr (TbGridAxis) columns = tb_grid_axis_new (&lines[0]);
  g_autoptr (TbGridAxis) rows = tb_grid_axis_new (&lines[1]);
  Search search = { lines, { columns, rows }, func, data };
  int plain = MIN (lines[0].plain_run[0], lines[1].plain_run[0]);

  /* The last case is a gutter that was added to a sheet with narrow gaps. */
  for (int spacing = 0; spacing <= MAX_SPACING; spacing++)
    for (int margin = 0; margin <= MAX_SPACING; margin++)
      if (MAX (margin, spacing) <= NARROW_GAP || margin == 0 || margin == spacing || 2 * margin == spacing
          || margin == plain || (margin > plain && ABS (2 * margin - spacing) <= NARROW_GAP))
        try_gaps (&search, margin, spacing);
}
