/* What is to be done to each image file of a project, for all the assets that draw it. One thread at a time.
 */
#pragma once

#include "project/tb-import-cure.h"

typedef struct
{
  int gutter; /* to repack it with, or 0 */
  gboolean spreads;
  char *reason; /* why it gets less than would cure it, in a sentence; or NULL */

  /* What says where its cells are: an asset that is this very image, or else a page of an atlas file. */
  const TbProjectAsset *asset;
  char *atlas_file;
  char *level;
  int page;

  gboolean has_tiles; /* in a grid, where an atlas has frames */
  TbCauses narrower;  /* what half the gutter would leave, if it is wider than 1 */
} TbImageCure;

/* TbImageCure, by the real path of its image. */
typedef GHashTable TbImageCures;

TbImageCures *tb_image_cures_new (void);

/* Widens the cures until they hold for this asset too, as far as any can. What an engine's own file can hold
 * goes into `imports` instead. */
gboolean tb_image_cures_add (TbImageCures *cures, TbImportCures *imports, const TbCheck *check,
                             TbRuntime *runtime, GCancellable *cancellable, GError **error);

/* The image keeps its cells where they are. Takes the reason, unless it has no gutter to lose. Returns
 * whether it had. */
gboolean tb_image_cure_refuse_gutter (TbImageCure *cure, char *reason);

/* The scene with the cure, and with nothing else that would change a file. */
TbScene tb_image_cure_get_scene (const TbImageCure *cure, const TbScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbImageCures, g_hash_table_unref)
