/* What grid detection knows of an image's columns or rows, from one pass over the texels. Any thread.
 *
 * Index i stands both for line i and for the boundary between it and the line before. The background is the
 * clear texels, or in an opaque image a colour key. All other texels are foreground. */
#pragma once

#include "image/tb-image.h"

/* Two measures of how much a boundary looks like the edge of a cell. */
typedef enum
{
  TB_CUT_STEP,     /* the colour changes across it */
  TB_CUT_STRAIGHT, /* long straight edges lie on it */
  TB_N_CUTS,
} TbCut;

typedef struct
{
  int size;
  int scale;  /* the side of a dot, where the image is enlarged pixel art; otherwise 1 */
  TbRgba key; /* the colour key, or 0 */
  gboolean has_background;
  gboolean is_cut_out; /* the background is clear or magenta, and not just the commonest colour of the rim */

  double *steps;           /* across the boundary, summed along it; 0 where the line is a copy */
  double *detail;          /* the steps along the line, summed; 0 where it is one colour */
  double *foreground;      /* texels in the line */
  double *crossings;       /* pairs of foreground texels across the boundary */
  double *cuts[TB_N_CUTS]; /* how far each measure stands out from those round it, in standard deviations */
  double *contrast;        /* the step over those round it, from -1 to 1 */

  /* Over the lines before i, for i up to `size`. */
  double *total_foreground, *total_crossings, *total_detail;
  double *total_moment; /* of detail times index */

  int *copies_after;  /* how many lines straight after line i equal it */
  int *copies_before; /* and straight before it */
  int *plain_run;     /* how many lines from i on are one colour, or all but */
} TbGridLines;

/* lines[0] is the columns, and lines[1] the rows from the top. */
void tb_grid_lines_init (TbGridLines lines[2], const TbImage *image);
void tb_grid_lines_clear (TbGridLines lines[2]);

/* The texel, or 0 for the key and whatever the colour under a clear one. */
static inline TbRgba
tb_grid_get_foreground (TbRgba texel, TbRgba key)
{
  return texel >> 24 && texel != key ? texel : 0;
}
