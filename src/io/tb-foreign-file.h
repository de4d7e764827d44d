/* Files that people may well try to open, and that Texelbench knows only by name. Any thread. */
#pragma once

#include <glib.h>

/* Whether the file is one of those. If so it replaces `error`, which may be set already, with one that names
 * the format and says what to open instead. */
gboolean tb_foreign_file_identify (const char *path, GError **error);
