/* Draws scenes on both sides, and keeps what the next scene can use again: textures, and the driver with its
 * uploads. It belongs to one thread. */
#pragma once

#include "gl/tb-driver.h"
#include "texture/tb-pyramid.h"

typedef struct TbRuntime TbRuntime;

/* OpenGL is not touched until something needs it. */
TbRuntime *tb_runtime_new (int device);
void tb_runtime_free (TbRuntime *runtime);

int tb_runtime_get_device (const TbRuntime *runtime);
TbDriver *tb_runtime_get_driver (TbRuntime *runtime, GError **error);

/* The set for a valid scene, which may not be built yet. It is lent until the runtime is next called. */
TbTextureSet *tb_runtime_get_textures (TbRuntime *runtime, TbAsset *asset, const TbScene *scene);

/* For loading files of block formats, which the driver decodes. */
TbBlockDecoder tb_runtime_get_decoder (TbRuntime *runtime);

/* Validates the scene and builds the textures that it shows. Those of the last few scenes are kept. The list
 * may call on the runtime for more, so its ideal and its seams must be worked out before the runtime is
 * freed.
 */
TbDrawList *tb_runtime_new_draw_list (TbRuntime *runtime, TbAsset *asset, const TbScene *scene,
                                      GCancellable *cancellable, GError **error);

TbImage *tb_runtime_draw_gpu (TbRuntime *runtime, TbDrawList *list, GCancellable *cancellable,
                              GError **error);
TbImage *tb_runtime_draw_reference (const TbDrawList *list, GError **error);

/* The levels of one of the list's textures, in view or not, from the first that is at most `max_side` a side.
 * With TB_PYRAMID_UNCUT, those of a split's whole image; any other layout then gives its first texture. */
#define TB_PYRAMID_UNCUT (-1)
TbPyramid *tb_runtime_new_pyramid (const TbDrawList *list, int texture, int max_side,
                                   GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbRuntime, tb_runtime_free)
