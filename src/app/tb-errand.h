/* Work that writes files, on a thread of its own. If it takes a while, a toast shows its progress and can
 * cancel it. The program does not end before it has. */
#pragma once

#include "app/tb-window.h"

typedef struct
{
  gboolean (*run) (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error);

  /* On the main thread, unless the errand was cancelled or the window has closed. */
  void (*done) (TbWindow *window, gpointer data, const GError *error);

  GDestroyNotify free_data;
} TbErrand;

/* Takes `data`. */
void tb_errand_run (TbWindow *window, const char *title, const TbErrand *errand, gpointer data);
