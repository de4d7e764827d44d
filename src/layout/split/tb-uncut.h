/* The ideal of a split: one texture of the whole image, extended as its last tiles are. */
#pragma once

#include "layout/tb-layout.h"
#include "texture/tb-texture.h"

/* The size that the tiles cover, rounded up so that it halves evenly. */
void tb_uncut_get_size (const TbLayout *layout, int size[2]);

/* Level 0 shares the image's texels, and level 1 is mostly shared by all tile sizes and overlaps, so both may
 * be sparse, and level 0 may be past the limits on an image. For the thread that builds textures. */
TbTexture *tb_uncut_new_texture (const TbLayout *layout, TbPreparedImage *prepared, GError **error);
