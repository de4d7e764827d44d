#include "core/tb-grid.h"

#include <math.h>

#include "core/tb-layout.h"

#define MIN_CELL 4
#define MAX_SPACING 64

/* A step between two texels counts up to this many codes, so that a few strong ones do not outweigh a line.
 */
#define FULL_STEP 64

/* Scores are in standard deviations. A larger image has more grids that fit by chance, so a grid needs the
 * first for each doubling of the image's side. With the second more than that, it is certain. */
#define SCORE_PER_DOUBLING 0.6
#define SURE_EXCESS 4.0

/* The confidence in a grid that fits the texels, where another would too. */
#define DOUBTFUL 0.5

/* The columns (axis 0) or rows of an image. */
typedef struct
{
  int size;
  double *steps;        /* from the line before, summed along it */
  double *cuts;         /* how much each step stands out, in standard deviations */
  gboolean *is_crossed; /* somewhere, both it and the line before are visible */
  gboolean *is_flat;    /* the line is one colour, */
  TbRgba *colors;       /* which is this */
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

      lines[axis] = (Lines){ size,
                             g_new0 (double, size),
                             g_new0 (double, size),
                             g_new0 (gboolean, size),
                             g_new (gboolean, size),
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
          TbRgba left = get_visible (row[MAX (x - 1, 0)]);

          lines[0].steps[x] += get_step (texel, left);
          down += get_step (texel, get_visible (above[x]));
          lines[0].is_crossed[x] |= x > 0 && texel && left;
          lines[1].is_crossed[y] |= y > 0 && texel && get_visible (above[x]);
          lines[0].is_flat[x] &= texel == lines[0].colors[x];
          lines[1].is_flat[y] &= texel == lines[1].colors[y];
        }
      lines[1].steps[y] = down;
    }
}

/* The second least of the four steps round one. A spacing or a border makes two or three high ones in a row.
 */
static double
get_surroundings (const Lines *lines, int i, int unit)
{
  double least[2] = { INFINITY, INFINITY };

  for (int near = MAX (i - 2 * unit, unit); near <= MIN (i + 2 * unit, lines->size - 1); near += unit)
    if (near != i)
      {
        least[1] = MIN (least[1], MAX (least[0], lines->steps[near]));
        least[0] = MIN (least[0], lines->steps[near]);
      }
  return isfinite (least[1]) ? least[1] : 0;
}

/* The side of a dot, where the whole image is enlarged pixel art. Larger blocks are cells of a plain colour.
 */
static int
find_unit (const Lines *lines)
{
  int unit = 0;
  int n_steps = 0;

  for (int i = 1; i < lines->size; i++)
    n_steps += lines->steps[i] > 0;
  for (int i = 1; i < lines->size; i++)
    for (int rest = lines->steps[i] > 0 ? i : 0; rest > 0;)
      {
        int next = unit % rest;

        unit = rest;
        rest = next;
      }
  return unit > 0 && unit < 2 * MIN_CELL && 4 * n_steps * unit > 3 * lines->size ? unit : 1;
}

static void
find_cuts (Lines *lines)
{
  int unit = find_unit (lines);
  int count = (lines->size - 1) / unit;
  double squares = 0;
  double mean = 0;

  for (int i = unit; i < lines->size; i += unit)
    {
      lines->cuts[i] = sqrt (lines->steps[i]) - sqrt (get_surroundings (lines, i, unit));
      mean += lines->cuts[i] / count;
    }
  for (int i = 1; i < lines->size; i++)
    {
      lines->cuts[i] -= mean;
      squares += i % unit ? 0 : lines->cuts[i] * lines->cuts[i];
    }
  for (int i = 1; squares > 1e-12 && i < lines->size; i++)
    lines->cuts[i] /= sqrt (squares / count);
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

/* Whether cells are pixel art that was enlarged by `factor`: lines come in runs of it, and seldom longer. */
static gboolean
is_enlarged (const Lines *lines, const TbGrid *grid, int axis, int factor)
{
  int balance = 0;

  for (int offset = 1; offset < grid->cell[axis]; offset++)
    if (offset % factor == 0)
      balance += always_repeats (lines, grid, axis, offset) ? -1 : 1;
    else if (!always_repeats (lines, grid, axis, offset))
      return FALSE;
  return balance > 0;
}

/* An extruded gutter is as many lines that repeat at both ends of every cell. */
static int
find_extrusion (const Lines lines[2], const TbGrid *grid)
{
  int gutter = -1;

  for (int axis = 0; axis < 2; axis++)
    {
      int cell = grid->cell[axis];
      int runs[2] = { 0, 0 };

      for (int end = 0; end < 2; end++)
        while (2 * runs[end] + MIN_CELL <= cell
               && always_repeats (&lines[axis], grid, axis, end ? cell - 1 - runs[end] : runs[end] + 1))
          runs[end]++;

      if (is_enlarged (&lines[axis], grid, axis, runs[0] + 1) || runs[0] != runs[1]
          || 2 * runs[0] + MIN_CELL > cell || (gutter >= 0 && runs[0] != gutter))
        return 0;
      gutter = runs[0];
    }
  return gutter;
}

/* Moves the edges of each cell inwards. */
static TbGrid
shrink (TbGrid grid, int by)
{
  return (
      TbGrid){ { grid.cell[0] - 2 * by, grid.cell[1] - 2 * by }, grid.margin + by, grid.spacing + 2 * by };
}

static TbGridGuess
find_edges (const Lines lines[2])
{
  double least = SCORE_PER_DOUBLING * log2 (MAX (lines[0].size, lines[1].size));
  Candidate best = { .score = least };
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
  return (TbGridGuess){ best.grid, MIN ((best.score - least) / SURE_EXCESS, 1) };
}

/* How many sprites a pitch makes along an axis, or 0 if it cuts through one or leaves a strip empty. */
static int
count_sprites (const Lines *lines, int pitch)
{
  int count = (lines->size + pitch / 4) / pitch;
  int end = count * pitch;

  for (int start = 0; start < end; start += pitch)
    if (lines->is_crossed[start] || is_blank (lines, start, MIN (pitch, lines->size - start), 0))
      return 0;
  return end < lines->size && lines->is_crossed[end] ? 0 : count;
}

/* Sprites on a clear ground have no edges in common, but nothing crosses from one's cell to the next. The
 * most cells win, then those that divide the image, then square ones. */
static gboolean
find_sprites (const Lines lines[2], TbGrid *grid)
{
  int counts[2] = { 0, 0 };

  *grid = (TbGrid){ 0 };
  for (int axis = 1; axis >= 0; axis--)
    for (int pitch = 2 * MIN_CELL, best = 0; pitch <= lines[axis].size; pitch++)
      {
        int count = count_sprites (&lines[axis], pitch);
        int merit = 4 * count + 2 * (lines[axis].size % pitch == 0) + (axis == 0 && pitch == grid->cell[1]);

        if (count > 0 && merit > best)
          {
            best = merit;
            counts[axis] = count;
            grid->cell[axis] = pitch;
          }
      }
  return MIN (counts[0], counts[1]) > 1 || counts[0] * counts[1] > 2;
}

static TbGridGuess
guess_grid (const Lines lines[2])
{
  TbGridGuess guess = find_edges (lines);
  TbGrid *grid = &guess.grid;
  TbGrid sprites;

  if (find_sprites (lines, &sprites)
      && (guess.confidence < DOUBTFUL
          || (grid->spacing == 0 && (sprites.cell[0] > grid->cell[0] || sprites.cell[1] > grid->cell[1]))))
    return (TbGridGuess){ sprites, DOUBTFUL };
  if (grid->cell[0] == 0)
    return (TbGridGuess){ { { MAX (lines[0].size / 4, 1), MAX (lines[1].size / 4, 1) } } };

  /* Cells often have a line through the middle too. Gutters tell which lines are their edges. */
  for (int parts = 1; parts <= (grid->spacing ? 1 : 2); parts++)
    {
      TbGrid whole = { { parts * grid->cell[0], parts * grid->cell[1] }, grid->margin, grid->spacing };
      int gutter = find_extrusion (lines, &whole);

      if (gutter > 0)
        return (TbGridGuess){ shrink (whole, gutter), guess.confidence };
    }

  /* A line round each cell looks like a spacing. Sides tend to be multiples of 8. */
  if (grid->margin > 0 && grid->spacing == 2 * grid->margin && grid->cell[0] % 8 == 6
      && grid->cell[1] % 8 == 6)
    return (TbGridGuess){ shrink (*grid, -1), MIN (guess.confidence, DOUBTFUL) };
  return guess;
}

/* A grid too fine to draw, such as a large JPEG's blocks, is no more than a hint at one that can be. */
static TbGridGuess
coarsen (TbGridGuess guess, const TbImage *image)
{
  TbGrid *grid = &guess.grid;

  while ((gint64) tb_grid_count (grid, 0, image->width) * tb_grid_count (grid, 1, image->height)
         > TB_MAX_QUADS)
    {
      for (int axis = 0; axis < 2; axis++)
        grid->cell[axis] = 2 * grid->cell[axis] + grid->spacing;
      guess.confidence = MIN (guess.confidence, DOUBTFUL);
    }
  return guess;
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
        find_cuts (&lines[axis]);
      *guess = coarsen (guess_grid (lines), image);
      guess->is_sheet = guess->confidence >= TB_GRID_SURE && guess->grid.cell[0] > 8;
      for (int axis = 0; axis < 2; axis++)
        {
          g_free (lines[axis].steps);
          g_free (lines[axis].cuts);
          g_free (lines[axis].is_crossed);
          g_free (lines[axis].is_flat);
          g_free (lines[axis].colors);
        }
      g_once_init_leave (kept, guess);
    }
  return *kept;
}
