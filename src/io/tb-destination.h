/* Where a write goes, and what it may replace there. Messages leave out the destination's own path, which the
 * caller adds. Any thread. */
#pragma once

#include <gio/gio.h>

#define TB_STANDARD_OUTPUT "-"

/* Whatever is allowed, a read-only file and the files in `kept` stay. */
typedef enum
{
  TB_REPLACE_NONE, /* a file in the way, or a folder that is not empty, is G_IO_ERROR_EXISTS */
  TB_REPLACE_PNG,  /* or an empty file */
  TB_REPLACE_ANY,
} TbReplace;

/* A plain value that borrows its texts. */
typedef struct
{
  const char *path; /* a file, a folder, a pipe, a device or TB_STANDARD_OUTPUT */
  gboolean is_folder;
  TbReplace replace;
  const char *const *kept; /* the source and all that it refers to; ended by NULL, or NULL */
} TbDestination;

/* Whether a path is written to as a stream, and not replaced. */
gboolean tb_destination_is_stream (const char *path);
gboolean tb_destination_is_standard_output (const char *path);

/* The absolute path with its links resolved. The last of its folders need not exist yet. */
char *tb_destination_dup_real_path (const char *path);

/* Fails if the name's suffix promises another format than that of `suffix`, such as ".png". */
gboolean tb_destination_check_suffix (const char *path, const char *suffix, GError **error);

/* Whether the destination's rules let something be written at `path`. */
gboolean tb_destination_check_file (const TbDestination *destination, const char *path, GError **error);
gboolean tb_destination_check_folder (const TbDestination *destination, const char *path, GError **error);
gboolean tb_destination_check_stream (const TbDestination *destination, GError **error);
