/* The textures that a scene makes of an asset: one for each material, or for each tile of a split or face of
 * a cube. Each is built when a frame first needs it. Counted. One thread builds; any may read a texture that
 * has been built. */
#pragma once

#include <gio/gio.h>

#include "asset/tb-asset.h"
#include "texture/tb-texture.h"

typedef struct TbTextureSet TbTextureSet;

TbTextureSet *tb_texture_set_new (TbAsset *asset, const TbScene *scene);

/* A set for another scene of the same asset, which shares with `set` whatever it can. */
TbTextureSet *tb_texture_set_new_variant (TbTextureSet *set, const TbScene *scene);

TbTextureSet *tb_texture_set_ref (TbTextureSet *set);
void tb_texture_set_unref (TbTextureSet *set);

/* Who makes the levels for mip-filter=driver, in this set and its variants. It is called only on the thread
 * that builds. */
void tb_texture_set_set_driver (TbTextureSet *set, TbMipDriver driver);
TbMipDriver tb_texture_set_get_driver (const TbTextureSet *set);

/* Whether a new set for this asset and scene would hold the same texels. */
gboolean tb_texture_set_matches (const TbTextureSet *set, const TbAsset *asset, const TbScene *scene);

/* Whether the set is so large that its tiles should keep only the levels that frames have needed. */
gboolean tb_texture_set_is_streamed (const TbTextureSet *set);

/* Builds what is not there already of each texture whose entry in `wanted` is not zero. With NULL, all. Only
 * a streamed set may be asked to start past level 0. */
#define TB_WANT_FROM(level) ((level) + 1)
gboolean tb_texture_set_build (TbTextureSet *set, const guint8 *wanted, GCancellable *cancellable,
                               GError **error);

/* Calls `func` for each index, on any thread, while that texture exists whole. What was missing is dropped
 * again, so a large split takes little memory. */
typedef gboolean (*TbTextureFunc) (int index, gpointer data, GError **error);
gboolean tb_texture_set_visit (TbTextureSet *set, TbTextureFunc func, gpointer data,
                               GCancellable *cancellable, GError **error);

/* The textures of the ideal: for a split, one uncut texture; for an atlas, one for each cell; for a cube, its
 * faces with rings; otherwise the set itself. For the thread that builds. */
TbTextureSet *tb_texture_set_get_ideal (TbTextureSet *set);

/* The memory of what has been built, apart from texels shared with the image. For the thread that builds. */
gsize tb_texture_set_count_bytes (TbTextureSet *set);

const TbAsset *tb_texture_set_get_asset (const TbTextureSet *set);
TbAlpha tb_texture_set_get_alpha (const TbTextureSet *set);
int tb_texture_set_get_count (const TbTextureSet *set);

/* A material's textures follow each other in the set, from this index. */
int tb_texture_set_get_first (const TbTextureSet *set, int material);
int tb_texture_set_find_material (const TbTextureSet *set, int index);

/* Whether a material's image is, once anything of it has been built. */
gboolean tb_texture_set_is_opaque (const TbTextureSet *set, int material);

/* NULL until it has been built. */
const TbTexture *tb_texture_set_get (const TbTextureSet *set, int index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTextureSet, tb_texture_set_unref)
