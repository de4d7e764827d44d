/* Whether the art of a cube's faces meets along its edges. A step is the mean difference between two lines of
 * texels, each texel counting by its largest channel, in codes. Any thread. */
#pragma once

#include "image/tb-cube.h"

#define TB_CUBE_EDGES 12

typedef struct
{
  int faces[2];      /* the lower first */
  double join_step;  /* from one face's last line to the other's first */
  double inner_step; /* the median of those between the lines on either side */
  gboolean meets;
} TbCubeEdge;

/* Returns the edge with the largest step of those that do not meet, or NULL. */
const TbCubeEdge *tb_cube_measure_edges (const TbImage *image, TbCubeEdge edges[TB_CUBE_EDGES]);

/* The camera's angles, in degrees, that face the middle of an edge. */
void tb_cube_edge_get_angles (const TbCubeEdge *edge, double *rotate, double *tilt);

/* Whether the faces are plainly not meant to meet: one square picture for all six, or a plain colour each. */
gboolean tb_cube_has_separate_faces (const TbImage *image);

/* Whether the image is plainly a cube's net: a cross whose unused squares are blank, or a strip whose faces
 * mostly meet. Its shape alone does not make it one. */
gboolean tb_cube_is_net (const TbImage *image);
