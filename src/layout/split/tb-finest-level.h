/* How fine a mip level of a tile a frame may read, which tells what must be built and uploaded. */
#pragma once

#include "layout/tb-patch.h"

/* No sampler that keeps to the specification reads a finer level of the patch's tile. Its texture need not
 * exist yet. */
int tb_finest_level_find (const TbScene *scene, const TbPatch *patch);
