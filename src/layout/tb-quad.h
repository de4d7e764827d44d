/* A face as a layout places it on the plane, which is measured in texels with X right, Y down and the
 * layout's centre at (0, 0). A plain value. */
#pragma once

#include "asset/tb-face.h"
#include "asset/tb-polygon.h"

typedef struct
{
  double x, y;
} TbPoint;

typedef struct
{
  TbPoint low, high; /* on the plane: top left and bottom right */
  TbPoint st[4];     /* at the lower left, lower right, upper right and upper left */
  int texture;       /* among those of its material */
  double opacity;
  int material;
  double rotate; /* clockwise about `low`, in degrees */
  TbRgba tint;   /* 0 for none */

  /* The part of it that is drawn, in a frame of this size; NULL for all of it. */
  const TbPolygon *polygon;
  int frame_size[2];
  TbFlips flips;
} TbQuad;

/* A triangle of its polygon on the plane, before the quad is rotated. */
TbTriangle tb_quad_get_triangle (const TbQuad *quad, int index);

/* Where a point of the upright quad lies once that is rotated. */
TbPoint tb_quad_rotate_point (const TbQuad *quad, TbPoint point);

/* Exact at the quarter turns, where a stray 1e-16 would decide ties between texels. */
void tb_sin_cos_degrees (double degrees, double *sine, double *cosine);

/* (s0, t0) goes to the lower left, and (s1, t1) to the upper right. */
void tb_quad_set_coordinates (TbQuad *quad, double s0, double t0, double s1, double t1);
