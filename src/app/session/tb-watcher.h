/* Notices when an editor saves or deletes any of a set of files. */
#pragma once

#include <gio/gio.h>

typedef struct TbWatcher TbWatcher;

/* `changed` is called once the writing has paused, and again a little later for as long as it returns TRUE.
 */
TbWatcher *tb_watcher_new (GSourceFunc changed, gpointer data);
void tb_watcher_free (TbWatcher *watcher);

/* In place of the last files. Either may be NULL. Returns whether they are other files than those. */
gboolean tb_watcher_follow (TbWatcher *watcher, const char *first, char *const *others);

/* As if one of the files had changed. */
void tb_watcher_notify (TbWatcher *watcher);
