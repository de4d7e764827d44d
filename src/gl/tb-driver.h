/* Draws a list with the OpenGL driver: real polygons, texture objects and sampler state.
 * It belongs to the thread that made it. After a call in which OpenGL fails or loses the context, no frame is
 * prepared, and the next call begins with a new context. */
#pragma once

#include "gl/tb-context.h"
#include "image/tb-block.h"
#include "layout/tb-draw-list.h"

typedef struct
{
  const char *renderer; /* these three are interned */
  const char *vendor;
  const char *version;
  int max_texture_size;
  int max_frame_size;
  int max_anisotropy;
  gboolean has_legacy_clamp;
  gboolean has_mirror_clamp;
  gboolean has_msaa;
  gboolean has_block_formats;
} TbDriverInfo;

/* What a scene asks for and the driver lacks. */
typedef enum
{
  TB_EMULATED_CLAMP = 1 << 0,
  TB_EMULATED_MIRROR_CLAMP = 1 << 1,
  TB_LIMITED_ANISOTROPY = 1 << 2,
  TB_EMULATED_TILE_BORDER = 1 << 3,
  TB_EMULATED_ES2 = 1 << 4,
  TB_LIMITED_MSAA = 1 << 5,
} TbEmulation;

typedef struct TbDriver TbDriver;

TbDriver *tb_driver_new (int device, GError **error);
void tb_driver_free (TbDriver *driver);

const TbDriverInfo *tb_driver_get_info (const TbDriver *driver);

/* Whether it is a driver of Mesa before version major.minor, whose renderer's name starts with `name`. */
gboolean tb_driver_info_is_mesa_before (const TbDriverInfo *info, const char *name, int major, int minor);

/* Mesa 25 replaced llvmpipe's anisotropic filter, an elliptical weighted average, and its faults with it. */
static inline gboolean
tb_driver_info_has_llvmpipe_ewa (const TbDriverInfo *info)
{
  return tb_driver_info_is_mesa_before (info, "llvmpipe", 25, 0);
}

TbEmulation tb_driver_info_get_emulation (const TbDriverInfo *info, const TbScene *scene);

/* A frame takes three steps, so that the middle one can be timed alone. Preparing uploads what the driver
 * does not hold yet and sets the state; drawing returns when the driver has finished. Only a large
 * split, seen from afar, leaves some small uploads to the drawing. */
gboolean tb_driver_prepare (TbDriver *driver, TbDrawList *list, GCancellable *cancellable, GError **error);
void tb_driver_draw (TbDriver *driver);
TbImage *tb_driver_read (TbDriver *driver, GError **error);

/* Fills levels[1] to levels[n_levels - 1] with what glGenerateMipmap makes of levels[0]. `elapsed_ms`, if not
 * NULL, gets the time of that call alone. A prepared frame stays prepared. */
gboolean tb_driver_make_levels (TbDriver *driver, TbImage **levels, int n_levels, gboolean in_light,
                                double *elapsed_ms, GError **error);

/* As a TbBlockDecoder does. A prepared frame stays prepared. */
TbImage *tb_driver_decode_blocks (TbDriver *driver, const TbBlocks *blocks, GError **error);

/* Has the driver encode an image as BC1 or BC3. Returns the blocks, and fills `decoded`, of the same size,
 * with what the driver reads in them. A prepared frame stays prepared. */
GBytes *tb_driver_compress (TbDriver *driver, const TbImage *image, TbFormat format, TbImage *decoded,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbDriver, tb_driver_free)
