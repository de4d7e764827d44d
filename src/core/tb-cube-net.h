/* Whether the art of a cube's faces meets along its edges. A step is the mean difference between two lines of
 * texels, each texel counting by its largest channel, in codes. Any thread. */
#pragma once

#include "core/tb-cube.h"

#define TB_CUBE_EDGES 12

typedef struct
{
  int faces[2];
  double join_step;  /* from one face's last line to the other's first */
  double inner_step; /* the median of those between the lines on either side */
  gboolean meets;
} TbCubeEdge;

void tb_cube_measure_edges (const TbImage *image, TbCubeEdge edges[TB_CUBE_EDGES]);
