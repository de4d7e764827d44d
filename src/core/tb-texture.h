/* The mip levels of one texture: the very bytes that both the driver and the reference sample. Immutable.
 *
 * Levels are 8-bit whatever the format. A channel with fewer bits holds the code nearest to its value, and
 * that code's top bits are the stored ones. */
#pragma once

#include "core/tb-scene.h"

#define TB_MAX_LEVELS 17

typedef struct
{
  int n_levels;
  TbImage *levels[TB_MAX_LEVELS];
  gboolean is_opaque;

  /* Each level is a part of a larger image, so that indices -1 and size read a ring of real texels. It then
   * samples as GL_CLAMP does, whatever the wrap, with the ring in place of the border colour. */
  gboolean has_ring;
} TbTexture;

TbTexture *tb_texture_new (TbImage *image, const TbScene *scene, GError **error);
void tb_texture_free (TbTexture *texture);

/* The length of a full chain. */
int tb_texture_count_levels (int width, int height);

/* The last level that the scene's sampler may read (q in OpenGL 4.6, section 8.14.3), or -1 if the texture
 * is incomplete (section 8.17). */
int tb_texture_get_last_level (const TbTexture *texture, const TbScene *scene);

/* The colour that tint-levels mixes into a level past 0. */
TbRgba tb_texture_get_tint (int level);

/* The colour that solid-levels gives a level: red tells odd from even, and green counts. So a blend of two
 * neighbours says which they were, and their weights to 1 part in 255. */
#define TB_SOLID_LEVEL_STEP 15
#define TB_SOLID_LEVEL(level) TB_RGBA ((level) % 2 * 255, (level) *TB_SOLID_LEVEL_STEP, 128, 255)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTexture, tb_texture_free)
