#include "runtime/tb-runtime.h"

#include <glib/gi18n.h>

#include "layout/tb-texture-sets.h"
#include "sampler/tb-reference.h"

/* Besides the newest texture set, which is always kept. More would have a dragged slider fill fresh memory,
 * which is slower than building into what the last sets have left. */
#define MAX_UNUSED_SETS 3
#define MAX_UNUSED_BYTES ((gsize) 384 << 20)

struct TbRuntime
{
  int device;
  TbDriver *driver;
  GError *driver_error;
  GQueue sets; /* of one asset, most recently used first */
};

TbRuntime *
tb_runtime_new (int device)
{
  TbRuntime *runtime = g_new0 (TbRuntime, 1);

  runtime->device = device;
  return runtime;
}

void
tb_runtime_free (TbRuntime *runtime)
{
  g_clear_pointer (&runtime->driver, tb_driver_free);
  g_queue_clear_full (&runtime->sets, (GDestroyNotify) tb_texture_set_unref);
  g_clear_error (&runtime->driver_error);
  g_free (runtime);
}

int
tb_runtime_get_device (const TbRuntime *runtime)
{
  return runtime->device;
}

TbDriver *
tb_runtime_get_driver (TbRuntime *runtime, GError **error)
{
  if (!runtime->driver && !runtime->driver_error)
    runtime->driver = tb_driver_new (runtime->device, &runtime->driver_error);
  if (!runtime->driver)
    g_propagate_error (error, g_error_copy (runtime->driver_error));
  return runtime->driver;
}

static gboolean
make_levels (TbImage **levels, int n_levels, gboolean is_srgb, gpointer runtime, GError **error)
{
  TbDriver *driver = tb_runtime_get_driver (runtime, error);

  if (driver)
    return tb_driver_make_levels (driver, levels, n_levels, is_srgb, NULL, error);

  g_prefix_error (error, "%s", _ ("mip-filter=driver cannot be used. "));
  return FALSE;
}

static GBytes *
compress (const TbImage *image, TbFormat format, TbImage *decoded, gpointer runtime, GError **error)
{
  TbDriver *driver = tb_runtime_get_driver (runtime, error);

  if (driver)
    return tb_driver_compress (driver, image, format, decoded, error);

  g_prefix_error (error, "%s", _ ("BC1 and BC3 cannot be used. "));
  return NULL;
}

TbTextureSet *
tb_runtime_get_textures (TbRuntime *runtime, TbAsset *asset, const TbScene *scene)
{
  TbTextureSet *newest = g_queue_peek_head (&runtime->sets);
  if (!newest || tb_texture_set_get_asset (newest) != asset)
    {
      g_queue_clear_full (&runtime->sets, (GDestroyNotify) tb_texture_set_unref);
      newest = tb_texture_set_new (asset, scene);
      tb_texture_set_set_driver (newest, (TbMipDriver){ make_levels, runtime, compress });
      g_queue_push_head (&runtime->sets, newest);
    }
  return tb_texture_sets_get (&runtime->sets, newest, scene, MAX_UNUSED_SETS, MAX_UNUSED_BYTES);
}

TbDrawList *
tb_runtime_new_draw_list (TbRuntime *runtime, TbAsset *asset, const TbScene *scene, GCancellable *cancellable,
                          GError **error)
{
  if (!tb_scene_validate (scene, asset, error))
    return NULL;

  TbDrawList *list =
      tb_draw_list_new (tb_runtime_get_textures (runtime, asset, scene), scene, cancellable, error);

  /* A set that failed half way may hold all the memory that there is. */
  if (!list && !g_cancellable_is_cancelled (cancellable))
    tb_texture_set_unref (g_queue_pop_head (&runtime->sets));
  return list;
}

TbImage *
tb_runtime_draw_gpu (TbRuntime *runtime, TbDrawList *list, GCancellable *cancellable, GError **error)
{
  TbDriver *driver = tb_runtime_get_driver (runtime, error);

  if (!driver || !tb_driver_prepare (driver, list, cancellable, error))
    return NULL;

  tb_driver_draw (driver);
  return tb_driver_read (driver, error);
}

TbImage *
tb_runtime_draw_reference (const TbDrawList *list, GError **error)
{
  return tb_reference_new_frame (list, error);
}

TbPyramid *
tb_runtime_new_pyramid (const TbDrawList *list, int texture, int max_side, GCancellable *cancellable,
                        GError **error)
{
  gboolean is_uncut = texture == TB_PYRAMID_UNCUT && tb_scene_has_trait (&list->scene, TB_TRAIT_TILES);
  TbTextureSet *set = is_uncut ? tb_texture_set_get_ideal (list->textures) : list->textures;
  g_autofree guint8 *wanted = g_new0 (guint8, tb_texture_set_get_count (set));
  int index = CLAMP (texture, 0, tb_texture_set_get_count (set) - 1);

  wanted[index] = TB_WANT_FROM (0);
  if (!tb_texture_set_build (set, wanted, cancellable, error))
    return NULL;

  TbPyramid *pyramid = tb_pyramid_new (tb_texture_set_get (set, index),
                                       is_uncut ? list->layout.image_size : NULL, max_side, error);

  /* The ring of a cube's face is only the reference's way to filter across edges. No driver stores it. */
  if (pyramid && tb_scene_has_trait (&list->scene, TB_TRAIT_CUBE_MAP))
    pyramid->has_ring = FALSE;
  return pyramid;
}

static TbImage *
decode_blocks (const TbBlocks *blocks, gpointer runtime, GError **error)
{
  TbDriver *driver = tb_runtime_get_driver (runtime, error);

  if (driver)
    return tb_driver_decode_blocks (driver, blocks, error);

  /* Translators: %s is a compressed format, such as BC7. */
  g_prefix_error (error, _ ("Only the driver can decode %s. "), blocks->name);
  return NULL;
}

TbBlockDecoder
tb_runtime_get_decoder (TbRuntime *runtime)
{
  return (TbBlockDecoder){ decode_blocks, runtime };
}
