#include "asset/grid/tb-grid-cells.h"

#include <math.h>

/* Along each axis: the cells that are looked at, the samples in one, and the blocks that those are averaged
 * in. */
#define MAX_CELLS 32
#define N_SAMPLES 16
#define N_BLOCKS 4

/* In codes. Blocks that differ by no more are the same, and samples that do are one colour. */
#define NOISE 8

typedef struct
{
  int corner[2];
  TbRgba blocks[N_BLOCKS * N_BLOCKS];
  TbRgba mean;
  int n_foreground; /* samples */
  gboolean is_plain;
  int kind; /* the index of the first cell that looks the same */
} Cell;

typedef struct
{
  const TbImage *image;
  const TbGridLines *lines;
  const TbGrid *grid;
} Sheet;

static TbRgba
get_texel (const Sheet *sheet, int x, int y)
{
  return tb_grid_get_foreground (tb_image_get_row (sheet->image, y)[x], sheet->lines->key);
}

static int
get_offset (const Sheet *sheet, int axis, int sample)
{
  return sample * (sheet->grid->cell[axis] - 1) / (N_SAMPLES - 1);
}

static TbRgba
get_mean (const int sums[4], int count)
{
  return TB_RGBA (sums[0] / count, sums[1] / count, sums[2] / count, sums[3] / count);
}

/* Adds to `edges` where the cell's samples differ from those before them. */
static void
read_cell (const Sheet *sheet, Cell *cell, int edges[N_SAMPLES][N_SAMPLES])
{
  TbRgba samples[N_SAMPLES][N_SAMPLES];
  int sums[N_BLOCKS * N_BLOCKS][4] = { 0 };
  int total[4] = { 0 };

  cell->is_plain = TRUE;
  for (int j = 0; j < N_SAMPLES; j++)
    for (int i = 0; i < N_SAMPLES; i++)
      {
        TbRgba texel = samples[j][i] = get_texel (sheet, cell->corner[0] + get_offset (sheet, 0, i),
                                                  cell->corner[1] + get_offset (sheet, 1, j));

        cell->n_foreground += texel != 0;
        cell->is_plain &= tb_rgba_distance (texel, samples[0][0]) <= NOISE;
        edges[j][i] += MAX (tb_rgba_distance (texel, samples[j][MAX (i - 1, 0)]),
                            tb_rgba_distance (texel, samples[MAX (j - 1, 0)][i]))
                       > 2 * NOISE;
        for (int c = 0; c < 4; c++)
          {
            sums[j * N_BLOCKS / N_SAMPLES * N_BLOCKS + i * N_BLOCKS / N_SAMPLES][c] +=
                tb_rgba_channel (texel, c);
            total[c] += tb_rgba_channel (texel, c);
          }
      }
  for (int block = 0; block < N_BLOCKS * N_BLOCKS; block++)
    cell->blocks[block] = get_mean (sums[block], N_SAMPLES * N_SAMPLES / (N_BLOCKS * N_BLOCKS));
  cell->mean = get_mean (total, N_SAMPLES * N_SAMPLES);
}

static gboolean
look_the_same (const Cell *a, const Cell *b)
{
  for (int block = 0; block < N_BLOCKS * N_BLOCKS; block++)
    if (tb_rgba_distance (a->blocks[block], b->blocks[block]) > NOISE)
      return FALSE;
  return TRUE;
}

static int
find_kind (const Cell *cells, int index)
{
  int kind = 0;

  while (kind < index && (cells[kind].kind != kind || !look_the_same (&cells[kind], &cells[index])))
    kind++;
  return kind;
}

/* Whether the art breaks off between a cell and the next along `axis`: hardly anything crosses, or the step
 * across is well over those just inside. */
static gboolean
are_separate (const Sheet *sheet, const Cell *cell, int axis)
{
  int last = cell->corner[axis] + sheet->grid->cell[axis] - 1;
  int first = last + 1 + sheet->grid->spacing;
  int depth = MIN (sheet->lines->scale, sheet->grid->cell[axis] - 1);
  int places[] = { last - depth, last, first, first + depth };
  int steps[3] = { 0 };
  int n_crossings = 0;

  for (int sample = 0; sample < N_SAMPLES; sample++)
    {
      int along = cell->corner[!axis] + get_offset (sheet, !axis, sample);
      TbRgba texels[4];

      for (int i = 0; i < 4; i++)
        texels[i] = axis ? get_texel (sheet, along, places[i]) : get_texel (sheet, places[i], along);
      for (int i = 0; i < 3; i++)
        steps[i] += tb_rgba_distance (texels[i], texels[i + 1]);
      n_crossings += texels[1] && texels[2];
    }
  return n_crossings == 0 || steps[1] > 1.5 * MIN (steps[0], steps[2]) + 2 * NOISE * N_SAMPLES;
}

/* The commonest kind of plain cell, or -1. */
static int
find_filler (const Cell *cells, int n_cells, int *count)
{
  g_autofree int *counts = g_new0 (int, n_cells);
  int filler = -1;

  *count = 1;
  for (int i = 0; i < n_cells; i++)
    if (cells[i].n_foreground > 0 && cells[i].is_plain && ++counts[cells[i].kind] > *count)
      {
        filler = cells[i].kind;
        *count = counts[filler];
      }
  *count = filler < 0 ? 0 : *count;
  return filler;
}

static void
compare_neighbors (TbGridCells *survey, const Sheet *sheet, const Cell *cells, const int count[2], int filler)
{
  int n_pairs = 0;

  for (int index = 0; index < count[0] * count[1]; index++)
    for (int axis = 0; axis < 2; axis++)
      if ((axis ? index / count[0] : index % count[0]) + 1 < count[axis])
        {
          const Cell *cell = &cells[index];
          const Cell *next = cell + (axis ? count[0] : 1);

          if (cell->n_foreground == 0 || next->n_foreground == 0
              || (cell->kind == filler && next->kind == filler))
            continue;
          n_pairs++;
          survey->separation += are_separate (sheet, cell, axis);
          survey->twins += cell->kind == next->kind;
          survey->variety += tb_rgba_distance (cell->mean, next->mean);
        }
  survey->separation = n_pairs ? survey->separation / n_pairs : 1;
  survey->twins /= MAX (n_pairs, 1);
  survey->variety /= MAX (n_pairs, 1);
}

static double
get_scatter (const Cell *cells, const int count[2])
{
  double sum = 0;

  for (int row = 0; row < count[1]; row++)
    for (int column = 0; column < count[0]; column++)
      {
        int nearest = 255;

        for (int j = MAX (row - 1, 0); j <= MIN (row + 1, count[1] - 1); j++)
          for (int i = MAX (column - 1, 0); i <= MIN (column + 1, count[0] - 1); i++)
            if (i != column || j != row)
              nearest = MIN (nearest, tb_rgba_distance (cells[row * count[0] + column].mean,
                                                        cells[j * count[0] + i].mean));
        sum += nearest;
      }
  return sum / (count[0] * count[1]);
}

/* The chance that another cell has an edge where one does, less that of having one anywhere. */
static double
get_likeness (const Sheet *sheet, int edges[N_SAMPLES][N_SAMPLES], int n_cells)
{
  double sum = 0;
  double pairs = 0;
  int n_places = 0;

  /* In a small cell, some samples are the same texel. */
  for (int j = 1; j < N_SAMPLES; j++)
    for (int i = 1; i < N_SAMPLES; i++)
      if (get_offset (sheet, 0, i) > get_offset (sheet, 0, i - 1)
          && get_offset (sheet, 1, j) > get_offset (sheet, 1, j - 1))
        {
          sum += edges[j][i];
          pairs += edges[j][i] * (edges[j][i] - 1.0);
          n_places++;
        }
  return sum > 0 && n_cells > 1 ? pairs / (sum * (n_cells - 1)) - sum / (n_places * n_cells) : 0;
}

TbGridCells
tb_grid_survey_cells (const TbImage *image, const TbGridLines lines[2], const TbGrid *grid)
{
  Sheet sheet = { image, lines, grid };
  int count[2] = { MIN (tb_grid_count (grid, 0, image->width), MAX_CELLS),
                   MIN (tb_grid_count (grid, 1, image->height), MAX_CELLS) };
  int n_cells = count[0] * count[1];
  g_autofree Cell *cells = g_new0 (Cell, n_cells);
  int edges[N_SAMPLES][N_SAMPLES] = { 0 };
  TbGridCells survey = { 0 };
  int n_filler;

  for (int index = 0; index < n_cells; index++)
    {
      Cell *cell = &cells[index];

      cell->corner[0] = grid->margin + index % count[0] * (grid->cell[0] + grid->spacing);
      cell->corner[1] = grid->margin + index / count[0] * (grid->cell[1] + grid->spacing);
      read_cell (&sheet, cell, edges);
      cell->kind = find_kind (cells, index);
      if (cell->n_foreground > 0)
        {
          survey.n_filled++;
          survey.n_kinds += cell->kind == index;
          survey.plain += cell->is_plain;
          survey.solid += cell->n_foreground == N_SAMPLES * N_SAMPLES;
        }
    }

  compare_neighbors (&survey, &sheet, cells, count, find_filler (cells, n_cells, &n_filler));
  survey.filler = (double) n_filler / MAX (survey.n_filled, 1);
  survey.plain /= MAX (survey.n_filled, 1);
  survey.solid /= MAX (survey.n_filled, 1);
  survey.likeness = get_likeness (&sheet, edges, survey.n_filled);
  survey.scatter = get_scatter (cells, count);
  return survey;
}
