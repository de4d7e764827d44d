#include "project/tb-import-cure.h"

#include "io/tb-destination.h"

static void
free_keys (gpointer keys)
{
  g_string_free (keys, TRUE);
}

TbImportCures *
tb_import_cures_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_keys);
}

gboolean
tb_import_cures_add (TbImportCures *cures, const char *file, const char *keys)
{
  g_autofree char *path = tb_destination_dup_real_path (file);
  g_autofree char *rest = NULL;
  g_autoptr (GBytes) cured = tb_import_file_dup_cured (path, keys, &rest, NULL);
  g_auto (GStrv) settings = g_strsplit (keys, " ", -1);
  GString *all = g_hash_table_lookup (cures, path);

  if (!cured || *rest)
    return FALSE;

  if (!all)
    g_hash_table_insert (cures, g_steal_pointer (&path), all = g_string_new (NULL));
  for (char **setting = settings; *setting; setting++)
    if (!strstr (all->str, *setting))
      g_string_append_printf (all, "%s%s", all->len ? " " : "", *setting);
  return TRUE;
}

gboolean
tb_import_cures_add_padding (TbImportCures *cures, const TbAtlasFile *atlas_file)
{
  gboolean is_added = FALSE;

  for (guint i = 0; i < atlas_file->files->len; i++)
    if (g_str_has_suffix (atlas_file->files->pdata[i], ".tres")
        || g_str_has_suffix (atlas_file->files->pdata[i], ".tscn"))
      is_added |= tb_import_cures_add (cures, atlas_file->files->pdata[i], "gutter=1");
  return is_added;
}

gboolean
tb_import_cures_has_image (TbImportCures *cures, const char *image)
{
  g_autofree char *godot = g_strconcat (image, ".import", NULL);
  g_autofree char *unity = g_strconcat (image, ".meta", NULL);

  return g_hash_table_contains (cures, godot) || g_hash_table_contains (cures, unity);
}

gboolean
tb_import_cures_write (TbImportCures *cures, GHashTable *contents, GError **error)
{
  GHashTableIter iter;
  char *path;
  GString *keys;

  g_hash_table_iter_init (&iter, cures);
  while (g_hash_table_iter_next (&iter, (gpointer *) &path, (gpointer *) &keys))
    {
      g_autofree char *rest = NULL;
      g_autoptr (GBytes) cured = tb_import_file_dup_cured (path, keys->str, &rest, error);

      if (!cured)
        return FALSE;
      if (!g_hash_table_contains (contents, path))
        g_hash_table_insert (contents, g_strdup (path), g_steal_pointer (&cured));
    }
  return TRUE;
}
