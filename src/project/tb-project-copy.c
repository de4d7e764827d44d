#include "project/tb-project-copy.h"

#include <glib/gstdio.h>

#include "project/tb-project-settings.h"
#include "project/tb-project-walk.h"

static void
add_file (TbProjectCopy *copy, GHashTable *seen, const char *path)
{
  if (!g_hash_table_contains (seen, path) && !g_str_has_suffix (path, "/" TB_COPY_MARK)
      && g_file_test (path, G_FILE_TEST_IS_REGULAR))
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

/* A folder that is not checked is still a part of the project. */
static void
add_folders (TbProjectCopy *copy, GHashTable *seen, const TbProject *project, const char *output,
             GCancellable *cancellable)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) entered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  TbWalk walk = { files, copy->left_out, copy->copies, copy->left_out, entered, cancellable, copy->empty };

  g_hash_table_add (entered, tb_destination_dup_real_path (output));
  for (guint i = 0; i < project->given->len; i++)
    if (g_file_test (project->given->pdata[i], G_FILE_TEST_IS_DIR))
      tb_walk_folder (&walk, project->given->pdata[i]);
  for (guint i = 0; i < files->len; i++)
    if (g_file_test (files->pdata[i], G_FILE_TEST_IS_REGULAR))
      add_file (copy, seen, files->pdata[i]);
    else
      g_ptr_array_add (copy->left_out, g_strdup (files->pdata[i]));
}

/* Turns paths into names in the copy, and drops those of folders that were given, and so copied after all. */
static void
name_paths (const TbProjectCopy *copy, const TbProject *project, GPtrArray *paths)
{
  for (guint i = paths->len; i-- > 0;)
    if (g_ptr_array_find_with_equal_func (project->given, paths->pdata[i], g_str_equal, NULL))
      g_ptr_array_remove_index (paths, i);
    else
      {
        g_autofree char *path = paths->pdata[i];

        paths->pdata[i] = g_strdup (tb_project_copy_get_name (copy, path));
      }
}

void
tb_project_copy_init (TbProjectCopy *copy, const TbProject *project, const char *folder,
                      GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  *copy = (TbProjectCopy){ g_ptr_array_new_with_free_func (g_free),
                           .empty = g_ptr_array_new_with_free_func (g_free),
                           g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < project->given->len; i++)
    {
      const char *given = project->given->pdata[i];
      g_autofree char *top =
          g_file_test (given, G_FILE_TEST_IS_DIR) ? g_strdup (given) : g_path_get_dirname (given);
      g_autofree char *prefix = g_build_filename (top, "/", NULL);

      if (i == 0)
        copy->root = g_strdup (prefix);
      enclose (copy, prefix);
    }

  for (guint i = 0; i < project->files->len; i++)
    add_file (copy, seen, project->files->pdata[i]);
  add_folders (copy, seen, project, folder, cancellable);
  for (guint i = 0; i < copy->files->len; i++)
    g_hash_table_add (seen, tb_destination_dup_real_path (copy->files->pdata[i]));

  const GPtrArray *referrers = copy->referrers = tb_referrers_new (copy->files, cancellable);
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
  name_paths (copy, project, copy->left_out);
  name_paths (copy, project, copy->copies);
}

void
tb_project_copy_clear (TbProjectCopy *copy)
{
  g_clear_pointer (&copy->files, g_ptr_array_unref);
  g_clear_pointer (&copy->root, g_free);
  g_clear_pointer (&copy->referrers, g_ptr_array_unref);
  g_clear_pointer (&copy->empty, g_ptr_array_unref);
  g_clear_pointer (&copy->left_out, g_ptr_array_unref);
  g_clear_pointer (&copy->copies, g_ptr_array_unref);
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

gboolean
tb_project_copy_commit (TbProjectCopy *copy, const char *folder, TbOutput *output, GCancellable *cancellable,
                        GError **error)
{
  static const char text[] =
      "Texelbench's fix wrote this folder. While this file is here, a check or a fix of a\n"
      "folder above passes over it.\n";
  g_autoptr (GBytes) mark = g_bytes_new_static (text, strlen (text));

  if (!tb_output_add (output, TB_COPY_MARK, mark, error) || !tb_output_commit (output, cancellable, error))
    return FALSE;

  for (guint i = 0; i < copy->empty->len; i++)
    {
      g_autofree char *prefix = g_build_filename (copy->empty->pdata[i], "/", NULL);
      const char *name = tb_project_copy_get_name (copy, prefix);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_mkdir_with_parents (path, 0777) != 0)
        g_ptr_array_add (copy->left_out, g_strdup (name));
    }
  return TRUE;
}
