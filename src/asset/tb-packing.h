/* Where an atlas's frames lie once each has a gutter. Rectangles count from the top left. Any thread. */
#pragma once

#include "image/tb-image.h"

/* What is asked of a page. */
typedef struct
{
  int gutter;
  int max_side;        /* a power of two, if the sides must be */
  gboolean has_powers; /* both sides are rounded up to powers of two */
} TbPageRules;

/* A side as the rules round it. */
int tb_page_rules_round (const TbPageRules *rules, int side);

typedef struct
{
  int size[2];
  TbRectangle frames[];
} TbPacking;

/* For g_free(). `frames` are TbRectangles on a page of `size`. They stay where they are if they have room,
 * and those that are the same rectangle stay so. The page grows only if no packing is found that fits it, and
 * sides that are both powers of two stay such. Frames that no allowed page holds get a larger one.
 * Frames with different `shapes` never share a place; NULL makes all alike. */
TbPacking *tb_packing_new (const GArray *frames, const int *shapes, const int size[2],
                           const TbPageRules *rules);
