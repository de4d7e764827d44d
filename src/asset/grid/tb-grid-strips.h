/* The columns or rows of a grid's cells, and the gaps between them. Private to tb-grid-evidence.c. */
#pragma once

#include "asset/grid/tb-grid-evidence.h"

/* A grid along one axis. A strip is a column or a row of its cells. */
typedef struct
{
  const TbGridLines *lines;
  int cell, margin, spacing;
  int pitch, count;
} TbStrips;

typedef struct
{
  double sum;
  int count;
} TbSum;

static inline void
tb_sum_add (TbSum *sum, double value)
{
  sum->sum += value;
  sum->count++;
}

static inline double
tb_sum_get_mean (TbSum sum)
{
  return sum.count ? sum.sum / sum.count : 0;
}

static inline int
tb_strips_get_start (const TbStrips *strips, int index)
{
  return strips->margin + index * strips->pitch;
}

static inline double
tb_strips_sum (const TbStrips *strips, const double *totals, int index)
{
  return totals[tb_strips_get_start (strips, index) + strips->cell]
         - totals[tb_strips_get_start (strips, index)];
}

/* The lines of the gap before strip `index` that are no copies of the cells beside it: from `*first`, up to
 * `*end`. The gap after the last strip is taken to be as wide as the margin. */
void tb_strips_find_gap_core (const TbStrips *strips, int index, int *first, int *end);

/* A gap is plain, but for a gutter that is as wide on both sides. Art spills into a few of a real sheet's. */
gboolean tb_strips_have_possible_gaps (const TbStrips *strips);

/* A gutter is copies of a cell's edge. Counted from the gap inwards they stop at the edge, or in enlarged art
 * at the end of its dots, unless the art happens to go on. */
void tb_strips_measure_gutters (const TbStrips *strips, double rarity_of_copies, double *clues);

/* Tiles fill their cells right up to a plain gap, where sprites leave room. */
void tb_strips_measure_plain_gaps (const TbStrips *strips, double *clues);
