/* The assets among some files and folders, each with the settings that hold for it. Listing reads maps and
 * atlas files, to see which images are theirs, and no image. Immutable and counted. Any thread.
 *
 *     project = tb_project_new (paths, arguments, NULL, cancellable, &error);
 *     checks = tb_project_check (project, 0, on_checked, data, cancellable, &error);       tb-check.h
 *     repair = tb_repair_new (project, checks, folder, FALSE, progress, cancellable, &error);  tb-repair.h
 */
#pragma once

#include "project/tb-project-asset.h"

typedef struct
{
  GPtrArray *assets;   /* TbProjectAsset, in the order given, and by name within a folder */
  GPtrArray *given;    /* the absolute paths of the files and folders that were given */
  GPtrArray *files;    /* those of every file in them, assets or not, the ignored too */
  GHashTable *ignored; /* the real paths of those that texelbench.ini ignores */
  GPtrArray *skipped;  /* the paths, as for an asset, of the build folders and links that were not entered */
  int device;
  GPtrArray *copies;        /* likewise, of the folders that `fix` wrote */
  gboolean has_folder_grid; /* one was given for a whole folder, and so not used */
  GPtrArray *unmatched;     /* the patterns of texelbench.ini that match no asset, each with its place */
} TbProject;

/* `flags` gives the engine, the keys and the device, and may be NULL. The folder `excluded`, if any, is not
 * entered. A path that cannot be read is listed as an asset, whose check says why. It fails for a mistake in
 * texelbench.ini, and if there is no asset at all. */
TbProject *tb_project_new (const char *const *paths, const TbArguments *flags, const char *excluded,
                           GCancellable *cancellable, GError **error);

/* Whether a file that has an atlas file's suffix is meant as one, though it may be broken. JSON, XML and .tsx
 * files mostly are not. */
gboolean tb_project_is_atlas_file (const char *path);

/* NULL if it is no atlas file, or a broken one. G_IO_ERROR_NOT_SUPPORTED is for a sound file with nothing
 * in it that can be checked. */
TbAtlasFile *tb_project_load_atlas_file (const char *path, GError **error);

/* A sentence on `has_folder_grid`, or NULL. */
const char *tb_project_get_grid_note (const TbProject *project);

TbProject *tb_project_ref (TbProject *project);
void tb_project_unref (TbProject *project);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbProject, tb_project_unref)
