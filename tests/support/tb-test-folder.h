/* A temporary folder, which goes with all that is in it when it is freed. */
#pragma once

#include <glib.h>

typedef struct TbTestFolder TbTestFolder;

TbTestFolder *tb_test_folder_new (void);
void tb_test_folder_free (TbTestFolder *folder);

/* The absolute path of a file in the folder, with the folders above it created. The folder owns the string.
 */
const char *tb_test_folder_get_path (TbTestFolder *folder, const char *relative);

/* Returns the file's absolute path. */
const char *tb_test_folder_write (TbTestFolder *folder, const char *relative, const char *text);

GBytes *tb_test_folder_read (TbTestFolder *folder, const char *relative);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTestFolder, tb_test_folder_free)
