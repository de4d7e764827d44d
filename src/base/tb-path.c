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
