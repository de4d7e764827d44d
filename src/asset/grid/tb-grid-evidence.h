/* The evidence for and against one grid, as numbers that tb-grid-weights.c weighs. Any thread. */
#pragma once

#include "asset/grid/tb-grid-lines.h"
#include "asset/grid/tb-grid.h"

/* A join is where one cell ends and the next begins; a gap is a margin or a spacing. */
typedef enum
{
  /* Of the whole grid. */
  TB_CLUE_ANY_GRID,
  TB_CLUE_OPAQUE,
  TB_CLUE_SQUARE,
  TB_CLUE_SQUARE_IN_STRIP, /* a single row or column */
  TB_CLUE_ASPECT,
  TB_CLUE_WIDE,
  TB_CLUE_FEW_CELLS,
  TB_CLUE_JPEG_BLOCKS,
  TB_CLUE_GAP_WIDTH,
  TB_CLUE_NO_MARGIN,
  TB_CLUE_MARGIN_IS_SPACING,
  TB_CLUE_MARGIN_IS_HALF,
  TB_CLUE_ODD_MARGIN,
  TB_CLUE_EXTRUDED_BOTH_WAYS, /* with nothing else in the gaps, and nothing left over */

  /* The rest are summed over the two axes. First the sizes. */
  TB_CLUE_SIDE_16_OR_32,
  TB_CLUE_SIDE_POWER_OF_2,
  TB_CLUE_SIDE_OF_8S,
  TB_CLUE_SIDE_EVEN,
  TB_CLUE_SIDE_SMALL,
  TB_CLUE_COUNT,
  TB_CLUE_COUNT_IS_1,
  TB_CLUE_COUNT_IS_2,
  TB_CLUE_FITS,
  TB_CLUE_NEARLY_FITS,
  TB_CLUE_LEFTOVER_DETAIL,

  /* For each TbCut: on the joins, on the weakest regular part of them, and on lines that would divide cells.
   */
  TB_CLUE_STEP_JOINS,
  TB_CLUE_STEP_WEAKEST,
  TB_CLUE_STEP_INSIDE,
  TB_CLUE_STRAIGHT_JOINS,
  TB_CLUE_STRAIGHT_WEAKEST,
  TB_CLUE_STRAIGHT_INSIDE,
  TB_CLUE_CONTRAST,
  TB_CLUE_LEAST_CONTRAST,
  TB_CLUE_CONTRAST_INSIDE,
  TB_CLUE_PLAIN_CELLS, /* each strip is one run of equal lines, and all of it */
  TB_CLUE_DEAD_JOINS,  /* the share of joins where nothing changes at all */
  TB_CLUE_SHARP_JOINS, /* the share of joins that stand out */
  TB_CLUE_MANY_SHARP_JOINS,
  TB_CLUE_STRAY_CUTS, /* the share of the strong cuts that are on no join */

  /* Sprites. */
  TB_CLUE_CLEAR_JOINS, /* how many joins have foreground on both sides and little across */
  TB_CLUE_CROSSED,     /* the foreground that crosses joins, over that inside cells */
  TB_CLUE_NEVER_CROSSED,
  TB_CLUE_CLEAR_INSIDE, /* cells could be divided without cutting anything */
  TB_CLUE_EMPTY_STRIPS, /* columns or rows of cells with nothing in them, before the last that has */
  TB_CLUE_LONE_STRIP,   /* only one or two have anything, of many */
  TB_CLUE_UNEVEN,       /* such strips differ in how much they hold */
  TB_CLUE_DRIFT,        /* and in where it lies */
  TB_CLUE_OFF_CENTER,

  /* Correlation of the lines with those a pitch on, and with those a part of a pitch on. */
  TB_CLUE_DETAIL_REPEATS,
  TB_CLUE_DETAIL_REPEATS_SOONER,
  TB_CLUE_STEPS_REPEAT,
  TB_CLUE_STEPS_REPEAT_SOONER,

  /* Gaps. */
  TB_CLUE_EXTRUDED,      /* the edges of cells are repeated into the gap, and no further inwards */
  TB_CLUE_EXTRUDED_ENDS, /* how unlikely that is by chance */
  TB_CLUE_EXTRUDED_WIDTH,
  TB_CLUE_MISSED_GUTTER,  /* every cell has as many repeated lines within both ends */
  TB_CLUE_NARROW_GUTTER,  /* and they go on into the gap */
  TB_CLUE_THICK_EDGES,    /* it has more at one end than at the other */
  TB_CLUE_MISSED_SPACING, /* it has plain lines at an end, and then a full one */
  TB_CLUE_FILLED_TO_GAP,  /* the foreground of cells reaches a plain gap */
  TB_CLUE_COLORED_GAP,
  TB_CLUE_COLORED_GAP_ODD_SIDE, /* round cells that an outline would make a multiple of 8 */
  TB_CLUE_OUTLINED,             /* cells of such a size have one coloured line at each end */
  TB_CLUE_STRAYS_IN_GAP,
  TB_N_CLUES,
} TbClue;

typedef struct
{
  double clues[TB_N_CLUES];
} TbEvidence;

/* Tiles, sprites and cells with gaps show their grids in different ways, so there are several sets of
 * weights, and the best sum counts. */
#define TB_N_WEIGHTS 3

/* The weighted sum of a grid's clues is the logarithm of its odds against there being no grid. */
extern const double tb_grid_weights[TB_N_CLUES][TB_N_WEIGHTS];

/* The lines of one axis, and what has been worked out from them so far. */
typedef struct TbGridAxis TbGridAxis;

TbGridAxis *tb_grid_axis_new (const TbGridLines *lines);
void tb_grid_axis_free (TbGridAxis *axis);

/* The clues along one axis. FALSE if a gap has a line that is neither plain nor a copy of a cell's edge. */
gboolean tb_grid_axis_measure (TbGridAxis *axis, int cell, int margin, int spacing, TbEvidence *evidence);

/* Those of a grid, given those along its axes. */
void tb_evidence_combine (TbEvidence *evidence, const TbGridLines lines[2], const TbGrid *grid,
                          const TbEvidence *across, const TbEvidence *down);

double tb_evidence_get_log_odds (const TbEvidence *evidence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbGridAxis, tb_grid_axis_free)
