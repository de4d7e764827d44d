/* Scene files: a GKeyFile with a format version, the engine, the keys that a person has set, and the image's
 * path relative to itself. Any thread. */
#pragma once

#include "io/tb-document.h"

#define TB_SCENE_SUFFIX ".texscene"

gboolean tb_scene_file_has_suffix (const char *path);

/* Replaces the whole document, or on failure leaves it as it was. Keys that the file lacks follow the
 * engine and the asset's files. The scene has not been validated against the image. */
gboolean tb_scene_file_load (TbDocument *document, const char *path, const TbBlockDecoder *decoder,
                             TbProgress *progress, GCancellable *cancellable, GError **error);

/* The same with `image` and `level` in place of those that the file names, unless they are NULL. An image
 * that is not where the file says is TB_ERROR_MOVED. */
gboolean tb_scene_file_load_with (TbDocument *document, const char *path, const char *image,
                                  const char *level, const TbBlockDecoder *decoder, TbProgress *progress,
                                  GCancellable *cancellable, GError **error);

/* Whether the document's scene file now has other text than when it was read or saved. One that is gone has
 * not changed, as there is nothing in it to lose. */
gboolean tb_scene_file_has_changed (const TbDocument *document);

/* Replaces the file whole or not at all, and sets the document's path. An image that exists only in memory is
 * first saved beside it, under a name not yet taken. */
gboolean tb_scene_file_save (TbDocument *document, const char *path, GError **error);
