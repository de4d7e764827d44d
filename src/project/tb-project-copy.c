#include "project/tb-project-copy.h"

#include <glib/gstdio.h>

#include "project/tb-project-settings.h"

static void
add_file (TbProjectCopy *copy, GHashTable *seen, const char *path)
{
  if (!g_hash_table_contains (seen, path) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_hash_table_add (seen, g_strdup (path));
      g_ptr_array_add (copy->files, g_strdup (path));
    }
}

/* Returns whether the root had to move up. */
static gboolean
enclose (TbProjectCopy *copy, const char *path)
{
  gboolean has_moved = FALSE;

  for (; !g_str_has_prefix (path, copy->root); has_moved = TRUE)
    {
      copy->root[strlen (copy->root) - 1] = '\0';
      strrchr (copy->root, '/')[1] = '\0';
    }
  return has_moved;
}

/* What an engine or Texelbench keeps beside a file. */
static void
add_settings (TbProjectCopy *copy, GHashTable *seen, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *own = g_build_filename (folder, TB_PROJECT_SETTINGS_NAME, NULL);
  g_autofree char *godot = g_strconcat (path, ".import", NULL);
  g_autofree char *unity = g_strconcat (path, ".meta", NULL);

  add_file (copy, seen, own);
  add_file (copy, seen, godot);
  add_file (copy, seen, unity);
}

void
tb_project_copy_init (TbProjectCopy *copy, const TbProject *project, const GPtrArray *referrers)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  *copy = (TbProjectCopy){ g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < project->given->len; i++)
    {
      const char *given = project->given->pdata[i];
      g_autofree char *folder =
          g_file_test (given, G_FILE_TEST_IS_DIR) ? g_strdup (given) : g_path_get_dirname (given);
      g_autofree char *prefix = g_build_filename (folder, "/", NULL);

      if (i == 0)
        copy->root = g_strdup (prefix);
      enclose (copy, prefix);
    }

  for (guint i = 0; i < project->files->len; i++)
    add_file (copy, seen, project->files->pdata[i]);
  for (guint i = 0; i < project->files->len; i++)
    g_hash_table_add (seen, tb_destination_dup_real_path (project->files->pdata[i]));
  for (guint i = 0; i < referrers->len; i++)
    {
      GHashTable *references = ((const TbReferrer *) referrers->pdata[i])->references;
      g_autoptr (GList) paths =
          references ? g_list_sort (g_hash_table_get_keys (references), (GCompareFunc) strcmp) : NULL;

      for (GList *link = paths; link; link = link->next)
        add_file (copy, seen, link->data);
    }
  for (guint i = 0; i < copy->files->len; i++)
    {
      add_settings (copy, seen, copy->files->pdata[i]);
      copy->is_raised |= enclose (copy, copy->files->pdata[i]);
    }
}

void
tb_project_copy_clear (TbProjectCopy *copy)
{
  g_clear_pointer (&copy->files, g_ptr_array_unref);
  g_clear_pointer (&copy->root, g_free);
}

const char *
tb_project_copy_get_name (const TbProjectCopy *copy, const char *file)
{
  return file + strlen (copy->root);
}

gboolean
tb_project_copy_write (const TbProjectCopy *copy, const char *file, GBytes *contents, TbOutput *output,
                       GError **error)
{
  const char *name = tb_project_copy_get_name (copy, file);
  g_autoptr (GMappedFile) mapped = contents ? NULL : g_mapped_file_new (file, FALSE, error);
  g_autoptr (GBytes) own = mapped ? g_mapped_file_get_bytes (mapped) : NULL;
  g_autofree char *staged = tb_output_dup_staged_path (output, name);
  GStatBuf status;

  if ((!contents && !own) || !tb_output_add (output, name, contents ? contents : own, error))
    return FALSE;

  /* A script stays one, and a private file private. */
  if (g_stat (file, &status) == 0)
    (void) g_chmod (staged, (status.st_mode & 0777) | S_IWUSR);
  return TRUE;
}
