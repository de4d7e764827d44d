/* Makes one mip level from the one before. Any thread. */
#pragma once

#include "core/tb-image.h"

/* Each side halves, rounding down to at least 1. A new texel averages the old ones by the area that it
 * covers of each, every channel on its own. With `is_srgb`, colour is averaged as linear light. */
TbImage *tb_mip_new_level (const TbImage *from, gboolean is_srgb, GError **error);

/* Likewise, but a new texel is the top left one of those that it covers. */
TbImage *tb_mip_new_point_level (const TbImage *from, GError **error);
