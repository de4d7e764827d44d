/* What Godot 4 and Unity keep beside an image and in the project above it. Any thread. */
#pragma once

#include "scene/tb-engine.h"

typedef struct
{
  TbEngineChoice engine; /* says nothing if the file belongs to neither */
  char *keys;            /* for tb_scene_set_all(), over that engine's preset; may be NULL */
  char *file;            /* the image's .import or .meta, or NULL */
  GPtrArray *files;      /* the paths whose change would change all this, which need not exist */
  gboolean has_sprites;  /* that file cuts the image up, and opens as an atlas file */
} TbImportSettings;

/* `image` is an absolute path. Fails if a file of the engine's is broken or from Godot 3; `settings` then
 * holds what could be learnt without it. */
gboolean tb_import_settings_init (TbImportSettings *settings, const char *image, GError **error);
void tb_import_settings_clear (TbImportSettings *settings);

/* The text of an .import, a .meta, or a Godot resource or scene, changed for those of `keys` that it can
 * hold. Every other byte is as it was. `rest` gets the keys that are still to be set elsewhere, or "".
 * Compression is not among them: format=rgba8 turns sRGB off. */
GBytes *tb_import_file_dup_cured (const char *path, const char *keys, char **rest, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbImportSettings, tb_import_settings_clear)
