/* The names that are taken in a folder that is being written to, in any letter case. One thread at a time. */
#pragma once

#include <glib.h>

typedef GHashTable TbNameSet;

/* Starts with the names of those of `paths` that lie in `folder`. `paths` may be NULL. */
TbNameSet *tb_name_set_new (const char *folder, const char *const *paths);

/* FALSE if it was taken. */
gboolean tb_name_set_add (TbNameSet *names, const char *name);

/* Takes the name of the file at `path`, with `suffix` for its own unless that is NULL. If need be, it has
 * "-2", "-3" and so on before the suffix. */
char *tb_name_set_claim (TbNameSet *names, const char *path, const char *suffix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbNameSet, g_hash_table_unref)
