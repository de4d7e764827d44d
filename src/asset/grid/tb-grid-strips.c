#include "asset/grid/tb-grid-strips.h"

#include <math.h>

/* The foreground in a gap, as a share of a mean line's. */
#define MAX_SPILL 0.2

void
tb_strips_find_gap_core (const TbStrips *strips, int index, int *first, int *end)
{
  const TbGridLines *lines = strips->lines;
  int start = tb_strips_get_start (strips, index);

  *first = index > 0 ? start - strips->spacing : 0;
  *end = index < strips->count ? start : MIN (*first + strips->margin, lines->size);
  if (index > 0)
    *first = MIN (*first + lines->copies_after[*first - 1], *end);
  if (index < strips->count)
    *end = MAX (*end - lines->copies_before[start], *first);
}

gboolean
tb_strips_have_possible_gaps (const TbStrips *strips)
{
  const TbGridLines *lines = strips->lines;
  double spill = MAX_SPILL * lines->total_foreground[lines->size] / lines->size;
  int n_spills = 0;

  for (int index = 0; index <= strips->count; index++)
    {
      int start = tb_strips_get_start (strips, index);
      int first, end;

      tb_strips_find_gap_core (strips, index, &first, &end);
      if (lines->plain_run[first] < end - first && (index < strips->count || strips->count < 4)
          && (++n_spills > 2 * (strips->count - 1) / 3
              || lines->total_foreground[end] - lines->total_foreground[first] > spill * (end - first)))
        return FALSE;
      if (index > 0 && index < strips->count && first == end && first < start
          && first - (start - strips->spacing) != start - end && lines->detail[first] > 0
          && lines->detail[first - 1] > 0)
        return FALSE;
    }
  return TRUE;
}

/* The line at one end of a strip: side 0 is its first, and side 1 its last. */
static int
get_edge (const TbStrips *strips, int index, int side)
{
  return tb_strips_get_start (strips, index) + side * (strips->cell - 1);
}

void
tb_strips_measure_gutters (const TbStrips *strips, double rarity_of_copies, double *clues)
{
  const TbGridLines *lines = strips->lines;
  int inside[2] = { G_MAXINT, G_MAXINT }; /* the fewest copies within each end */
  int outside = MIN (strips->margin, strips->spacing / 2);
  int n_ends = 0;

  for (int index = 0; index < strips->count; index++)
    for (int side = 0; side < 2; side++)
      {
        int edge = get_edge (strips, index, side);
        int inwards = side ? lines->copies_before[edge] : lines->copies_after[edge];

        if (lines->detail[edge] > 0 && inwards < strips->cell - 1)
          {
            n_ends++;
            inside[side] = MIN (inside[side], inwards);
            outside = MIN (outside, side ? lines->copies_after[edge] : lines->copies_before[edge]);
          }
      }
  if (n_ends == 0)
    return;

  int spare = MIN (inside[0], inside[1]) - (lines->scale - 1);
  if (spare > 0 && outside > 0)
    clues[TB_CLUE_NARROW_GUTTER] = log1p (n_ends * rarity_of_copies);
  else if (spare > 0)
    clues[inside[0] == inside[1] ? TB_CLUE_MISSED_GUTTER : TB_CLUE_THICK_EDGES] = log1p (n_ends);
  else if (spare == 0 && outside > 0)
    {
      clues[TB_CLUE_EXTRUDED] = 1;
      clues[TB_CLUE_EXTRUDED_ENDS] = log1p (n_ends * rarity_of_copies);
      clues[TB_CLUE_EXTRUDED_WIDTH] = log (outside);
    }
}

/* How many plain lines every strip that holds anything has at one end. */
static int
count_plain_lines (const TbStrips *strips, int side)
{
  int fewest = strips->cell / 2;

  for (int index = 0; index < strips->count; index++)
    if (tb_strips_sum (strips, strips->lines->total_foreground, index) > 0)
      {
        int count = 0;

        while (count < fewest
               && strips->lines->plain_run[get_edge (strips, index, side) + (side ? -count : count)])
          count++;
        fewest = count;
      }
  return fewest;
}

void
tb_strips_measure_plain_gaps (const TbStrips *strips, double *clues)
{
  const TbGridLines *lines = strips->lines;
  int depths[2] = { count_plain_lines (strips, 0), count_plain_lines (strips, 1) };
  TbSum strays = { 0 };
  TbSum filled[2] = { 0 }; /* at the cells' edges, and past the plain lines that they all have there */

  for (int side = 0; side < 2; side++)
    {
      int depth = depths[side];
      int outwards = side ? 1 : -1;

      for (int index = 0; index < strips->count; index++)
        {
          int edge = get_edge (strips, index, side);
          int beyond = edge + outwards;
          int first = edge - depth * outwards;
          double mean = tb_strips_sum (strips, lines->total_foreground, index) / strips->cell;

          if (mean == 0)
            continue;
          if (depth > 0)
            tb_sum_add (&filled[1],
                        pow (MIN (MAX (lines->foreground[first] - lines->foreground[edge], 0) / mean, 1), 2));
          if ((strips->spacing > 0 || (strips->margin > 0 && index == side * (strips->count - 1)))
              && beyond >= 0 && beyond < lines->size
              && (lines->plain_run[beyond] > 0 || lines->steps[MAX (edge, beyond)] > 0))
            {
              tb_sum_add (&filled[0],
                          MIN (lines->foreground[edge] / mean, 1) * (lines->steps[MAX (edge, beyond)] > 0));
              clues[TB_CLUE_COLORED_GAP] = fmax (clues[TB_CLUE_COLORED_GAP],
                                                 !lines->is_cut_out || lines->foreground[beyond] > mean / 2);
              tb_sum_add (&strays, lines->detail[beyond] > 0);
            }
        }
    }
  clues[TB_CLUE_STRAYS_IN_GAP] = sqrt (tb_sum_get_mean (strays));
  clues[TB_CLUE_FILLED_TO_GAP] = tb_sum_get_mean (filled[0]) * log1p (filled[0].count);
  clues[TB_CLUE_COLORED_GAP_ODD_SIDE] =
      clues[TB_CLUE_COLORED_GAP] && strips->cell % 8 == 6 && strips->spacing == 2 * strips->margin;
  clues[TB_CLUE_OUTLINED] = depths[0] == 1 && depths[1] == 1 && strips->cell % 8 == 0
                            && (!lines->is_cut_out || lines->foreground[strips->margin] > 0);
  if (!clues[TB_CLUE_OUTLINED])
    clues[TB_CLUE_MISSED_SPACING] = tb_sum_get_mean (filled[1]) * log1p (filled[1].count);
}
