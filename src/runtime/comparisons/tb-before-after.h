/* The comparison of two documents: what a change did to the reference's picture. */
#pragma once

#include "runtime/tb-history.h"
#include "runtime/tb-result.h"

/* Gives `scene` the zoom, pan, angles and frame size of `from`. */
void tb_before_after_share_camera (TbScene *scene, const TbScene *from);

/* The step before the last change to the open file or its settings, or the present one if there was none.
 * With `skips_camera`, moving the camera is no change. */
const TbDocument *tb_before_after_find_previous (const TbHistory *history, gboolean skips_camera);

/* Fills in the first two pictures of a result that has its request and its list, their difference and the
 * summary. `earlier` is any result, or NULL; what it has drawn is used again. Runs on the runtime's thread.
 */
gboolean tb_before_after_run (TbResult *result, const TbResult *earlier, TbRuntime *runtime,
                              GCancellable *cancellable, GError **error);
