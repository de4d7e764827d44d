/* The files that go into a copy of a project, and their names there. One thread at a time. */
#pragma once

#include "io/tb-output.h"
#include "project/tb-atlas-rewrite.h"

typedef struct
{
  GPtrArray *files;     /* absolute paths: the project's, those that they refer to, and their settings */
  char *root;           /* the folder that the copy stands for, with a slash at its end */
  gboolean is_raised;   /* above what was given, so as to hold a file that is referred to */
  GPtrArray *referrers; /* TbReferrer, for those files */
  GPtrArray *empty;     /* the absolute paths of folders with nothing in them */
  GPtrArray *left_out;  /* the names of caches, version control's data, links, and what is no plain file */
  GPtrArray *copies;    /* the names of the folders that `fix` wrote before, which are left out too */
} TbProjectCopy;

/* `folder` is where it will be written. */
void tb_project_copy_init (TbProjectCopy *copy, const TbProject *project, const char *folder,
                           GCancellable *cancellable);
void tb_project_copy_clear (TbProjectCopy *copy);

/* The name in the copy of one of its files. */
const char *tb_project_copy_get_name (const TbProjectCopy *copy, const char *file);

/* Adds one of its files with these contents, or with its own for NULL. */
gboolean tb_project_copy_write (const TbProjectCopy *copy, const char *file, GBytes *contents,
                                TbOutput *output, GError **error);

/* Marks it as a copy, puts it in place, and makes its empty folders. */
gboolean tb_project_copy_commit (TbProjectCopy *copy, const char *folder, TbOutput *output,
                                 GCancellable *cancellable, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbProjectCopy, tb_project_copy_clear)
