/* Where an atlas's frames lie once each has a gutter. Rectangles count from the top left. Any thread. */
#pragma once

#include "image/tb-image.h"

typedef struct
{
  int size[2];
  TbRectangle frames[];
} TbPacking;

/* For g_free(). `frames` are TbRectangles on a page of `size`. They stay where they are if they have room,
 * and those that are the same rectangle stay so. The page grows only if no packing is found that fits it, and
 * sides that are both powers of two stay such. */
TbPacking *tb_packing_new (const GArray *frames, const int size[2], int gutter);
