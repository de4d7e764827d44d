/* Writes textures as KTX2 and DDS: every level, top row first, in the scene's format. Any thread. */
#pragma once

#include "texture/tb-texture.h"

/* `faces` is one texture, or the six of a cube. Any blocks that they have must run from the top. A `cell`
 * other than `auto` is noted in the file, with the margin and spacing. */
typedef GBytes *(*TbContainerWriter) (const TbTexture *const *faces, int n_faces, const TbScene *scene);

GBytes *tb_container_write_ktx2 (const TbTexture *const *faces, int n_faces, const TbScene *scene);
GBytes *tb_container_write_dds (const TbTexture *const *faces, int n_faces, const TbScene *scene);
