#include "io/tb-destination.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/tb-error.h"
#include "io/atlas/tb-atlas-file.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

static gboolean
is_same_file (const GStatBuf *a, const GStatBuf *b)
{
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

gboolean
tb_destination_is_standard_output (const char *path)
{
  GStatBuf named;
  GStatBuf own;

  return g_str_equal (path, TB_STANDARD_OUTPUT)
         || (g_stat (path, &named) == 0 && !S_ISCHR (named.st_mode) && fstat (STDOUT_FILENO, &own) == 0
             && is_same_file (&named, &own));
}

/* A block device is a disk, and is refused as any other file that is not regular. */
gboolean
tb_destination_is_stream (const char *path)
{
  GStatBuf status;

  return tb_destination_is_standard_output (path)
         || (g_stat (path, &status) == 0 && (S_ISFIFO (status.st_mode) || S_ISCHR (status.st_mode)));
}

char *
tb_destination_dup_real_path (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);
  char *real = g_path_is_absolute (path) ? g_strdup ("/") : realpath (".", NULL);

  /* Part by part, so that a link is seen even behind "new/..". */
  for (char **part = parts; *part; part++)
    {
      g_autofree char *above = real;
      g_autofree char *joined = g_canonicalize_filename (*part, above);

      if (!(real = realpath (joined, NULL)))
        real = g_steal_pointer (&joined);
    }
  return real;
}

gboolean
tb_destination_check_suffix (const char *path, const char *suffix, GError **error)
{
  static const char *const pictures[] = { ".png",  ".jpg",  ".jpeg", ".gif", ".bmp",  ".tga",      ".tif",
                                          ".tiff", ".webp", ".dds",  ".ktx", ".ktx2", ".exr",      ".hdr",
                                          ".pgm",  ".ppm",  ".psd",  ".svg", ".avif", ".texscene", NULL };
  static const char *const sources[] = { ".json", ".tsx", ".txt", NULL };
  const char *dot = strrchr (path, '.');
  g_autofree char *named = g_ascii_strdown (dot ? dot : "", -1);

  /* Source code shares some suffixes with atlas files. */
  if (g_str_equal (named, suffix)
      || (!g_strv_contains (pictures, named)
          && ((g_str_equal (suffix, ".txt") && g_strv_contains (sources, named))
              || !tb_atlas_file_get_suffix (path))))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("The name says %s, and this writes a %s file"), dot,
               suffix);
  return FALSE;
}

static gboolean
check_kept (const TbDestination *destination, const GStatBuf *status, GError **error)
{
  GStatBuf kept;

  for (const char *const *path = destination->kept; path && *path; path++)
    if (g_stat (*path, &kept) == 0 && is_same_file (&kept, status))
      {
        g_autofree char *name = g_filename_display_basename (*path);

        g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                     _ ("“%s” is the source or a file that it refers to, and will not be replaced; choose "
                        "another name"),
                     name);
        return FALSE;
      }
  return TRUE;
}

static gboolean
is_png (const char *path)
{
  char head[sizeof PNG_SIGNATURE] = "";
  FILE *file = g_fopen (path, "rbe");
  gboolean is_read = file && fread (head, sizeof head - 1, 1, file) == 1;

  if (file)
    (void) fclose (file);
  return is_read && g_str_equal (head, PNG_SIGNATURE);
}

gboolean
tb_destination_check_file (const TbDestination *destination, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  GStatBuf status;

  if (g_stat (path, &status) != 0 && g_lstat (path, &status) != 0)
    return TRUE;
  if (!check_kept (destination, &status, error))
    return FALSE;

  /* Renaming over a file takes no permission of its own, and access() lets root write anything. */
  if (!S_ISREG (status.st_mode))
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” is there and is not a regular file"), name);
  else if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || g_access (path, W_OK) != 0)
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” is read-only"), name);
  else if (destination->replace == TB_REPLACE_NONE)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” exists already"), name);
  else if (destination->replace == TB_REPLACE_PNG && status.st_size > 0 && !is_png (path))
    g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                 _ ("“%s” is not a PNG and will not be replaced; choose another name"), name);
  else
    return TRUE;
  return FALSE;
}

gboolean
tb_destination_check_folder (const TbDestination *destination, const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;
  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                           _ ("It is a file, and this export needs a folder"));
      return FALSE;
    }

  g_autoptr (GDir) dir = g_dir_open (path, 0, error);
  if (!dir || destination->replace != TB_REPLACE_NONE || !g_dir_read_name (dir))
    return dir != NULL;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                       _ ("The folder exists already and is not empty"));
  return FALSE;
}

gboolean
tb_destination_check_stream (const TbDestination *destination, GError **error)
{
  GStatBuf status;

  return !tb_destination_is_standard_output (destination->path) || fstat (STDOUT_FILENO, &status) != 0
         || check_kept (destination, &status, error);
}
