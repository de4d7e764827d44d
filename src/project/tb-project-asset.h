/* One asset of a project, and how it is opened. */
#pragma once

#include "analysis/scan/tb-asset-kind.h"
#include "runtime/tb-arguments.h"

typedef struct
{
  char *path;          /* as a person would type it: it starts as the path that was given does */
  char *location;      /* absolute */
  gsize folder_length; /* of the start of `path` that is the folder given, or else the file's own */

  /* They open it: its source, the flags, and what texelbench.ini says of it. */
  TbArguments arguments;

  gboolean is_map;   /* its file places tiles, where an atlas only lists them */
  gboolean is_model; /* listed, and not checked */
} TbProjectAsset;

void tb_project_asset_free (TbProjectAsset *asset);

/* Opens it into an initialised document, with the layout and the engine's use that suit its kind. `arguments`
 * are its own, or those of a copy. On the runtime's thread. */
gboolean tb_project_asset_open (const TbProjectAsset *asset, const TbArguments *arguments, TbRuntime *runtime,
                                TbDocument *document, TbAssetKind *kind, GCancellable *cancellable,
                                GError **error);

typedef gboolean TbLevelFunc (const TbDocument *document, TbAssetKind kind, gpointer data, GError **error);

/* Opens it likewise and calls `func`: for each level of an LDtk project unless the arguments name one, and
 * else once. */
gboolean tb_project_asset_foreach_level (const TbProjectAsset *asset, const TbArguments *arguments,
                                         TbRuntime *runtime, TbLevelFunc *func, gpointer data,
                                         GCancellable *cancellable, GError **error);
