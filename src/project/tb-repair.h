/* A cured copy of a project: every file under its old relative name, with the cures that a file can hold. The
 * copy is opened afresh, checked and compared with the original before it is put in place. Immutable. */
#pragma once

#include "project/tb-check.h"

/* An asset that had findings, or could not be read. */
typedef struct
{
  TbCheck *before;
  TbCheck *after; /* of the copy: its findings are left to the person. `before` again if nothing changed */
  TbCauses cured;
  char *reason; /* why a cure that a file could hold was not written, in a sentence; or NULL */
} TbRepairedAsset;

typedef struct
{
  GArray *assets;     /* TbRepairedAsset */
  GPtrArray *changed; /* the paths, under the folder as it was given, of the files that differ */
  int n_files;        /* written in all */
  GPtrArray *advice;  /* sentences on what the changes ask of the person's code, and on what was left out */
} TbRepair;

/* Fails if writing into `folder` would be writing among `paths`, which need not have been listed yet. */
gboolean tb_repair_check_folder (const char *const *paths, const char *folder, GError **error);

/* Cures the assets of `checks`, which may be any of the project's, and copies the rest. It writes everything
 * or nothing. Without `force`, a folder that is not empty is G_IO_ERROR_EXISTS: ask, and call it again. Any
 * thread; `progress` may be NULL. */
TbRepair *tb_repair_new (TbProject *project, const GPtrArray *checks, const char *folder, gboolean force,
                         TbProgress *progress, GCancellable *cancellable, GError **error);
void tb_repair_free (TbRepair *repair);

/* How many files were written and findings cured, in one line. `folder` is its name for people. */
char *tb_repair_dup_summary (const TbRepair *repair, const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbRepair, tb_repair_free)
