/* Moves the camera or a quad to whole pixels, as a 2D engine does. It works in the view before that is
 * rotated and tilted. */
#pragma once

#include "layout/tb-camera.h"

/* With snap=camera, puts the layout's top left corner on the nearest corner of a pixel. With snap=texel,
 * rounds the camera down to the corner of a texel, and puts that there. */
void tb_snap_camera (TbCamera *camera, const TbLayout *layout);

/* Whether quads may then leave gaps, or overlap. */
static inline gboolean
tb_snap_moves_quads (TbSnap snap)
{
  return snap == TB_SNAP_ROUND || snap == TB_SNAP_FLOOR_CEIL;
}

/* With snap=round or floor-ceil, rounds the quad's position and its size. FALSE if nothing is left of it. */
gboolean tb_snap_quad (const TbCamera *camera, TbSnap snap, TbQuad *quad);
