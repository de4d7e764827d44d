#include "base/tb-path-search.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"

/* macOS also takes an accented letter for the same whether it is stored as one character or two. */
static char *
dup_folded (const char *name)
{
  if (!g_utf8_validate (name, -1, NULL))
    return g_ascii_strdown (name, -1);

  g_autofree char *folded = g_utf8_casefold (name, -1);
  return g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT);
}

static void
add_matches (GPtrArray *paths, const char *folder, const char *name)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autofree char *wanted = dup_folded (name);

  for (const char *entry = NULL; entries && (entry = g_dir_read_name (entries));)
    {
      g_autofree char *folded = dup_folded (entry);

      if (g_str_equal (folded, wanted))
        g_ptr_array_add (paths, g_build_filename (folder, entry, NULL));
    }
}

GPtrArray *
tb_path_search_list (const char *path)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *start = g_strdup (path);

  while (!g_file_test (start, G_FILE_TEST_EXISTS) && strrchr (start, '/'))
    *strrchr (start, '/') = '\0';

  g_auto (GStrv) rest = g_strsplit (path + strlen (start), "/", -1);
  g_ptr_array_add (paths, g_strdup (*start ? start : "/"));
  for (char **name = rest; *name; name++)
    if (**name)
      {
        g_autoptr (GPtrArray) folders = paths;

        paths = g_ptr_array_new_with_free_func (g_free);
        for (guint i = 0; i < folders->len; i++)
          add_matches (paths, folders->pdata[i], *name);
      }
  return paths;
}

/* As much of `path` as tells it from `other`. */
static char *
dup_tail (const char *path, const char *other)
{
  gsize start = 0;

  for (gsize i = 0; path[i] && path[i] == other[i]; i++)
    if (path[i] == '/')
      start = i + 1;
  return g_filename_display_name (path + start);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
choose (const char *path, GPtrArray *found, GPtrArray *notes, GError **error)
{
  if (found->len == 0 || g_str_equal (found->pdata[0], path))
    return g_strdup (path);

  g_ptr_array_sort (found, compare_paths);

  g_autofree char *missing = dup_tail (path, found->pdata[0]);
  g_autofree char *first = dup_tail (found->pdata[0], path);
  if (found->len > 1)
    {
      g_autofree char *second = dup_tail (found->pdata[1], path);

      g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                   _ ("There is no “%s”, and it could mean “%s” or “%s”; correct the name"), missing, first,
                   second);
      return NULL;
    }
  g_ptr_array_add (notes, g_strdup_printf (_ ("There is no “%s”, so “%s” was opened."), missing, first));
  return g_strdup (found->pdata[0]);
}

char *
tb_path_search_by_case (const char *path, GPtrArray *notes, GError **error)
{
  g_autoptr (GPtrArray) found = tb_path_search_list (path);

  return choose (path, found, notes, error);
}

char *
tb_path_search_by_name (const char *image, const char *atlas, GPtrArray *notes, GError **error)
{
  static const char *const suffixes[] = { ".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp",
                                          ".tga", ".tif", ".tiff", ".dds",  ".ktx", ".ktx2" };
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (atlas);
  g_autofree char *name = g_path_get_basename (image);
  g_autofree char *stem = g_path_get_basename (atlas);

  add_matches (found, folder, name);
  if (found->len > 0)
    return choose (image, found, notes, error);

  if (strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      g_autofree char *named =
          g_strconcat (stem, g_str_has_suffix (stem, suffixes[i]) ? "" : suffixes[i], NULL);

      add_matches (found, folder, named);
    }
  return choose (image, found, notes, error);
}
