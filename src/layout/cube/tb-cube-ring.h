/* Seamless filtering of a cube map, as a ring round each face. Any thread. */
#pragma once

#include "image/tb-cube.h"
#include "texture/tb-texture.h"

/* The face's texture with a ring of its neighbours' texels, for seamless filtering (OpenGL 4.6, section
 * 8.13.1). A corner of the ring is the mean of the three texels that meet there. */
TbTexture *tb_cube_new_ringed (TbTexture *const faces[TB_CUBE_FACES], int face, TbFormat format,
                               GError **error);
