#include "cli/tb-signals.h"

#include <glib-unix.h>

static gboolean
on_signal (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

static gpointer
watch_signals (gpointer cancellable)
{
  while (!g_cancellable_is_cancelled (cancellable))
    g_main_context_iteration (NULL, TRUE);
  return NULL;
}

TbSignals *
tb_signals_new (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  TbSignals *signals = g_new (TbSignals, 1);

  signals->cancellable = g_cancellable_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    signals->sources[i] = g_unix_signal_add (numbers[i], on_signal, signals->cancellable);
  signals->watcher = g_thread_new ("signals", watch_signals, signals->cancellable);
  (void) signal (SIGXFSZ, SIG_IGN);
  return signals;
}

void
tb_signals_free (TbSignals *signals)
{
  g_cancellable_cancel (signals->cancellable);
  g_main_context_wakeup (NULL);
  g_thread_join (signals->watcher);
  for (gsize i = 0; i < G_N_ELEMENTS (signals->sources); i++)
    g_source_remove (signals->sources[i]);
  g_object_unref (signals->cancellable);
  g_free (signals);
}
