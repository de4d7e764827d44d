/* The one way that files are written. They appear together or not at all: they go to a hidden folder first,
 * and are only renamed into place once all are whole. Missing folders are made. A stream takes one file, and
 * gets nothing until that is whole. Messages leave out the output's own name, which the caller adds. */
#pragma once

#include "image/tb-image.h"
#include "io/tb-destination.h"

typedef struct TbOutput TbOutput;

/* What `destination` borrows must outlive the output. */
TbOutput *tb_output_new (TbDestination destination, GError **error);

/* Adds a file in the folder or in one below it, or beside the file. A NULL name is the file itself. Any
 * thread. */
gboolean tb_output_add (TbOutput *output, const char *name, GBytes *contents, GError **error);

/* The files added so far, each as a path that starts as the destination's does. */
GStrv tb_output_dup_paths (const TbOutput *output);

/* Where an added file can be read until it is put in place. */
char *tb_output_dup_staged_path (const TbOutput *output, const char *name);

/* Puts the files in place, in the order that they were added. Others in the folder stay. */
gboolean tb_output_commit (TbOutput *output, GCancellable *cancellable, GError **error);

/* Removes whatever has not been committed. */
void tb_output_free (TbOutput *output);

/* All of that for one file. */
gboolean tb_output_write (TbDestination destination, GBytes *contents, GError **error);

/* A picture as PNG, which replaces only another PNG, and none of `kept`. Its message names the file. */
gboolean tb_output_write_picture (const TbImage *picture, const char *path, const char *const *kept,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbOutput, tb_output_free)
