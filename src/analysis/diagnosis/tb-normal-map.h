/* Whether an image holds directions, and not colours. Any thread. */
#pragma once

#include "image/tb-image.h"

/* In tangent space: its texels are of unit length, face outwards, and on average point straight out. */
gboolean tb_normal_map_detect (const TbImage *image);
