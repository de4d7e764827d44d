/* Fills texels from the nearest of some others. Any thread. */
#pragma once

#include "image/tb-image.h"

#define TB_DILATE_FAR (4 * TB_IMAGE_MAX_SIDE)

/* `distances` is as large as the image, with 0 at the texels that stay and TB_DILATE_FAR at the others. Each
 * of those takes the `kept` bits of the nearest that stays, and its distance in steps across and down. */
void tb_dilate (TbImage *image, TbImage *distances, TbRgba kept);
