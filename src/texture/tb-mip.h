/* Makes one mip level from the one before. Any thread. */
#pragma once

#include "image/tb-image.h"

/* For making only a part of a level, from a part of the one before whose edges stand for the rest of it. */
typedef struct
{
  int old_size[2]; /* of that whole level */
  int from[2];     /* x and y of its part's top left */
  TbRectangle to;
} TbMipPart;

/* `part`, or with NULL the one that makes the whole of the level after `from`. */
TbMipPart tb_mip_part_get (const TbImage *from, const TbMipPart *part);

/* Each side halves, rounding down to at least 1. A new texel averages the old ones by the area that it
 * covers of each, every channel on its own. With `is_srgb`, colour is averaged as linear light. */
TbImage *tb_mip_new_level (const TbImage *from, const TbMipPart *part, gboolean is_srgb, GError **error);

/* Likewise, but a new texel is the top left one of those that it covers. */
TbImage *tb_mip_new_point_level (const TbImage *from, const TbMipPart *part, GError **error);
