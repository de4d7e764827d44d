#include "engine/tb-engine.h"

#include <glib/gi18n.h>

#include "sampler/tb-reference.h"

/* Besides the newest texture set, which is always kept. */
#define MAX_SPARE_SETS 7
#define MAX_SPARE_BYTES ((gsize) 384 << 20)

struct TbEngine
{
  int device;
  TbDriver *driver;
  GError *driver_error;
  GQueue sets; /* of one image, most recently used first */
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

static TbTextureSet *
take_set (TbEngine *engine, TbImage *image, const TbScene *scene)
{
  TbTextureSet *newest = g_queue_peek_head (&engine->sets);

  for (GList *link = engine->sets.head; link; link = link->next)
    if (tb_texture_set_matches (link->data, image, scene))
      {
        TbTextureSet *found = link->data;

        g_queue_delete_link (&engine->sets, link);
        return found;
      }
  if (newest && tb_texture_set_get_image (newest) == image)
    return tb_texture_set_new_variant (newest, scene);

  TbTextureSet *first = tb_texture_set_new (image, scene);
  tb_texture_set_set_driver (first, (TbMipDriver){ make_levels, engine });
  g_queue_clear_full (&engine->sets, (GDestroyNotify) tb_texture_set_unref);
  return first;
}

static void
trim_spare_sets (GQueue *sets)
{
  gsize bytes = 0;
  guint n_kept = 0;

  for (GList *link = sets->head; link && n_kept < MAX_SPARE_SETS; link = link->next, n_kept++)
    if ((bytes += tb_texture_set_count_bytes (link->data)) > MAX_SPARE_BYTES)
      break;
  while (sets->length > n_kept)
    tb_texture_set_unref (g_queue_pop_tail (sets));
}

TbDrawList *
tb_engine_new_draw_list (TbEngine *engine, TbImage *image, const TbScene *scene, GCancellable *cancellable,
                         GError **error)
{
  if (!tb_scene_validate (scene, image, error))
    return NULL;

  TbTextureSet *textures = take_set (engine, image, scene);
  trim_spare_sets (&engine->sets);
  g_queue_push_head (&engine->sets, textures);
  return tb_draw_list_new (textures, scene, cancellable, error);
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
  TbImage *frame = tb_image_try_new (list->scene.size[0], list->scene.size[1], error);

  if (frame)
    tb_reference_draw (tb_kernel_get (0), list, frame);
  return frame;
}

TbPyramid *
tb_engine_new_pyramid (const TbDrawList *list, int texture, int max_side, GCancellable *cancellable,
                       GError **error)
{
  gboolean is_uncut = texture == TB_PYRAMID_UNCUT && list->scene.layout == TB_LAYOUT_SPLIT;
  TbTextureSet *set = is_uncut ? tb_texture_set_get_ideal (list->textures) : list->textures;
  g_autofree guint8 *wanted = g_new0 (guint8, tb_texture_set_get_count (set));
  int index = CLAMP (texture, 0, tb_texture_set_get_count (set) - 1);

  wanted[index] = TRUE;
  if (!tb_texture_set_build (set, wanted, cancellable, error))
    return NULL;
  return tb_pyramid_new (tb_texture_set_get (set, index), is_uncut ? list->layout.image_size : NULL, max_side,
                         error);
}
