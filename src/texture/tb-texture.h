/* The mip levels of one texture: the very bytes that both the driver and the reference sample. A level
 * that has texels is immutable.
 *
 * Levels are 8-bit whatever the format. A channel with fewer bits holds the code nearest to its value, and
 * that code's top bits are the stored ones. */
#pragma once

#include "texture/tb-mip.h"
#include "texture/tb-prepared-image.h"

typedef struct
{
  int n_levels;
  TbImage *levels[TB_MAX_LEVELS];
  gboolean is_opaque;
  guint8 cutoffs[TB_MAX_LEVELS]; /* the alpha that mip-coverage scaled to the cutoff, or 0 */

  /* Each level is a part of a larger image, so that indices -1 and size read a ring of real texels. It then
   * samples as GL_CLAMP does, whatever the wrap, with the ring in place of the border colour. */
  gboolean has_ring;

  /* In a block format, what each level was decoded from. Encoding a level again would change it. */
  GBytes *blocks[TB_MAX_LEVELS];

  /* The levels before this one are non-resident: they have a size and no texels. For the thread that builds.
   */
  int first_resident;
} TbTexture;

/* Why a texture reads as black (OpenGL 4.6, section 8.17, and OpenGL ES 2.0, section 3.8.2). */
typedef enum
{
  TB_COMPLETE,
  TB_INCOMPLETE_NO_BASE,
  TB_INCOMPLETE_BASE_PAST_MAX,
  TB_INCOMPLETE_SHORT_CHAIN,
  TB_INCOMPLETE_ES2_WRAP,
  TB_INCOMPLETE_ES2_MIPMAP,
} TbCompleteness;

/* A texture of the whole image, on its own. mip-filter=driver needs a TbTextureSet. */
TbTexture *tb_texture_new (TbImage *image, const TbScene *scene, GError **error);

/* Makes the levels of `image`, which comes from `prepared`. */
TbTexture *tb_texture_new_from_prepared (TbImage *image, const TbPreparedImage *prepared,
                                         const TbScene *scene, GError **error);
TbTexture *tb_texture_new_face (int face, const TbPreparedImage *prepared, const TbScene *scene,
                                GError **error);
void tb_texture_free (TbTexture *texture);

/* The two steps of those, between which a caller may put in levels that it has. If `kept` is not NULL, it is
 * the size of the part at the top left that counts: on every level the rest only repeats that part's edge. */
TbTexture *tb_texture_begin (TbImage *image, const TbPreparedImage *prepared, const TbScene *scene);
gboolean tb_texture_complete (TbTexture *texture, int face, const int *kept, const TbPreparedImage *prepared,
                              const TbScene *scene, GError **error);

/* Frees the levels before `first_resident`, in a texture that no other thread has seen. */
void tb_texture_evict (TbTexture *texture, int first_resident);

/* Gives non-resident levels the texels of `whole`, another texture of the same, from `first_resident` on; or
 * takes them back. Other threads may read the other levels meanwhile. */
void tb_texture_make_resident (TbTexture *texture, int first_resident, const TbTexture *whole);

/* The memory of its levels, apart from texels shared with `source`. */
gsize tb_texture_count_own_bytes (const TbTexture *texture, const TbImage *source);

/* The level after `from` by the scene's filter, which is one of ours. `part` may be NULL. */
TbImage *tb_texture_new_next_level (const TbImage *from, const TbMipPart *part, const TbScene *scene,
                                    GError **error);

/* What is done to a level once the next has been made from it: the bits that each channel's code becomes. */
typedef struct
{
  TbRgba stored[4][256];
} TbFinish;

/* NULL where nothing is done. */
TbFinish *tb_texture_dup_finish (const TbTexture *texture, int level, const TbPreparedImage *prepared,
                                 const TbScene *scene);

/* The two images are of one size, and may be the same. */
void tb_finish_apply (const TbFinish *finish, const TbImage *from, TbImage *to);

/* A borrowed view of what a level has of the `kept` texels at the top left of level 0, which it stores. With
 * NULL, all. */
TbImage tb_texture_get_part (const TbTexture *texture, int level, const int *kept);

/* Of a texture of this size, with the levels that the scene gives it. */
TbCompleteness tb_texture_check (int width, int height, const TbScene *scene);

/* The length of a full chain. */
int tb_texture_count_levels (int width, int height);

/* The length of the chain that the scene gives a texture of this size. */
int tb_texture_count_given_levels (int width, int height, const TbScene *scene);

/* The memory that a driver needs for that chain, in the scene's format. */
gint64 tb_texture_count_bytes (int width, int height, const TbScene *scene);

/* The same for one level of this size, with any ring counted in it. */
gint64 tb_texture_count_level_bytes (int width, int height, TbFormat format);

/* The last level that the scene's sampler may read (q in OpenGL 4.6, section 8.14.3), or -1 if the texture
 * is incomplete (section 8.17). */
int tb_texture_get_last_level (const TbTexture *texture, const TbScene *scene);
int tb_texture_find_last_level (int width, int height, const TbScene *scene);

/* The colour that tint-levels mixes into a level past 0. The colours repeat after TB_N_TINTS levels. */
#define TB_N_TINTS 8
TbRgba tb_texture_get_tint (int level);

/* The colour that solid-levels gives a level: red tells odd from even, and green counts. So a blend of two
 * neighbours says which they were, and their weights to 1 part in 255. */
#define TB_SOLID_LEVEL_STEP 15
#define TB_SOLID_LEVEL(level) TB_RGBA ((level) % 2 * 255, (level) *TB_SOLID_LEVEL_STEP, 128, 255)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTexture, tb_texture_free)
