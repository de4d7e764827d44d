/* The levels that mip-filter=file takes from the source. Any thread. */
#pragma once

#include "texture/tb-texture.h"

/* How many of the source's levels the scene's textures can use, level 0 included. They end where the file's
 * do, or where their sizes stop halving as the texture's must. */
int tb_file_levels_count (const TbMaterial *material, const TbScene *scene);

/* Fills in the levels past 0 that the source has, with alpha treated as it was for level 0. Level 0 is the
 * prepared image, perhaps extended to the right and below, or in a cube its `face`. */
gboolean tb_file_levels_fill (TbTexture *texture, int face, const TbPreparedImage *prepared,
                              const TbScene *scene, GError **error);
