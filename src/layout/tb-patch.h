/* A face as the frame shows it. A plain value. */
#pragma once

#include "layout/tb-camera.h"

/* The part of a quad that is in the frame, or of one of its triangles where `corners` bends the mapping.
 * Cutting it here, in double precision, keeps a driver's clipper out of the comparison at any zoom. */
typedef struct
{
  int n_vertices;
  TbPoint vertices[TB_MAX_VERTICES];
  TbLinear s, t, q; /* the texture coordinates at a frame position are (s / q, t / q) */
  int column, row;  /* of the quad; a cube's face is its column */
  int texture;      /* its index in the set */
  int first_level;  /* the finer levels of its texture may be non-resident, as nothing here samples them */
  float fade;  /* 1 less its layer's opacity; only straight and premultiplied blending heed it, or the tint */
  TbRgba tint; /* 0 for none */
  int material;
} TbPatch;
