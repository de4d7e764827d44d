/* The whole image as textures are cut from it, with what they all need to know of it. Scenes that treat alpha
 * alike share one. Counted. One thread prepares it; any may read it after that. */
#pragma once

#include "asset/tb-atlas.h"

/* Fills levels[1] to levels[n_levels - 1] from levels[0], as glGenerateMipmap does. */
typedef struct
{
  gboolean (*func) (TbImage **levels, int n_levels, gboolean is_srgb, gpointer data, GError **error);
  gpointer data;

  /* Encodes an image in a block format. Returns the blocks, and fills `decoded` with what they hold. */
  GBytes *(*compress) (const TbImage *image, TbFormat format, TbImage *decoded, gpointer data,
                       GError **error);
} TbMipDriver;

typedef struct
{
  TbMaterial *material;
  TbImage *source; /* the material's */
  TbAlpha alpha;
  gboolean is_srgb;
  TbAtlas cells; /* that colour is spread within; it has none in other layouts */
  TbMipDriver driver;

  /* Once prepared */
  TbImage *image;
  gboolean is_opaque;
  gboolean has_means;
  TbRgba means[2]; /* of the codes, and of the light; only for a scene that fades */

  /* Private to tb-uncut.c */
  struct
  {
    TbImage *image;
    TbMipFilter filter;
    gboolean is_light;
  } half;
} TbPreparedImage;

TbPreparedImage *tb_prepared_image_new (TbMaterial *material, const TbScene *scene);

/* The prepared image of the same material for another scene, which is often this one. */
TbPreparedImage *tb_prepared_image_new_variant (TbPreparedImage *prepared, const TbScene *scene);
void tb_prepared_image_unref (TbPreparedImage *prepared);

/* Works out what the scene's textures need, unless that is done already. */
gboolean tb_prepared_image_prepare (TbPreparedImage *prepared, const TbScene *scene, GError **error);

gboolean tb_prepared_image_ask_driver (const TbPreparedImage *prepared, TbImage **levels, int n_levels,
                                       gboolean is_srgb, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbPreparedImage, tb_prepared_image_unref)
