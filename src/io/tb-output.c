#include "io/tb-output.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/tb-error.h"
#include "io/image/tb-png-writer.h"

/* The stage holds the new files in one folder and, while they go into place, the old ones in another. */
#define NEW "new"
#define OLD "old"

/* How often a named pipe is tried until it has a reader, in microseconds. */
#define PIPE_INTERVAL 20000

struct TbOutput
{
  TbDestination destination;
  gboolean is_stream;
  GBytes *streamed;

  char *folder; /* a real path */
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

char *
tb_output_dup_staged_path (const TbOutput *output, const char *name)
{
  return dup_staged_path (output, NEW, name);
}

static gboolean
make_parent (const char *path, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);

  return g_mkdir_with_parents (parent, 0777) == 0 || fail_with_errno (error);
}

static gboolean
check_file (const TbOutput *output, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (output->folder, name, NULL);

  return tb_destination_check_file (&output->destination, path, error);
}

/* On the file system that the files are bound for, so that renaming them copies nothing. */
static gboolean
make_stage (TbOutput *output, GError **error)
{
  g_autofree char *nearest = g_strdup (output->folder);

  while (!g_file_test (nearest, G_FILE_TEST_EXISTS) && strlen (nearest) > 1)
    {
      g_autofree char *below = nearest;

      nearest = g_path_get_dirname (below);
      output->is_folder_new = TRUE;
    }

  g_autofree char *stage = g_build_filename (nearest, ".texelbench-XXXXXX", NULL);
  if (!g_mkdtemp (stage))
    return fail_with_errno (error);
  output->stage = g_steal_pointer (&stage);

  g_autofree char *new_files = dup_staged_path (output, NEW, NULL);
  g_autofree char *old_files = dup_staged_path (output, OLD, NULL);
  return (g_mkdir (new_files, 0777) == 0 && g_mkdir (old_files, 0777) == 0) || fail_with_errno (error);
}

static gboolean
fail_for_stream (GError **error)
{
  g_set_error_literal (
      error, TB_ERROR, TB_ERROR_VALUE,
      _ ("A pipe or a device takes one file, and this export writes several; name a folder"));
  return FALSE;
}

TbOutput *
tb_output_new (TbDestination destination, GError **error)
{
  g_autoptr (TbOutput) output = g_new (TbOutput, 1);
  const char *path = destination.path;

  *output = (TbOutput){ destination, tb_destination_is_stream (path),
                        .names = g_ptr_array_new_with_free_func (g_free) };
  g_mutex_init (&output->mutex);
  if (!*path || (!destination.is_folder && g_str_has_suffix (path, "/")))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("That is not the name of a file"));
      return NULL;
    }
  if (output->is_stream)
    return (destination.is_folder ? fail_for_stream (error)
                                  : tb_destination_check_stream (&destination, error))
               ? g_steal_pointer (&output)
               : NULL;

  g_autofree char *target = tb_destination_dup_real_path (path);
  output->folder = destination.is_folder ? g_strdup (target) : g_path_get_dirname (target);
  output->own_name = destination.is_folder ? NULL : g_path_get_basename (target);
  if (!(destination.is_folder ? tb_destination_check_folder : tb_destination_check_file) (&destination,
                                                                                          target, error)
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

  gboolean is_written = ((size == 0 || fwrite (data, 1, size, file) == size) && fflush (file) == 0
                         && (!replaced || g_fsync (fileno (file)) == 0))
                        || fail_with_errno (error);
  if (replaced)
    (void) g_chmod (path, replaced->st_mode & 0777);
  return fclose (file) == 0 ? is_written : is_written && fail_with_errno (error);
}

gboolean
tb_output_add (TbOutput *output, const char *name, GBytes *contents, GError **error)
{
  if (output->is_stream && output->streamed)
    return fail_for_stream (error);
  if (output->is_stream)
    {
      output->streamed = g_bytes_ref (contents);
      return TRUE;
    }

  const char *file_name = name ? name : output->own_name;
  g_autofree char *path = g_build_filename (output->folder, file_name, NULL);
  g_autofree char *staged = dup_staged_path (output, NEW, file_name);
  GStatBuf status;

  if (!check_file (output, file_name, error))
    return FALSE;

  g_mutex_lock (&output->mutex);
  g_ptr_array_add (output->names, g_strdup (file_name));
  g_mutex_unlock (&output->mutex);
  return make_parent (staged, error)
         && write_file (staged, contents, g_stat (path, &status) == 0 ? &status : NULL, error);
}

GStrv
tb_output_dup_paths (const TbOutput *output)
{
  const char *path = output->destination.path;
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autofree char *above = g_path_get_dirname (path);

  /* The files beside a link's target are not beside the link. */
  const char *folder = output->destination.is_folder                ? path
                       : g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? output->folder
                       : strchr (path, '/')                         ? above
                                                                    : "";
  if (output->is_stream)
    g_strv_builder_add (paths, path);
  for (guint i = 0; i < output->names->len; i++)
    {
      g_autofree char *file = g_build_filename (folder, output->names->pdata[i], NULL);

      g_strv_builder_add (paths, file);
    }
  return g_strv_builder_end (paths);
}

/* The last file has none after it that could fail, so it replaces the old one in a single step. */
static gboolean
move_in (const TbOutput *output, guint index, GError **error)
{
  const char *name = output->names->pdata[index];
  g_autofree char *path = g_build_filename (output->folder, name, NULL);
  g_autofree char *staged = dup_staged_path (output, NEW, name);
  g_autofree char *old = dup_staged_path (output, OLD, name);

  if (!check_file (output, name, error) || !make_parent (path, error) || !make_parent (old, error))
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
      for (char *slash; (slash = strrchr (path + strlen (output->stage) + strlen (part) + 2, '/'));)
        {
          *slash = '\0';
          (void) g_rmdir (path);
        }
    }
}

/* A blocking open() of a pipe with no reader could not be cancelled. */
static GOutputStream *
open_stream (const char *path, GCancellable *cancellable, GError **error)
{
  if (tb_destination_is_standard_output (path))
    return g_unix_output_stream_new (STDOUT_FILENO, FALSE);

  while (!g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      int descriptor = g_open (path, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC, 0);
      int code = errno;
      GStatBuf status;

      if (descriptor >= 0)
        return g_unix_output_stream_new (descriptor, TRUE);
      if (code != ENXIO || g_stat (path, &status) != 0 || !S_ISFIFO (status.st_mode))
        {
          errno = code;
          fail_with_errno (error);
          break;
        }
      g_usleep (PIPE_INTERVAL);
    }
  return NULL;
}

static gboolean
commit_stream (const TbOutput *output, GCancellable *cancellable, GError **error)
{
  g_autoptr (GOutputStream) stream = open_stream (output->destination.path, cancellable, error);

  return stream
         && g_output_stream_write_all (stream, g_bytes_get_data (output->streamed, NULL),
                                       g_bytes_get_size (output->streamed), NULL, cancellable, error);
}

static gboolean
commit_new_folder (const TbOutput *output, GError **error)
{
  g_autofree char *new_files = dup_staged_path (output, NEW, NULL);

  return make_parent (output->folder, error)
         && (g_rename (new_files, output->folder) == 0 || fail_with_errno (error));
}

gboolean
tb_output_commit (TbOutput *output, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (output->is_stream)
    return commit_stream (output, cancellable, error);

  /* Another export into the same new folder may have made it meanwhile. */
  if (output->is_folder_new && !g_file_test (output->folder, G_FILE_TEST_IS_DIR))
    return commit_new_folder (output, error);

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
  g_clear_pointer (&output->streamed, g_bytes_unref);
  g_ptr_array_unref (output->names);
  g_mutex_clear (&output->mutex);
  g_free (output->folder);
  g_free (output->own_name);
  g_free (output->stage);
  g_free (output);
}

gboolean
tb_output_write (TbDestination destination, GBytes *contents, GError **error)
{
  g_autoptr (TbOutput) output = tb_output_new (destination, error);

  return output && tb_output_add (output, NULL, contents, error) && tb_output_commit (output, NULL, error);
}

gboolean
tb_output_write_picture (const TbImage *picture, const char *path, const char *const *kept, GError **error)
{
  g_autoptr (TbOutput) output = tb_output_new ((TbDestination){ path, FALSE, TB_REPLACE_PNG, kept }, error);
  g_autoptr (GBytes) png = NULL;

  if (output && tb_destination_check_suffix (path, ".png", error)
      && (png = tb_png_encode (&(TbImage16){ (TbImage *) picture }, TB_PNG_RGBA, TB_PNG_QUICK, NULL, NULL,
                               error))
      && tb_output_add (output, NULL, png, error) && tb_output_commit (output, NULL, error))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, _ ("Cannot save “%s”: "), name);
  return FALSE;
}
