/* What a file gives: materials, and the faces that show their regions. Whoever creates it fills it; after
 * that it is immutable and counted. Any thread.
 *
 * Only an atlas draws every material. Other layouts draw the first. */
#pragma once

#include "asset/tb-face.h"
#include "asset/tb-material.h"
#include "scene/tb-scene.h"

#define TB_MAX_MATERIALS 4096

typedef struct
{
  int n_materials;
  TbMaterial **materials;
  GArray
      *faces; /* TbFace, from back to front; with none, the map is a shuffle of the first material's grid */
  double extent[2]; /* of the faces' map */

  /* What each material's files ask for, and the keys on which they disagree. */
  GArray *settings;
  TbKeySet varying;
} TbAsset;

TbAsset *tb_asset_new (void);

/* One material, whose file says nothing. */
TbAsset *tb_asset_new_for_image (TbImage *image);

/* `settings` is the scene that the material would open with on its own, or NULL for the default. */
void tb_asset_add_material (TbAsset *asset, TbMaterial *material, const TbScene *settings);

TbAsset *tb_asset_ref (TbAsset *asset);
void tb_asset_unref (TbAsset *asset);

/* The scene as one material is drawn with it: a key that is set holds for all, and one that is left follows
 * the material's files. */
TbScene tb_asset_get_scene (const TbAsset *asset, int material, const TbScene *scene);

static inline TbImage *
tb_asset_get_image (const TbAsset *asset)
{
  return asset->materials[0]->image;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbAsset, tb_asset_unref)
