/* Where an imitated GPU departs from the reference. A plain value; all zeros departs in nothing. */
#pragma once

#include <glib.h>

typedef struct
{
  int weight_bits;       /* of the weight between two texels or two levels; 0 for exact weights */
  gboolean largest_step; /* ρ is the largest single derivative, in place of a length */
  gboolean shares_lod;   /* one set of differences serves a 2×2 block of pixels */
  gboolean straight_log; /* log2 of ρ² runs straight between powers of two */
  gboolean is_brilinear; /* two levels are blended over only the middle half of the way between them */

  float shift;             /* added to u and v, in texels of the level being read */
  gboolean clamps_to_edge; /* in place of GL_CLAMP */
} TbShortcuts;
