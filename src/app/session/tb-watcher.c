#include "app/session/tb-watcher.h"

#include <stdlib.h>

/* Editors save in several writes. */
#define PAUSE_MS 150

struct TbWatcher
{
  GSourceFunc changed;
  gpointer data;
  GStrv paths;
  GPtrArray *monitors;
  guint pause;
};

static gboolean
on_pause (gpointer data)
{
  TbWatcher *watcher = data;

  if (watcher->changed (watcher->data))
    return G_SOURCE_CONTINUE;
  watcher->pause = 0;
  return G_SOURCE_REMOVE;
}

void
tb_watcher_notify (TbWatcher *watcher)
{
  g_clear_handle_id (&watcher->pause, g_source_remove);
  watcher->pause = g_timeout_add (PAUSE_MS, on_pause, watcher);
}

static void
on_file_changed (TbWatcher *watcher, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_CREATED
      || event == G_FILE_MONITOR_EVENT_DELETED)
    tb_watcher_notify (watcher);
}

static void
stop (TbWatcher *watcher)
{
  for (guint i = 0; i < watcher->monitors->len; i++)
    {
      g_signal_handlers_disconnect_by_data (watcher->monitors->pdata[i], watcher);
      g_file_monitor_cancel (watcher->monitors->pdata[i]);
    }
  g_ptr_array_set_size (watcher->monitors, 0);
  g_clear_handle_id (&watcher->pause, g_source_remove);
  g_clear_pointer (&watcher->paths, g_strfreev);
}

gboolean
tb_watcher_follow (TbWatcher *watcher, const char *first, char *const *others)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (first)
    g_strv_builder_add (builder, first);
  if (others)
    g_strv_builder_addv (builder, (const char **) others);

  g_auto (GStrv) paths = g_strv_builder_end (builder);
  if (watcher->paths && g_strv_equal ((const char *const *) paths, (const char *const *) watcher->paths))
    return FALSE;

  stop (watcher);
  watcher->paths = g_steal_pointer (&paths);
  for (char **path = watcher->paths; *path; path++)
    {
      /* An edit through a link shows only at the link's target. */
      g_autofree char *real = realpath (*path, NULL);
      g_autoptr (GFile) file = g_file_new_for_path (real ? real : *path);
      GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

      if (!monitor)
        continue;
      g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_file_changed), watcher);
      g_ptr_array_add (watcher->monitors, monitor);
    }
  return TRUE;
}

TbWatcher *
tb_watcher_new (GSourceFunc changed, gpointer data)
{
  TbWatcher *watcher = g_new (TbWatcher, 1);

  *watcher = (TbWatcher){ changed, data, .monitors = g_ptr_array_new_with_free_func (g_object_unref) };
  return watcher;
}

void
tb_watcher_free (TbWatcher *watcher)
{
  stop (watcher);
  g_ptr_array_unref (watcher->monitors);
  g_free (watcher);
}
