/* Rewrites a project's maps and atlas files, each under its own name, for the images that are to be repacked.
 * An image is repacked only if every file that refers to it can follow, and all agree on where its cells go.
 * One thread at a time. */
#pragma once

#include "project/tb-image-cure.h"

/* A file with an atlas file's suffix. */
typedef struct
{
  char *path;             /* real, as are its references */
  GHashTable *references; /* a set; NULL if the file cannot be read */
} TbReferrer;

/* TbReferrer, for each such file among `paths` and among the files that those refer to. */
GPtrArray *tb_referrers_new (const GPtrArray *paths, GCancellable *cancellable);

/* Returns the new contents (GBytes) by real path. It takes the gutter from the cures that cannot have one. */
GHashTable *tb_atlas_rewrite_all (const GPtrArray *referrers, TbImageCures *cures, TbRuntime *runtime,
                                  GCancellable *cancellable);
