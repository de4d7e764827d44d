/* Whether an image holds directions, and not colours. Any thread. */
#pragma once

#include "image/tb-image.h"

/* In tangent space: its texels are of unit length, face outwards, and lean no way on the whole. */
gboolean tb_normal_map_detect (const TbImage *image);
