/* How fine a mip level a driver may read, which tells what it must be given. Private to src/gl. */
#pragma once

#include "core/tb-draw-list.h"

/* No driver that keeps to the specification reads a finer level of the patch's texture. Not for a cube. */
int tb_finest_level_find (const TbDrawList *list, const TbPatch *patch);
