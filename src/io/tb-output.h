/* Files that appear together or not at all. They are written to a hidden folder first, and only renamed into
 * place once all are whole. Messages leave out the output's own name, which the caller adds. */
#pragma once

#include "io/tb-document.h"

typedef struct TbOutput TbOutput;

/* `path` is a file or a folder. Without `force`, a file in the way or a folder that is not empty is
 * G_IO_ERROR_EXISTS. The files of `document`, which is borrowed, are never replaced. */
TbOutput *tb_output_new (const TbDocument *document, const char *path, gboolean is_folder, gboolean force,
                         GError **error);

/* Adds a file in the folder, or beside the file. A NULL name is the file itself. Any thread. */
gboolean tb_output_add (TbOutput *output, const char *name, GBytes *contents, GError **error);

/* Puts the files in place, in the order that they were added. Others in the folder stay. */
gboolean tb_output_commit (TbOutput *output, GError **error);

/* Removes whatever has not been committed. */
void tb_output_free (TbOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbOutput, tb_output_free)
