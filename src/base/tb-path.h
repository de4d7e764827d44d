/* Paths that one file gives of another. Any thread. */
#pragma once

#include <glib.h>

/* The folder that holds a file, which need not exist yet. Links are resolved, so that ".." in a relative path
 * leads where it seems to. */
char *tb_path_dup_real_folder (const char *path, GError **error);

/* From a real folder to an absolute path. It starts with "./" or "../". */
char *tb_path_dup_relative (const char *folder, const char *path);

/* The nearest folder above a file in which `name` exists, or NULL. */
char *tb_path_dup_folder_with (const char *path, const char *name);
