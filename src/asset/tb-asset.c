#include "asset/tb-asset.h"

#include "scene/tb-key.h"

TbAsset *
tb_asset_new (void)
{
  TbAsset *asset = g_atomic_rc_box_new0 (TbAsset);

  asset->faces = g_array_new (FALSE, FALSE, sizeof (TbFace));
  asset->settings = g_array_new (FALSE, FALSE, sizeof (TbScene));
  return asset;
}

TbAsset *
tb_asset_new_for_image (TbImage *image)
{
  g_autoptr (TbMaterial) material = tb_material_new (image);
  TbAsset *asset = tb_asset_new ();

  tb_asset_add_material (asset, material, NULL);
  return asset;
}

/* The frame has one camera, one background and one encoding. */
static gboolean
may_vary (const TbKey *key, const TbScene *first, const TbScene *own)
{
  if (key->offset == offsetof (TbScene, recipe.format))
    return first->recipe.format != TB_FORMAT_SRGB8_ALPHA8 && own->recipe.format != TB_FORMAT_SRGB8_ALPHA8;
  return key->group != TB_GROUP_VIEW && key->offset != offsetof (TbScene, layout);
}

void
tb_asset_add_material (TbAsset *asset, TbMaterial *material, const TbScene *settings)
{
  TbScene own;

  if (settings)
    own = *settings;
  else
    tb_scene_init (&own);

  const TbScene *first = asset->n_materials > 0 ? &g_array_index (asset->settings, TbScene, 0) : &own;
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!may_vary (key, first, &own))
      tb_key_copy (key, &own, first);
    else if (!(key->flags & TB_KEY_BOTH_AXES) && !tb_key_equal (key, first, &own))
      asset->varying |= tb_key_get_bit (key);

  g_array_append_val (asset->settings, own);
  asset->materials = g_renew (TbMaterial *, asset->materials, asset->n_materials + 1);
  asset->materials[asset->n_materials++] = tb_material_ref (material);
}

TbAsset *
tb_asset_ref (TbAsset *asset)
{
  return g_atomic_rc_box_acquire (asset);
}

static void
asset_clear (gpointer data)
{
  TbAsset *asset = data;

  for (int i = 0; i < asset->n_materials; i++)
    tb_material_unref (asset->materials[i]);
  g_free (asset->materials);
  g_array_unref (asset->faces);
  g_array_unref (asset->settings);
}

void
tb_asset_unref (TbAsset *asset)
{
  g_atomic_rc_box_release_full (asset, asset_clear);
}

TbScene
tb_asset_get_scene (const TbAsset *asset, int material, const TbScene *scene)
{
  const TbScene *first = &g_array_index (asset->settings, TbScene, 0);
  TbScene own = *scene;

  own.left = 0;

  /* A key whose field has been written to is as good as set. */
  for (TbKeySet rest = scene->left & asset->varying; rest; rest &= rest - 1)
    {
      const TbKey *key = &tb_keys[__builtin_ctzll (rest)];

      if (tb_key_equal (key, &own, first))
        tb_key_copy (key, &own, &g_array_index (asset->settings, TbScene, material));
    }

  /* Spreading is for the straight ones among them. */
  if (asset->n_materials > 1 && own.recipe.alpha == TB_ALPHA_SPREAD && own.blend == TB_BLEND_PREMULTIPLIED
      && asset->materials[material]->image->is_premultiplied)
    own.recipe.alpha = TB_ALPHA_KEEP;
  return own;
}
