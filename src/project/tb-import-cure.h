/* The cures that Godot's and Unity's own files can hold. One thread at a time. */
#pragma once

#include "project/tb-check.h"

/* The scene keys (GString) that each file is to be changed for, by its real path. */
typedef GHashTable TbImportCures;

TbImportCures *tb_import_cures_new (void);

/* FALSE, with nothing added, unless the file can hold all of the keys. */
gboolean tb_import_cures_add (TbImportCures *cures, const char *file, const char *keys);

/* Has Godot pad the tiles again. FALSE if the atlas file is not one of its. */
gboolean tb_import_cures_add_padding (TbImportCures *cures, const TbAtlasFile *atlas_file);

/* Whether the file beside an image is among them. */
gboolean tb_import_cures_has_image (TbImportCures *cures, const char *image);

/* Adds each changed file's GBytes to `contents`, by its real path, unless that has the file already. */
gboolean tb_import_cures_write (TbImportCures *cures, GHashTable *contents, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbImportCures, g_hash_table_unref)
