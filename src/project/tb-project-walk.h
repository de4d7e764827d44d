/* Finds the files in a folder, less those of hidden folders and of what a build makes. Any thread. */
#pragma once

#include <gio/gio.h>

/* The file by which a folder says that `fix` wrote it. */
#define TB_COPY_MARK ".texelbench-copy"

typedef struct
{
  GPtrArray *files;   /* these four get paths that start as the folder's does */
  GPtrArray *skipped; /* build folders, and links to a folder that is or will be seen anyway */
  GPtrArray *copies;  /* folders that `fix` wrote */
  GPtrArray *closed;  /* folders that cannot be read */
  GHashTable *seen;   /* the real paths of folders not to enter; it owns them */
  GCancellable *cancellable;

  /* If given, it gets the empty folders, and the walk is for a copy: of hidden and build folders, it skips
   * only version control's and caches. */
  GPtrArray *empty;
} TbWalk;

void tb_walk_folder (const TbWalk *walk, const char *folder);
