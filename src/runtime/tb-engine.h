/* Draws scenes on both sides, and keeps what the next scene can use again: textures, and the driver with its
 * uploads. It belongs to one thread. */
#pragma once

#include "gl/tb-driver.h"
#include "texture/tb-pyramid.h"

typedef struct TbEngine TbEngine;

/* OpenGL is not touched until something needs it. */
TbEngine *tb_engine_new (int device);
void tb_engine_free (TbEngine *engine);

int tb_engine_get_device (const TbEngine *engine);
TbDriver *tb_engine_get_driver (TbEngine *engine, GError **error);

/* The set for a valid scene, which may not be built yet. It is lent until the engine is next called. */
TbTextureSet *tb_engine_get_textures (TbEngine *engine, TbAsset *asset, const TbScene *scene);

/* For loading files of block formats, which the driver decodes. */
TbBlockDecoder tb_engine_get_decoder (TbEngine *engine);

/* Validates the scene and builds the textures that it shows. Those of the last few scenes are kept. The list
 * may call on the engine for more, so its ideal and its seams must be worked out before the engine is freed.
 */
TbDrawList *tb_engine_new_draw_list (TbEngine *engine, TbAsset *asset, const TbScene *scene,
                                     GCancellable *cancellable, GError **error);

TbImage *tb_engine_draw_gpu (TbEngine *engine, TbDrawList *list, GCancellable *cancellable, GError **error);
TbImage *tb_engine_draw_reference (const TbDrawList *list, GError **error);

/* The levels of one of the list's textures, in view or not, from the first that is at most `max_side` a side.
 * With TB_PYRAMID_UNCUT, those of a split's whole image; any other layout then gives its first texture. */
#define TB_PYRAMID_UNCUT (-1)
TbPyramid *tb_engine_new_pyramid (const TbDrawList *list, int texture, int max_side,
                                  GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbEngine, tb_engine_free)
