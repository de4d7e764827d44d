/* A difference as a picture. Any thread. */
#pragma once

#include "analysis/compare/tb-difference.h"

#define TB_ALL_CHANNELS (-1)

typedef struct
{
  int gain;           /* an error of 255 / gain is the brightest */
  int threshold;      /* errors up to this are black */
  int channel;        /* 0 to 3, or TB_ALL_CHANNELS */
  gboolean is_signed; /* orange where the first frame is higher, and blue where it is lower */
} TbHeatStyle;

/* The colour of an error, which is negative only in a signed style. Lightness rises with its size, so that
 * the map reads without colour vision, and the least error past the threshold already stands out from black.
 */
TbRgba tb_heat_style_get_color (const TbHeatStyle *style, int error);

TbImage *tb_heat_map_new (const TbDifference *difference, const TbHeatStyle *style, GError **error);
