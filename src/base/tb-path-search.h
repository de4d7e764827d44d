/* The file that a reference means when nothing is at its path: files made on Windows or macOS name others in
 * any letter case, and an atlas often keeps the name that its image once had. Paths are absolute and
 * canonical. A search that finds another file adds a sentence to `notes`, and one that finds several fails.
 * Any thread. */
#pragma once

#include <glib.h>

/* The path itself if it exists, or else all that differ from it only in letter case. */
GPtrArray *tb_path_search_list (const char *path);

/* The one of those, or if there is none a copy of `path`. */
char *tb_path_search_by_case (const char *path, GPtrArray *notes, GError **error);

/* For a missing `image`, the one beside the atlas that has its file name or else the atlas's name. If there
 * is none, a copy of `image`. */
char *tb_path_search_by_name (const char *image, const char *atlas, GPtrArray *notes, GError **error);
