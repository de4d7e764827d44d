/* Draws scenes on both sides, and keeps what the next scene can use again: textures, and the driver with its
 * uploads. It belongs to one thread. */
#pragma once

#include "gl/tb-driver.h"

typedef struct TbEngine TbEngine;

/* OpenGL is not touched until something needs it. */
TbEngine *tb_engine_new (int device);
void tb_engine_free (TbEngine *engine);

TbDriver *tb_engine_get_driver (TbEngine *engine, GError **error);

/* Validates the scene and builds the textures that it shows. */
TbDrawList *tb_engine_new_draw_list (TbEngine *engine, TbImage *image, const TbScene *scene,
                                     GCancellable *cancellable, GError **error);

TbImage *tb_engine_draw_gpu (TbEngine *engine, TbDrawList *list, GCancellable *cancellable, GError **error);
TbImage *tb_engine_draw_reference (const TbDrawList *list, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbEngine, tb_engine_free)
