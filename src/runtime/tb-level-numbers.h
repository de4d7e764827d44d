/* The numbers written on a painted map of levels, as heights are on a contour map. Any thread. */
#pragma once

#include "image/tb-image.h"

typedef struct
{
  char text[8]; /* "2"; where the whole map has one value, perhaps "1.6" or "-0.5" */
  TbRectangle box;
} TbLevelNumber;

/* A TbLevelNumber for each whole level that has room, on pixels that round to it. None overlaps another. */
GArray *tb_level_numbers_place (const float *levels, int width, int height);

void tb_level_numbers_paint (TbImage *picture, const float *levels);
