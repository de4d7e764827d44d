/* The textures that a scene makes of an image: one, or one for each tile of a split. Each is built when a
 * frame first needs it. Counted. One thread builds; any may read a texture that has been built. */
#pragma once

#include <gio/gio.h>

#include "core/tb-texture.h"

typedef struct TbTextureSet TbTextureSet;

TbTextureSet *tb_texture_set_new (TbImage *image, const TbScene *scene);
TbTextureSet *tb_texture_set_ref (TbTextureSet *set);
void tb_texture_set_unref (TbTextureSet *set);

/* Whether a new set for this image and scene would hold the same texels. */
gboolean tb_texture_set_matches (const TbTextureSet *set, const TbImage *image, const TbScene *scene);

/* Builds each texture whose entry in `wanted` is not zero, unless it is there already. */
gboolean tb_texture_set_build (TbTextureSet *set, const guint8 *wanted, GCancellable *cancellable,
                               GError **error);

const TbImage *tb_texture_set_get_image (const TbTextureSet *set);
int tb_texture_set_get_count (const TbTextureSet *set);

/* NULL until it has been built. */
const TbTexture *tb_texture_set_get (const TbTextureSet *set, int index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTextureSet, tb_texture_set_unref)
