/* Block compression of a texture, which the driver does. For the thread that builds textures. */
#pragma once

#include "texture/tb-texture.h"

/* Replaces each level of a texture that is still being made with what the driver decodes of its own
 * encoding. */
gboolean tb_compression_apply (TbTexture *texture, const TbPreparedImage *prepared, TbFormat format,
                               GError **error);
