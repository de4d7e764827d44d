#include "base/tb-path.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdlib.h>

char *
tb_path_dup_real_folder (const char *path, GError **error)
{
  g_autofree char *target = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (target ? target : path);
  char *real = realpath (folder, NULL);

  if (!real)
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (errno), g_strerror (errno));
  return real;
}

char *
tb_path_dup_relative (const char *folder, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *real_parent = realpath (parent, NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GFile) file = g_file_new_build_filename (real_parent ? real_parent : parent, name, NULL);
  g_autoptr (GFile) base = g_file_new_for_path (folder);
  GString *result = g_string_new (NULL);
  g_autofree char *below = NULL;

  while (!(below = g_file_get_relative_path (base, file)))
    {
      g_autoptr (GFile) child = g_steal_pointer (&base);
      base = g_file_get_parent (child);
      g_string_append (result, "../");
    }

  /* The leading ./ keeps a file named like a sample, or with a space in front, a file. */
  g_string_append_printf (result, "%s%s", result->len ? "" : "./", below);
  return g_string_free (result, FALSE);
}

char *
tb_path_dup_folder_with (const char *path, const char *name)
{
  g_autofree char *folder = tb_path_dup_real_folder (path, NULL);

  while (folder)
    {
      g_autofree char *candidate = g_build_filename (folder, name, NULL);

      if (g_file_test (candidate, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&folder);

      g_autofree char *inner = folder;
      folder = g_str_equal (inner, "/") ? NULL : g_path_get_dirname (inner);
    }
  return NULL;
}
