/* Makes one mip level from the one before with a windowed sinc, three new texels wide on each side: Lanczos,
 * or Kaiser with α = 4. Any thread. */
#pragma once

#include "scene/tb-scene.h"
#include "texture/tb-mip.h"

#define TB_MIP_SINC_RADIUS 3

/* Follows the scene's mip-filter, mip-edges and mip-space. Sizes are those of tb_mip_new_level(). */
TbImage *tb_mip_sinc_new_level (const TbImage *from, const TbMipPart *part, const TbScene *scene,
                                GError **error);
