#include "core/tb-grid.h"

#include <math.h>

#define MIN_CELL 4
#define MAX_SPACING 64

/* A step between two texels counts up to this many codes, so that a few strong ones do not outweigh a line.
 */
#define FULL_STEP 64

/* Scores are in standard deviations. A grid needs the first, and is certain at the second. */
#define LEAST_SCORE 3.0
#define SURE_SCORE 8.0

/* The columns (axis 0) or rows of an image. */
typedef struct
{
  int size;
  double *steps;     /* from the line before, from 0 to 1 */
  double *cuts;      /* how much each step stands out, in standard deviations */
  gboolean *is_flat; /* the line is one colour, */
  TbRgba *colors;    /* which is this */
} Lines;

typedef struct
{
  TbGrid grid;
  double score;
} Candidate;

static TbRgba
get_visible (TbRgba texel)
{
  return tb_rgba_channel (texel, 3) ? texel : 0;
}

static int
get_step (TbRgba a, TbRgba b)
{
  int distance = a == b ? 0 : tb_rgba_distance (a, b);

  return MIN (distance, FULL_STEP);
}

static void
read_lines (const TbImage *image, Lines lines[2])
{
  for (int axis = 0; axis < 2; axis++)
    {
      int size = axis ? image->height : image->width;

      lines[axis] = (Lines){ size, g_new0 (double, size), g_new0 (double, size), g_new (gboolean, size),
                             g_new (TbRgba, size) };
      for (int i = 0; i < size; i++)
        {
          lines[axis].is_flat[i] = TRUE;
          lines[axis].colors[i] = get_visible (tb_image_get_row (image, axis ? i : 0)[axis ? 0 : i]);
        }
    }

  for (int y = 0; y < image->height; y++)
    {
      const TbRgba *row = tb_image_get_row (image, y);
      const TbRgba *above = tb_image_get_row (image, MAX (y - 1, 0));
      int down = 0;

      for (int x = 0; x < image->width; x++)
        {
          TbRgba texel = get_visible (row[x]);

          lines[0].steps[x] += get_step (texel, get_visible (row[MAX (x - 1, 0)]));
          down += get_step (texel, get_visible (above[x]));
          lines[0].is_flat[x] &= texel == lines[0].colors[x];
          lines[1].is_flat[y] &= texel == lines[1].colors[y];
        }
      lines[1].steps[y] = down;
    }
}

static void
find_cuts (Lines *lines, int length)
{
  double squares = 0;
  double mean = 0;

  for (int i = 1; i < lines->size; i++)
    mean += (lines->steps[i] /= (double) FULL_STEP * length) / (lines->size - 1);
  for (int i = 1; i < lines->size; i++)
    {
      lines->cuts[i] = lines->steps[i] - mean;
      squares += lines->cuts[i] * lines->cuts[i];
    }
  for (int i = 1; squares > 1e-12 && i < lines->size; i++)
    lines->cuts[i] /= sqrt (squares / (lines->size - 1));
}

static gboolean
is_blank (const Lines *lines, int first, int count, TbRgba color)
{
  for (int i = first; i < first + count; i++)
    if (!lines->is_flat[i] || lines->colors[i] != color)
      return FALSE;
  return TRUE;
}

/* The sum of the cuts that this grid makes along an axis, over the root of their number. */
static double
score_axis (const Lines *lines, const TbGrid *grid, int axis)
{
  int cell = grid->cell[axis];
  int pitch = cell + grid->spacing;
  int count = tb_grid_count (grid, axis, lines->size);
  int rest = lines->size - (grid->margin + count * pitch - grid->spacing);
  double sum = 0;

  for (int start = grid->margin + pitch; start < grid->margin + count * pitch; start += pitch)
    {
      int end = start - grid->spacing;

      if (!is_blank (lines, end, grid->spacing, lines->colors[grid->margin + cell]))
        return -INFINITY;
      sum += lines->cuts[start] + (grid->spacing ? lines->cuts[end] : 0);
    }

  double score = count > 1 ? sum / sqrt ((count - 1) * (grid->spacing ? 2 : 1)) : 0;
  return rest == grid->margin || rest == grid->spacing || rest == 0 ? score : 0.75 * score - 1;
}

/* The best cells for a margin and a spacing. Square ones are likelier. */
static void
try_gaps (const Lines lines[2], int margin, int spacing, Candidate *best)
{
  Candidate apart = { { { 0, 0 }, margin, spacing } };
  double scores[2] = { -INFINITY, -INFINITY };

  for (int cell = MIN_CELL; cell <= MAX (lines[0].size, lines[1].size) - margin; cell++)
    {
      Candidate square = { { { cell, cell }, margin, spacing } };

      for (int axis = 0; axis < 2; axis++)
        {
          double score =
              cell <= lines[axis].size - margin ? score_axis (&lines[axis], &square.grid, axis) : -INFINITY;

          square.score += score;
          if (score > scores[axis])
            {
              scores[axis] = score;
              apart.grid.cell[axis] = cell;
            }
        }
      if (square.score > best->score)
        *best = square;
    }

  apart.score = 0.85 * (scores[0] + scores[1]) - 0.5;
  if (apart.score > best->score)
    *best = apart;
}

/* Whether, in every cell, the line at `offset` is a copy of the one before. */
static gboolean
always_repeats (const Lines *lines, const TbGrid *grid, int axis, int offset)
{
  for (int i = 0; i < tb_grid_count (grid, axis, lines->size); i++)
    if (lines->steps[grid->margin + i * (grid->cell[axis] + grid->spacing) + offset] > 0)
      return FALSE;
  return TRUE;
}

/* An extruded gutter is lines that repeat at both ends of every cell, and only there: enlarged pixel art and
 * plain backgrounds have others. */
static int
find_extrusion (const Lines lines[2], const TbGrid *grid)
{
  int gutter = -1;

  for (int axis = 0; axis < 2; axis++)
    {
      int cell = grid->cell[axis];
      int own = 0;

      while (2 * own + MIN_CELL <= cell && always_repeats (&lines[axis], grid, axis, own + 1))
        own++;
      if (2 * own + MIN_CELL > cell || (gutter >= 0 && own != gutter))
        return 0;
      for (int offset = own + 1; offset < cell; offset++)
        if (always_repeats (&lines[axis], grid, axis, offset) != (offset >= cell - own))
          return 0;
      gutter = own;
    }
  return gutter;
}

static TbGridGuess
guess_grid (const Lines lines[2])
{
  Candidate best = { .score = LEAST_SCORE };
  int blank = 0;

  while (blank < MIN (MIN (lines[0].size, lines[1].size), MAX_SPACING)
         && is_blank (&lines[0], blank, 1, lines[0].colors[0])
         && is_blank (&lines[1], blank, 1, lines[0].colors[0]))
    blank++;

  for (int spacing = 0; spacing <= MAX_SPACING; spacing++)
    {
      try_gaps (lines, 0, spacing, &best);
      if (blank)
        try_gaps (lines, blank, spacing, &best);
    }
  if (best.grid.cell[0] == 0)
    return (TbGridGuess){ { { MAX (lines[0].size / 4, 1), MAX (lines[1].size / 4, 1) } } };

  TbGrid grid = best.grid;
  int gutter = find_extrusion (lines, &grid);
  return (TbGridGuess){ { { grid.cell[0] - 2 * gutter, grid.cell[1] - 2 * gutter },
                          grid.margin + gutter,
                          grid.spacing + 2 * gutter },
                        MIN ((best.score - LEAST_SCORE) / (SURE_SCORE - LEAST_SCORE), 1) };
}

const TbGridGuess *
tb_grid_detect (const TbImage *image)
{
  TbGridGuess **kept = &((TbImage *) image)->guess;

  if (g_once_init_enter (kept))
    {
      TbGridGuess *guess = g_new (TbGridGuess, 1);
      Lines lines[2];

      read_lines (image, lines);
      for (int axis = 0; axis < 2; axis++)
        find_cuts (&lines[axis], lines[!axis].size);
      *guess = guess_grid (lines);
      for (int axis = 0; axis < 2; axis++)
        {
          g_free (lines[axis].steps);
          g_free (lines[axis].cuts);
          g_free (lines[axis].is_flat);
          g_free (lines[axis].colors);
        }
      g_once_init_leave (kept, guess);
    }
  return *kept;
}
