/* The texture of one tile of a split. Any thread. */
#pragma once

#include "layout/tb-layout.h"
#include "texture/tb-texture.h"

/* Whether the scene's tiles take texels from the uncut image's levels. */
gboolean tb_tile_needs_uncut (const TbScene *scene);

/* Tiles are numbered row by row. `uncut` may be NULL where it is not needed. */
TbTexture *tb_tile_new_texture (const TbLayout *layout, int index, const TbPreparedImage *prepared,
                                const TbTexture *uncut, GError **error);
