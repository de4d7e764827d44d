#include "asset/grid/tb-grid-evidence.h"

#include <math.h>

#include "asset/grid/tb-grid-strips.h"

/* In standard deviations. */
#define STRONG_CUT 2.0
#define SHARP_CUT 0.8

/* A grid may be mistaken for one with this many times as many cells, or as few. */
static const int factors[] = { 2, 3, 5 };

enum
{
  WAVE_DETAIL,
  WAVE_STEPS,
  N_WAVES,
};

struct TbGridAxis
{
  const TbGridLines *lines;
  int extent;                    /* up to the last line with any detail */
  double *waves[N_WAVES];        /* with a mean of 0 over `extent` */
  double *correlations[N_WAVES]; /* by lag; NAN until needed */
  double strong_cuts;
  double rarity_of_copies; /* minus the logarithm of the chance that a line is repeated past its dots */
};

static double
get_deviation (TbSum values, TbSum squares)
{
  return sqrt (MAX (tb_sum_get_mean (squares) - pow (tb_sum_get_mean (values), 2), 0));
}

/* How far a sum of standard scores is from chance. Its logarithm, as the lines are far from independent. */
static double
get_significance (TbSum sum)
{
  return sum.count ? asinh (sum.sum / sqrt (sum.count) / 2) : 0;
}

static double
get_strength (const TbGridLines *lines, int i)
{
  return MAX ((lines->cuts[TB_CUT_STEP][i] + lines->cuts[TB_CUT_STRAIGHT][i]) / 2 - STRONG_CUT / 2, 0);
}

TbGridAxis *
tb_grid_axis_new (const TbGridLines *lines)
{
  TbGridAxis *axis = g_new0 (TbGridAxis, 1);
  TbSum repeated = { 0.5, 1 };

  axis->lines = lines;
  for (int i = 0; i < lines->size; i++)
    {
      axis->extent = lines->detail[i] > 0 || lines->steps[i] > 0 ? i + 1 : axis->extent;
      axis->strong_cuts += get_strength (lines, i);
      if (lines->detail[i] > 0 && lines->copies_before[i] == 0)
        tb_sum_add (&repeated, lines->copies_after[i] >= lines->scale);
    }
  axis->rarity_of_copies = -log (tb_sum_get_mean (repeated));
  for (int wave = 0; wave < N_WAVES; wave++)
    {
      double *values = axis->waves[wave] = g_new (double, lines->size);
      double mean = 0;

      axis->correlations[wave] = g_new (double, lines->size + 1);
      for (int i = 0; i <= lines->size; i++)
        axis->correlations[wave][i] = NAN;
      for (int i = 0; i < lines->size; i++)
        {
          values[i] = wave == WAVE_DETAIL ? sqrt (lines->detail[i]) : lines->cuts[TB_CUT_STEP][i];
          mean += i < axis->extent ? values[i] / axis->extent : 0;
        }
      for (int i = 0; i < lines->size; i++)
        values[i] -= mean;
    }
  return axis;
}

void
tb_grid_axis_free (TbGridAxis *axis)
{
  for (int wave = 0; wave < N_WAVES; wave++)
    {
      g_free (axis->waves[wave]);
      g_free (axis->correlations[wave]);
    }
  g_free (axis);
}

static double
correlate (TbGridAxis *axis, int wave, int lag)
{
  double *kept = &axis->correlations[wave][MIN (lag, axis->lines->size)];

  if (isnan (*kept))
    {
      const double *values = axis->waves[wave];
      double product = 0;
      double squares = 1e-6;

      for (int i = lag; i < axis->extent; i++)
        {
          product += values[i] * values[i - lag];
          squares += values[i] * values[i] + values[i - lag] * values[i - lag];
        }
      *kept = 2 * product / squares;
    }
  return *kept;
}

/* A smooth wave correlates with itself at any short lag, so only a rise over the lags nearby counts. */
static double
get_repetition (TbGridAxis *axis, int wave, int lag)
{
  int aside = wave == WAVE_DETAIL ? MAX (lag / 4, 1) : axis->lines->scale;

  if (lag <= aside + 1 || lag >= axis->extent)
    return 0;
  return correlate (axis, wave, lag)
         - (correlate (axis, wave, lag - aside) + correlate (axis, wave, lag + aside)) / 2;
}

static void
measure_repetition (TbGridAxis *axis, const TbStrips *strips, double *clues)
{
  for (int wave = 0; wave < N_WAVES; wave++)
    {
      double *clue = &clues[wave == WAVE_DETAIL ? TB_CLUE_DETAIL_REPEATS : TB_CLUE_STEPS_REPEAT];

      if (strips->count > 1)
        clue[0] = get_repetition (axis, wave, strips->pitch) * log (MIN (strips->count, 16));
      for (gsize f = 0; f < G_N_ELEMENTS (factors); f++)
        if (strips->pitch % factors[f] == 0)
          clue[1] = fmax (clue[1], get_repetition (axis, wave, strips->pitch / factors[f]));
    }
}

static void
measure_sizes (const TbStrips *strips, double *clues)
{
  const TbGridLines *lines = strips->lines;
  int cell = strips->cell;
  int end = tb_strips_get_start (strips, strips->count) - strips->spacing;
  int rest = lines->size - end;

  clues[TB_CLUE_SIDE_16_OR_32] = cell == 16 || cell == 32;
  clues[TB_CLUE_SIDE_POWER_OF_2] = (cell & (cell - 1)) == 0;
  clues[TB_CLUE_SIDE_OF_8S] = cell % 8 == 0;
  clues[TB_CLUE_SIDE_EVEN] = cell % 2 == 0;
  clues[TB_CLUE_SIDE_SMALL] = fmax (log2 (16.0 * sqrt (lines->scale) / cell), 0);
  clues[TB_CLUE_COUNT] = log (MIN (strips->count, 64));
  clues[TB_CLUE_COUNT_IS_1] = strips->count == 1;
  clues[TB_CLUE_COUNT_IS_2] = strips->count == 2;
  clues[TB_CLUE_FITS] = rest == strips->margin || (rest == strips->spacing && strips->margin == 0);
  clues[TB_CLUE_NEARLY_FITS] = !clues[TB_CLUE_FITS] && strips->count > 3
                               && MIN (ABS (rest - strips->margin), strips->pitch - rest) <= 2;
  clues[TB_CLUE_LEFTOVER_DETAIL] = !clues[TB_CLUE_NEARLY_FITS] && rest > strips->margin
                                   && lines->plain_run[end + strips->margin] < rest - strips->margin;
}

/* How steadily, and how often, the lines that would divide cells into `parts` have contrast. */
static double
get_contrast_inside (const TbStrips *strips, int parts)
{
  TbSum values = { 0 };
  TbSum squares = { 0 };

  for (int index = 0; index < strips->count && strips->cell % parts == 0; index++)
    for (int part = 1; part < parts; part++)
      {
        double value =
            strips->lines->contrast[tb_strips_get_start (strips, index) + part * strips->cell / parts];

        tb_sum_add (&values, value);
        tb_sum_add (&squares, value * value);
      }
  return (tb_sum_get_mean (values) - 3 * get_deviation (values, squares)) * log (MAX (values.count, 1));
}

static void
measure_cuts (const TbGridAxis *axis, const TbStrips *strips, double *clues)
{
  const TbGridLines *lines = strips->lines;
  TbSum joins[TB_N_CUTS] = { 0 };
  TbSum between[TB_N_CUTS][G_N_ELEMENTS (factors)] = { 0 };
  TbSum contrast = { 0 };
  TbSum sharp = { 0 };
  TbSum dead = { 0 };
  double least_contrast = 1;
  double strong = 0;

  for (int index = 1; index < strips->count; index++)
    {
      int first, end;

      tb_strips_find_gap_core (strips, index, &first, &end);
      if (lines->foreground[first - 1] + lines->foreground[end] == 0)
        continue;
      for (int cut = 0; cut < TB_N_CUTS; cut++)
        {
          double value = (lines->cuts[cut][first] + lines->cuts[cut][end]) / 2;

          tb_sum_add (&joins[cut], value);
          for (gsize f = 0; f < G_N_ELEMENTS (factors); f++)
            if (index % factors[f])
              tb_sum_add (&between[cut][f], value);
        }
      tb_sum_add (&contrast, (lines->contrast[first] + lines->contrast[end]) / 2);
      least_contrast = MIN (least_contrast, (lines->contrast[first] + lines->contrast[end]) / 2);
      tb_sum_add (&dead, lines->steps[first] + lines->steps[end] == 0);
      tb_sum_add (&sharp, MAX (lines->cuts[TB_CUT_STEP][first], lines->cuts[TB_CUT_STEP][end]) > SHARP_CUT);
      strong += get_strength (lines, first) + (end > first ? get_strength (lines, end) : 0);
    }

  for (int cut = 0; cut < TB_N_CUTS; cut++)
    {
      double *clue = &clues[cut == TB_CUT_STEP ? TB_CLUE_STEP_JOINS : TB_CLUE_STRAIGHT_JOINS];

      clue[0] = clue[1] = get_significance (joins[cut]);
      for (gsize f = 0; f < G_N_ELEMENTS (factors); f++)
        {
          TbSum inside = { 0 };

          for (int index = 0; index < strips->count && strips->cell % factors[f] == 0; index++)
            for (int part = 1; part < factors[f]; part++)
              tb_sum_add (
                  &inside,
                  lines->cuts[cut][tb_strips_get_start (strips, index) + part * strips->cell / factors[f]]);
          clue[1] = fmin (clue[1], get_significance (between[cut][f]));
          clue[2] = fmax (clue[2], get_significance (inside));
        }
    }
  for (gsize f = 0; f < G_N_ELEMENTS (factors); f++)
    clues[TB_CLUE_CONTRAST_INSIDE] =
        fmax (clues[TB_CLUE_CONTRAST_INSIDE], get_contrast_inside (strips, factors[f]));
  clues[TB_CLUE_CONTRAST] = tb_sum_get_mean (contrast);
  clues[TB_CLUE_LEAST_CONTRAST] = MAX (least_contrast, 0) * log1p (contrast.count);
  clues[TB_CLUE_DEAD_JOINS] = sqrt (tb_sum_get_mean (dead));
  clues[TB_CLUE_SHARP_JOINS] = sharp.sum / (sharp.count + 1);
  clues[TB_CLUE_MANY_SHARP_JOINS] = pow (tb_sum_get_mean (sharp), 4) * log (MAX (sharp.count, 1));
  clues[TB_CLUE_STRAY_CUTS] = strips->count > 1 ? 1 - strong / (axis->strong_cuts + 1) : 0;
}

/* How freely boundary `i` passes between the foreground within `reach` of it, from 0 to 1. Where a side has
 * none it is `otherwise`. */
static double
get_clearance (const TbGridLines *lines, int i, int reach, double otherwise)
{
  const double *totals = lines->total_crossings;
  double before = totals[i] - totals[MAX (i - reach, 0)];
  double after = totals[MIN (i + 1 + reach, lines->size)] - totals[i + 1];

  return MIN (before, after) > 0 ? MAX (1 - 2 * reach * lines->crossings[i] / MIN (before, after), 0)
                                 : otherwise;
}

static void
measure_crossings (const TbStrips *strips, double *clues)
{
  const TbGridLines *lines = strips->lines;
  TbSum crossings = { 0 };
  double clear = 0;

  for (int index = 1; index < strips->count; index++)
    {
      int join = tb_strips_get_start (strips, index) - (strips->spacing + 1) / 2;

      tb_sum_add (&crossings, lines->crossings[join]);
      clear += get_clearance (lines, join, strips->pitch, 0);
    }
  clues[TB_CLUE_CLEAR_JOINS] = log1p (clear);
  clues[TB_CLUE_CROSSED] =
      sqrt (tb_sum_get_mean (crossings) * lines->size / (lines->total_crossings[lines->size] + 1));
  clues[TB_CLUE_NEVER_CROSSED] = clear > 0 && crossings.sum == 0;

  for (int parts = 2; parts <= 7 && 4 * parts <= strips->cell; parts++)
    {
      TbSum inside = { 0 };

      for (int index = 0; index < MIN (strips->count, 16); index++)
        for (int part = 1; part < parts && tb_strips_sum (strips, lines->total_foreground, index) > 0; part++)
          tb_sum_add (&inside,
                      get_clearance (lines, tb_strips_get_start (strips, index) + part * strips->cell / parts,
                                     strips->cell / parts, 0));
      clues[TB_CLUE_CLEAR_INSIDE] = fmax (clues[TB_CLUE_CLEAR_INSIDE], pow (tb_sum_get_mean (inside), 2));
    }
}

static void
measure_contents (const TbStrips *strips, double *clues)
{
  TbSum amounts[2] = { 0 };
  TbSum centers[2] = { 0 };
  int used = 0;
  int n_plain = 0;

  for (int index = 0; index < strips->count; index++)
    {
      double amount = tb_strips_sum (strips, strips->lines->total_detail, index);

      n_plain += strips->lines->copies_after[tb_strips_get_start (strips, index)] == strips->cell - 1
                 && strips->lines->copies_before[tb_strips_get_start (strips, index)] == 0;
      if (amount > 0)
        {
          double center = tb_strips_sum (strips, strips->lines->total_moment, index) / amount;
          double offset = (center - tb_strips_get_start (strips, index)) / strips->cell - 0.5;

          for (int power = 0; power < 2; power++)
            {
              tb_sum_add (&amounts[power], power ? amount * amount : amount);
              tb_sum_add (&centers[power], power ? offset * offset : offset);
            }
          used = index + 1;
        }
    }
  clues[TB_CLUE_PLAIN_CELLS] = n_plain == strips->count ? log1p (MIN (n_plain, 8)) : 0;
  if (used == 0)
    return;

  clues[TB_CLUE_EMPTY_STRIPS] = sqrt (1 - (double) amounts[0].count / used);
  clues[TB_CLUE_LONE_STRIP] = amounts[0].count <= 2 && strips->count > amounts[0].count;
  clues[TB_CLUE_UNEVEN] = get_deviation (amounts[0], amounts[1]) / tb_sum_get_mean (amounts[0]);
  clues[TB_CLUE_DRIFT] = sqrt (get_deviation (centers[0], centers[1]));
  clues[TB_CLUE_OFF_CENTER] = sqrt (fabs (tb_sum_get_mean (centers[0])));
}

gboolean
tb_grid_axis_measure (TbGridAxis *axis, int cell, int margin, int spacing, TbEvidence *evidence)
{
  TbGrid grid = { { cell, cell }, margin, spacing };
  TbStrips strips = { axis->lines, cell,           margin,
                      spacing,     cell + spacing, tb_grid_count (&grid, 0, axis->lines->size) };

  if (strips.count == 0 || !tb_strips_have_possible_gaps (&strips))
    return FALSE;

  *evidence = (TbEvidence){ 0 };
  measure_sizes (&strips, evidence->clues);
  measure_cuts (axis, &strips, evidence->clues);
  measure_crossings (&strips, evidence->clues);
  measure_contents (&strips, evidence->clues);
  measure_repetition (axis, &strips, evidence->clues);
  tb_strips_measure_gutters (&strips, axis->rarity_of_copies, evidence->clues);
  tb_strips_measure_plain_gaps (&strips, evidence->clues);
  return TRUE;
}

void
tb_evidence_combine (TbEvidence *evidence, const TbGridLines lines[2], const TbGrid *grid,
                     const TbEvidence *across, const TbEvidence *down)
{
  double *clues = evidence->clues;
  double n_cells = (double) tb_grid_count (grid, 0, lines[0].size) * tb_grid_count (grid, 1, lines[1].size);

  for (int clue = 0; clue < TB_N_CLUES; clue++)
    clues[clue] = across->clues[clue] + down->clues[clue];

  clues[TB_CLUE_ANY_GRID] = 1;
  clues[TB_CLUE_OPAQUE] = !lines[0].has_background;
  clues[TB_CLUE_SQUARE] = grid->cell[0] == grid->cell[1];
  clues[TB_CLUE_ASPECT] = fabs (log2 ((double) grid->cell[0] / grid->cell[1]));
  clues[TB_CLUE_SQUARE_IN_STRIP] = clues[TB_CLUE_SQUARE] * clues[TB_CLUE_COUNT_IS_1];
  clues[TB_CLUE_WIDE] = grid->cell[0] > grid->cell[1];
  clues[TB_CLUE_EXTRUDED_BOTH_WAYS] =
      clues[TB_CLUE_EXTRUDED] == 2 && clues[TB_CLUE_FITS] == 2 && grid->spacing == 2 * grid->margin;
  clues[TB_CLUE_JPEG_BLOCKS] = grid->cell[0] == 8 && grid->cell[1] == 8 && grid->spacing == 0
                               && !lines[0].has_background && clues[TB_CLUE_CONTRAST] < 0.6;
  clues[TB_CLUE_FEW_CELLS] = 4 / n_cells;
  clues[TB_CLUE_GAP_WIDTH] = log1p (MAX (grid->spacing, grid->margin));
  if (grid->margin == 0)
    clues[TB_CLUE_NO_MARGIN] = grid->spacing > 0;
  else if (grid->margin == grid->spacing)
    clues[TB_CLUE_MARGIN_IS_SPACING] = 1;
  else
    clues[2 * grid->margin == grid->spacing ? TB_CLUE_MARGIN_IS_HALF : TB_CLUE_ODD_MARGIN] = 1;
}

double
tb_evidence_get_log_odds (const TbEvidence *evidence)
{
  double best = -INFINITY;

  for (int set = 0; set < TB_N_WEIGHTS; set++)
    {
      double sum = 0;

      for (int clue = 0; clue < TB_N_CLUES; clue++)
        sum += tb_grid_weights[clue][set] * evidence->clues[clue];
      best = MAX (best, sum);
    }
  return best;
}
