/* The few texture sets of one image that were last used. For the thread that builds them. */
#pragma once

#include "layout/tb-texture-set.h"

/* Moves the set that matches the scene to the head of `sets`, a queue of one image's sets with the most
 * recently used first, and lends it. If none does, it is made as a variant of `known`, or better of one in
 * the queue. Of the others, as many stay as the limits allow. */
TbTextureSet *tb_texture_sets_get (GQueue *sets, TbTextureSet *known, const TbScene *scene, guint max_unused,
                                   gsize max_unused_bytes);
