/* The samples of a seam survey that lie in a face's polygon. */
#pragma once

#include "layout/tb-quad.h"

/* Evenly spaced places along one axis of the plane. */
typedef struct
{
  int axis;
  double start, step;
  int count;
} TbSampleRun;

/* `frames` have a pixel for each place of runs[0] across and runs[1] down. Where that place is not in the
 * quad's polygon, or is within `margin` of its triangle's edge, the first is made equal to the second. */
void tb_seam_polygon_mask (const TbQuad *quad, const TbSampleRun runs[2], double margin, TbImage frames[2]);

/* A corner of one of the quad's triangles, moved by `margin` towards the middle. */
TbPoint tb_seam_polygon_get_corner (const TbQuad *quad, int triangle, int corner, double margin);
