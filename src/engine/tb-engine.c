#include "engine/tb-engine.h"

#include "sampler/tb-reference.h"

struct TbEngine
{
  int device;
  TbDriver *driver;
  GError *driver_error;
  TbTextureSet *textures;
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
  g_clear_pointer (&engine->textures, tb_texture_set_unref);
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

TbDrawList *
tb_engine_new_draw_list (TbEngine *engine, TbImage *image, const TbScene *scene, GCancellable *cancellable,
                         GError **error)
{
  if (!tb_scene_validate (scene, image, error))
    return NULL;

  if (!engine->textures || !tb_texture_set_matches (engine->textures, image, scene))
    {
      g_clear_pointer (&engine->textures, tb_texture_set_unref);
      engine->textures = tb_texture_set_new (image, scene);
    }
  return tb_draw_list_new (engine->textures, scene, cancellable, error);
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
