/* A signal that ended the process would leave half-written files behind, so while this exists it cancels
 * instead.
 */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GCancellable *cancellable;
  guint sources[3];
  GThread *watcher;
} TbSignals;

TbSignals *tb_signals_new (void);
void tb_signals_free (TbSignals *signals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbSignals, tb_signals_free)
