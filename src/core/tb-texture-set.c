#include "core/tb-texture-set.h"

#include "core/tb-key.h"
#include "core/tb-layout.h"
#include "core/tb-parallel.h"

struct TbTextureSet
{
  TbImage *image;
  TbScene scene;
  TbLayout layout;
  int count;
  TbTexture **textures;
};

typedef struct
{
  TbTextureSet *set;
  const int *indices;
  GCancellable *cancellable;
  GError *error; /* atomic: the first one wins */
} Build;

TbTextureSet *
tb_texture_set_new (TbImage *image, const TbScene *scene)
{
  TbTextureSet *set = g_atomic_rc_box_new0 (TbTextureSet);

  set->image = tb_image_ref (image);
  set->scene = *scene;
  tb_layout_init (&set->layout, &set->scene, image);
  set->count = tb_layout_get_n_textures (&set->layout);
  set->textures = g_new0 (TbTexture *, set->count);
  return set;
}

TbTextureSet *
tb_texture_set_ref (TbTextureSet *set)
{
  return g_atomic_rc_box_acquire (set);
}

static void
set_clear (gpointer data)
{
  TbTextureSet *set = data;

  for (int i = 0; i < set->count; i++)
    g_clear_pointer (&set->textures[i], tb_texture_free);
  g_free (set->textures);
  tb_image_unref (set->image);
}

void
tb_texture_set_unref (TbTextureSet *set)
{
  g_atomic_rc_box_release_full (set, set_clear);
}

gboolean
tb_texture_set_matches (const TbTextureSet *set, const TbImage *image, const TbScene *scene)
{
  if (set->image != image)
    return FALSE;

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->flags & TB_KEY_TEXELS)
      {
        gboolean applies = tb_key_applies (key, scene);

        if (applies != tb_key_applies (key, &set->scene)
            || (applies && !tb_key_equal (key, scene, &set->scene)))
          return FALSE;
      }
  return TRUE;
}

static TbImage *
cut_image (const TbTextureSet *set, int index, GError **error)
{
  const TbLayout *layout = &set->layout;

  if (set->scene.layout != TB_LAYOUT_SPLIT)
    return tb_image_ref (set->image);

  return tb_image_new_part (set->image, tb_layout_get_tile_origin (layout, index % layout->count[0]),
                            tb_layout_get_tile_origin (layout, index / layout->count[0]),
                            set->scene.tile_size, set->scene.tile_size, error);
}

static void
build_one (int job, gpointer data)
{
  Build *build = data;
  int index = build->indices[job];
  g_autoptr (TbImage) image = NULL;
  GError *error = NULL;

  if (g_atomic_pointer_get (&build->error))
    return;

  if (!g_cancellable_set_error_if_cancelled (build->cancellable, &error)
      && (image = cut_image (build->set, index, &error)))
    build->set->textures[index] = tb_texture_new (image, &build->set->scene, &error);

  if (error && !g_atomic_pointer_compare_and_exchange (&build->error, NULL, error))
    g_error_free (error);
}

gboolean
tb_texture_set_build (TbTextureSet *set, const guint8 *wanted, GCancellable *cancellable, GError **error)
{
  g_autofree int *indices = g_new (int, set->count);
  Build build = { set, indices, cancellable };
  int n_missing = 0;

  for (int i = 0; i < set->count; i++)
    if (wanted[i] && !set->textures[i])
      indices[n_missing++] = i;

  tb_parallel_for (n_missing, build_one, &build);
  if (build.error)
    g_propagate_error (error, build.error);
  return !build.error;
}

const TbImage *
tb_texture_set_get_image (const TbTextureSet *set)
{
  return set->image;
}

int
tb_texture_set_get_count (const TbTextureSet *set)
{
  return set->count;
}

const TbTexture *
tb_texture_set_get (const TbTextureSet *set, int index)
{
  return set->textures[index];
}
