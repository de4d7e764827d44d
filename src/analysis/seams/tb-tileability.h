/* Whether an image repeats without a line, along one axis. A step is the mean difference between two columns
 * or rows, each texel counting by its largest channel, in codes. A plain value. Any thread. */
#pragma once

#include "image/tb-image.h"

typedef struct
{
  double join_step; /* from the last column or row to the first */
  double mean_step; /* between neighbours inside */
  double largest_step;
  double score; /* 1 if it tiles, and less as the join stands out from the largest step inside */
  gboolean tiles;

  /* It tiles, several steps inside are as steep as the join, and neither edge is wholly clear. So the join
   * looks like the rest of a pattern, and not like the frame of a sprite. */
  gboolean is_pattern;
} TbTileability;

/* Across, then down. */
void tb_tileability_measure (TbTileability axes[2], const TbImage *image);

/* Adds to entry i the differences from line i to the next, which for the last is the first. */
void tb_tileability_add_steps (const TbImage *image, int *columns, int *rows);
