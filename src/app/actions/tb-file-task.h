/* Work that writes files, on a thread of its own. If it takes a while, a toast shows its progress and can
 * cancel it. The program does not end before it has. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/session/tb-task.h"

typedef struct
{
  TbTaskFunc *run;

  /* On the main thread, unless the file task was cancelled or its failure brings back a closed window. */
  void (*done) (TbActionContext *context, gpointer data, const GError *error);

  GDestroyNotify free_data;
} TbFileTask;

/* Takes `data`. */
void tb_file_task_run (TbActionContext *context, const char *title, const TbFileTask *file_task,
                       gpointer data);

/* For G_IO_ERROR_EXISTS. If the person agrees, `replace` is called as tb_action_context_ask() says. Returns
 * the dialog, whose data "tb-path" is `path`. */
GObject *tb_file_task_ask_to_replace (TbActionContext *context, const GError *error, const char *path,
                                      GCallback replace);

/* Destroys the window. While it has file tasks it only hides, and if one of them fails it comes back to say
 * so.
 */
void tb_file_task_close_window (TbActionContext *context);

/* Whether the last file task to end failed after its window was closed. */
gboolean tb_file_task_has_failed (void);
