/* Notices when an editor saves any of the files that a source was made from. */
#pragma once

#include "io/tb-source.h"

typedef struct TbWatcher TbWatcher;

/* `changed` is called once the writing has paused, and again a little later for as long as it returns TRUE.
 */
TbWatcher *tb_watcher_new (GSourceFunc changed, gpointer data);
void tb_watcher_free (TbWatcher *watcher);

/* In place of the last source; NULL for none. */
void tb_watcher_follow (TbWatcher *watcher, const TbSource *source);
