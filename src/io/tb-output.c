#include "io/tb-output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/tb-error.h"

/* The stage holds the new files in one folder and, while they go into place, the old ones in another. */
#define NEW "new"
#define OLD "old"

struct TbOutput
{
  const TbDocument *document;
  gboolean force;
  char *folder;
  gboolean is_folder_new;
  char *own_name; /* NULL for a folder */
  char *stage;

  GMutex mutex;
  GPtrArray *names;
};

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static char *
dup_staged_path (const TbOutput *output, const char *part, const char *name)
{
  return g_build_filename (output->stage, part, name, NULL);
}

static gboolean
check_file (const TbOutput *output, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (output->folder, name, NULL);
  g_autofree char *shown = g_filename_display_name (name);

  if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;
  if (!tb_document_check_output (output->document, path, FALSE, error))
    return FALSE;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” is there and is not a regular file"), shown);
  else if (!output->force)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” exists already"), shown);
  else
    return TRUE;
  return FALSE;
}

static gboolean
check_folder (const TbOutput *output, GError **error)
{
  if (output->is_folder_new)
    return TRUE;
  if (!g_file_test (output->folder, G_FILE_TEST_IS_DIR))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                           _ ("It is a file, and this export needs a folder"));
      return FALSE;
    }

  g_autoptr (GDir) dir = g_dir_open (output->folder, 0, error);
  if (!dir || output->force || !g_dir_read_name (dir))
    return dir != NULL;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                       _ ("The folder exists already and is not empty"));
  return FALSE;
}

/* On the file system that the files are bound for, so that renaming them copies nothing. */
static gboolean
make_stage (TbOutput *output, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (output->folder);
  g_autofree char *stage =
      g_build_filename (output->is_folder_new ? parent : output->folder, ".texelbench-XXXXXX", NULL);

  if (!g_mkdtemp (stage))
    return fail_with_errno (error);
  output->stage = g_steal_pointer (&stage);

  g_autofree char *new_files = dup_staged_path (output, NEW, NULL);
  g_autofree char *old_files = dup_staged_path (output, OLD, NULL);
  return (g_mkdir (new_files, 0777) == 0 && g_mkdir (old_files, 0777) == 0) || fail_with_errno (error);
}

TbOutput *
tb_output_new (const TbDocument *document, const char *path, gboolean is_folder, gboolean force,
               GError **error)
{
  g_autoptr (TbOutput) output = g_new (TbOutput, 1);
  g_autofree char *resolved = realpath (path, NULL);
  g_autofree char *target = g_strdup (resolved ? resolved : path);

  *output = (TbOutput){ document, force, .names = g_ptr_array_new_with_free_func (g_free) };
  g_mutex_init (&output->mutex);
  if (!*path || (!is_folder && g_str_has_suffix (path, "/")))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("That is not the name of a file"));
      return NULL;
    }
  for (gsize length = strlen (target); length > 1 && target[length - 1] == '/'; length--)
    target[length - 1] = '\0';

  output->folder = is_folder ? g_strdup (target) : g_path_get_dirname (target);
  output->own_name = is_folder ? NULL : g_path_get_basename (target);
  output->is_folder_new = is_folder && !resolved;
  if (!(is_folder ? check_folder (output, error) : check_file (output, output->own_name, error))
      || !make_stage (output, error))
    return NULL;
  return g_steal_pointer (&output);
}

/* `replaced` is the file whose place it will take, or NULL. That one must outlive a crash, or this one. */
static gboolean
write_file (const char *path, GBytes *contents, const GStatBuf *replaced, GError **error)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (contents, &size);
  FILE *file = g_fopen (path, "wbxe");

  if (!file)
    return fail_with_errno (error);

  gboolean is_written = (fwrite (data, 1, size, file) == size && fflush (file) == 0
                         && (!replaced || g_fsync (fileno (file)) == 0))
                        || fail_with_errno (error);
  if (replaced)
    (void) g_chmod (path, replaced->st_mode & 0777);
  return fclose (file) == 0 ? is_written : is_written && fail_with_errno (error);
}

gboolean
tb_output_add (TbOutput *output, const char *name, GBytes *contents, GError **error)
{
  const char *file_name = name ? name : output->own_name;
  g_autofree char *path = g_build_filename (output->folder, file_name, NULL);
  g_autofree char *staged = dup_staged_path (output, NEW, file_name);
  GStatBuf status;

  if (!check_file (output, file_name, error))
    return FALSE;

  g_mutex_lock (&output->mutex);
  g_ptr_array_add (output->names, g_strdup (file_name));
  g_mutex_unlock (&output->mutex);
  return write_file (staged, contents, g_stat (path, &status) == 0 ? &status : NULL, error);
}

/* The last file has none after it that could fail, so it replaces the old one in a single step. */
static gboolean
move_in (const TbOutput *output, guint index, GError **error)
{
  const char *name = output->names->pdata[index];
  g_autofree char *path = g_build_filename (output->folder, name, NULL);
  g_autofree char *staged = dup_staged_path (output, NEW, name);
  g_autofree char *old = dup_staged_path (output, OLD, name);

  if (!check_file (output, name, error))
    return FALSE;
  return ((index + 1 == output->names->len || g_rename (path, old) == 0 || errno == ENOENT)
          && g_rename (staged, path) == 0)
         || fail_with_errno (error);
}

static void
move_back (const TbOutput *output, guint index, gboolean is_moved_in)
{
  const char *name = output->names->pdata[index];
  g_autofree char *path = g_build_filename (output->folder, name, NULL);
  g_autofree char *old = dup_staged_path (output, OLD, name);

  if (g_rename (old, path) != 0 && errno == ENOENT && is_moved_in)
    (void) g_unlink (path);
}

static void
empty_part (const TbOutput *output, const char *part)
{
  for (guint i = 0; i < output->names->len; i++)
    {
      g_autofree char *path = dup_staged_path (output, part, output->names->pdata[i]);

      (void) g_unlink (path);
    }
}

gboolean
tb_output_commit (TbOutput *output, GError **error)
{
  g_autofree char *new_files = dup_staged_path (output, NEW, NULL);

  if (output->is_folder_new)
    return g_rename (new_files, output->folder) == 0 || fail_with_errno (error);

  for (guint i = 0; i < output->names->len; i++)
    if (!move_in (output, i, error))
      {
        for (guint undone = 0; undone <= i; undone++)
          move_back (output, undone, undone < i);
        return FALSE;
      }
  empty_part (output, OLD);
  return TRUE;
}

void
tb_output_free (TbOutput *output)
{
  if (output->stage)
    {
      g_autofree char *new_files = dup_staged_path (output, NEW, NULL);
      g_autofree char *old_files = dup_staged_path (output, OLD, NULL);

      /* An old file that could not be moved back is the only copy, and keeps its folder. */
      empty_part (output, NEW);
      (void) g_rmdir (new_files);
      (void) g_rmdir (old_files);
      (void) g_rmdir (output->stage);
    }
  g_ptr_array_unref (output->names);
  g_mutex_clear (&output->mutex);
  g_free (output->folder);
  g_free (output->own_name);
  g_free (output->stage);
  g_free (output);
}
