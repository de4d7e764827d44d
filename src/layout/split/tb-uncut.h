/* The ideal of a split: one texture of the whole image, extended as its last tiles are. */
#pragma once

#include "layout/tb-layout.h"
#include "texture/tb-texture.h"

/* Level 0 shares the image's texels, and level 1 is mostly shared by all tile sizes and overlaps, so both may
 * be sparse, and level 0 may be past the limits on an image. For the thread that prepares the prepared image.
 */
TbTexture *tb_uncut_new_texture (const TbLayout *layout, TbPreparedImage *prepared, GError **error);
