/* Whether an image's codes are numbers for a shader, and not colours. Any thread. */
#pragma once

#include "image/tb-image.h"

typedef enum
{
  TB_DATA_NONE,

  /* In tangent space: its texels are of unit length, face outwards, and on average point straight out. */
  TB_DATA_NORMALS,

  /* Grey, or the median of three channels, that rises at one gentle slope across outlines of every direction.
   */
  TB_DATA_DISTANCES,
} TbDataTexture;

TbDataTexture tb_data_texture_detect (const TbImage *image);
