/* The small pictures of a finding. On the runtime's thread. */
#pragma once

#include "runtime/tb-runtime.h"

/* PNG files of the view as it is, and with the keys of `cure` if that is not NULL. Where the view shows next
 * to no art, it moves back for as long as the fault stays plain. One that cannot be drawn is left as it was.
 */
void tb_check_crop_draw (TbRuntime *runtime, TbAsset *asset, TbScene view, const char *cure,
                         GBytes *crops[2]);
