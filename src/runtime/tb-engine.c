#include "runtime/tb-engine.h"

#include <glib/gi18n.h>

#include "sampler/tb-reference.h"
#include "texture/tb-texture-sets.h"

/* Besides the newest texture set, which is always kept. More would have a dragged slider fill fresh memory,
 * which is slower than building into what the last sets have left. */
#define MAX_SPARE_SETS 3
#define MAX_SPARE_BYTES ((gsize) 384 << 20)

struct TbEngine
{
  int device;
  TbDriver *driver;
  GError *driver_error;
  GQueue sets; /* of one asset, most recently used first */
};

TbEngine *
tb_engine_new (int device)
{
  TbEngine *engine = g_new0 (TbEngine, 1);

  engine->device = device;
  return engine;
}

void
tb_engine_free (TbEngine *engine)
{
  g_clear_pointer (&engine->driver, tb_driver_free);
  g_queue_clear_full (&engine->sets, (GDestroyNotify) tb_texture_set_unref);
  g_clear_error (&engine->driver_error);
  g_free (engine);
}

int
tb_engine_get_device (const TbEngine *engine)
{
  return engine->device;
}

TbDriver *
tb_engine_get_driver (TbEngine *engine, GError **error)
{
  if (!engine->driver && !engine->driver_error)
    engine->driver = tb_driver_new (engine->device, &engine->driver_error);
  if (!engine->driver)
    g_propagate_error (error, g_error_copy (engine->driver_error));
  return engine->driver;
}

static gboolean
make_levels (TbImage **levels, int n_levels, gboolean is_srgb, gpointer engine, GError **error)
{
  TbDriver *driver = tb_engine_get_driver (engine, error);

  if (driver)
    return tb_driver_make_levels (driver, levels, n_levels, is_srgb, NULL, error);

  g_prefix_error (error, "%s", _ ("mip-filter=driver cannot be used. "));
  return FALSE;
}

static GBytes *
compress (const TbImage *image, TbFormat format, TbImage *decoded, gpointer engine, GError **error)
{
  TbDriver *driver = tb_engine_get_driver (engine, error);

  if (driver)
    return tb_driver_compress (driver, image, format, decoded, error);

  g_prefix_error (error, "%s", _ ("BC1 and BC3 cannot be used. "));
  return NULL;
}

TbTextureSet *
tb_engine_get_textures (TbEngine *engine, TbAsset *asset, const TbScene *scene)
{
  TbTextureSet *newest = g_queue_peek_head (&engine->sets);
  if (!newest || tb_texture_set_get_asset (newest) != asset)
    {
      g_queue_clear_full (&engine->sets, (GDestroyNotify) tb_texture_set_unref);
      newest = tb_texture_set_new (asset, scene);
      tb_texture_set_set_driver (newest, (TbMipDriver){ make_levels, engine, compress });
      g_queue_push_head (&engine->sets, newest);
    }
  return tb_texture_sets_get (&engine->sets, newest, scene, MAX_SPARE_SETS, MAX_SPARE_BYTES);
}

TbDrawList *
tb_engine_new_draw_list (TbEngine *engine, TbAsset *asset, const TbScene *scene, GCancellable *cancellable,
                         GError **error)
{
  if (!tb_scene_validate (scene, asset, error))
    return NULL;

  TbDrawList *list =
      tb_draw_list_new (tb_engine_get_textures (engine, asset, scene), scene, cancellable, error);

  /* A set that failed half way may hold all the memory that there is. */
  if (!list && !g_cancellable_is_cancelled (cancellable))
    tb_texture_set_unref (g_queue_pop_head (&engine->sets));
  return list;
}

TbImage *
tb_engine_draw_gpu (TbEngine *engine, TbDrawList *list, GCancellable *cancellable, GError **error)
{
  TbDriver *driver = tb_engine_get_driver (engine, error);

  if (!driver || !tb_driver_prepare (driver, list, cancellable, error))
    return NULL;

  tb_driver_draw (driver);
  return tb_driver_read (driver, error);
}

TbImage *
tb_engine_draw_reference (const TbDrawList *list, GError **error)
{
  return tb_reference_new_frame (list, error);
}

TbPyramid *
tb_engine_new_pyramid (const TbDrawList *list, int texture, int max_side, GCancellable *cancellable,
                       GError **error)
{
  gboolean is_uncut = texture == TB_PYRAMID_UNCUT && list->scene.layout == TB_LAYOUT_SPLIT;
  TbTextureSet *set = is_uncut ? tb_texture_set_get_ideal (list->textures) : list->textures;
  g_autofree guint8 *wanted = g_new0 (guint8, tb_texture_set_get_count (set));
  int index = CLAMP (texture, 0, tb_texture_set_get_count (set) - 1);

  wanted[index] = TB_WANT_FROM (0);
  if (!tb_texture_set_build (set, wanted, cancellable, error))
    return NULL;
  return tb_pyramid_new (tb_texture_set_get (set, index), is_uncut ? list->layout.image_size : NULL, max_side,
                         error);
}

static TbImage *
decode_blocks (const TbBlocks *blocks, gpointer engine, GError **error)
{
  TbDriver *driver = tb_engine_get_driver (engine, error);

  if (driver)
    return tb_driver_decode_blocks (driver, blocks, error);

  /* Translators: %s is a compressed format, such as BC7. */
  g_prefix_error (error, _ ("Only the driver can decode %s. "), blocks->name);
  return NULL;
}

TbBlockDecoder
tb_engine_get_decoder (TbEngine *engine)
{
  return (TbBlockDecoder){ decode_blocks, engine };
}
