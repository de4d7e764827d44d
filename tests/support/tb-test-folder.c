#include "support/tb-test-folder.h"

#include <ftw.h>
#include <stdio.h>

struct TbTestFolder
{
  char *root;
  GPtrArray *paths;
};

TbTestFolder *
tb_test_folder_new (void)
{
  TbTestFolder *folder = g_new0 (TbTestFolder, 1);
  g_autoptr (GError) error = NULL;

  folder->root = g_dir_make_tmp ("texelbench-test-XXXXXX", &error);
  g_assert_no_error (error);
  folder->paths = g_ptr_array_new_with_free_func (g_free);
  return folder;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

void
tb_test_folder_free (TbTestFolder *folder)
{
  g_assert_no_errno (nftw (folder->root, remove_entry, 8, FTW_DEPTH | FTW_PHYS));
  g_ptr_array_unref (folder->paths);
  g_free (folder->root);
  g_free (folder);
}

const char *
tb_test_folder_get_path (TbTestFolder *folder, const char *relative)
{
  char *path = g_build_filename (folder->root, relative, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_ptr_array_add (folder->paths, path);
  return path;
}

const char *
tb_test_folder_write (TbTestFolder *folder, const char *relative, const char *text)
{
  const char *path = tb_test_folder_get_path (folder, relative);
  g_autoptr (GError) error = NULL;

  g_file_set_contents (path, text, -1, &error);
  g_assert_no_error (error);
  return path;
}

GBytes *
tb_test_folder_read (TbTestFolder *folder, const char *relative)
{
  g_autoptr (GError) error = NULL;
  char *contents = NULL;
  gsize length = 0;

  g_file_get_contents (tb_test_folder_get_path (folder, relative), &contents, &length, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (contents, length);
}
