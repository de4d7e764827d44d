/* Asks for a file, with the desktop's own dialog. */
#pragma once

#include "app/actions/tb-action-context.h"

typedef struct
{
  const char *title;
  GtkFileChooserAction action;
  const char *name; /* to suggest when saving */
  const char *near; /* a file whose folder to start in; may be NULL */
  gboolean sources; /* offers the filter for what Texelbench opens */
  gboolean lessons; /* offers the one for lesson files */

  /* Not called if the dialog is dismissed. */
  void (*chosen) (TbActionContext *context, const char *path, int tag);
  int tag;
  const char *accept; /* the button's label; NULL leaves it to the desktop */
} TbFileChoice;

void tb_file_chooser_run (TbActionContext *context, const TbFileChoice *choice);

/* The file's local path. Where it has none, it says so and returns NULL. */
char *tb_file_chooser_dup_path (TbActionContext *context, GFile *file);
