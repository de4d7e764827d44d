/* Finds the files in a folder, less those of hidden folders and of what a build makes. Any thread. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GPtrArray *files;   /* these three get paths that start as the folder's does */
  GPtrArray *skipped; /* build folders, and links to a folder that is or will be seen anyway */
  GPtrArray *closed;  /* folders that cannot be read */
  GHashTable *seen;   /* the real paths of folders not to enter; it owns them */
  GCancellable *cancellable;
} TbWalk;

void tb_walk_folder (const TbWalk *walk, const char *folder);
