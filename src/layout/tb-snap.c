#include "layout/tb-snap.h"

#include <math.h>

/* In pixels. What is whole or a half in exact arithmetic counts as such here. */
#define TIE 1e-7

/* Between the plane and the frame, along one axis. */
typedef struct
{
  double pan, zoom, centre;
} Scale;

static Scale
get_scale (const TbCamera *camera, int axis)
{
  return (Scale){ axis ? camera->pan.y : camera->pan.x, camera->zoom,
                  (axis ? camera->height : camera->width) / 2 };
}

static double
to_frame (Scale scale, double position)
{
  return (position - scale.pan) * scale.zoom + scale.centre;
}

static double
to_plane (Scale scale, double pixels)
{
  return (pixels - scale.centre) / scale.zoom + scale.pan;
}

static double
round_half_up (double pixels)
{
  return floor (pixels + 0.5 + TIE);
}

static double
snap_pan (Scale scale, double corner)
{
  return corner - (round_half_up (to_frame (scale, corner)) - scale.centre) / scale.zoom;
}

static double
snap_pan_to_texel (Scale scale, double corner)
{
  scale.pan = corner + floor (scale.pan - corner + TIE);
  return snap_pan (scale, scale.pan);
}

void
tb_snap_camera (TbCamera *camera, const TbLayout *layout)
{
  TbSnap snap = layout->scene->snap;
  double (*move) (Scale, double) = snap == TB_SNAP_TEXEL ? snap_pan_to_texel : snap_pan;

  if (snap == TB_SNAP_CAMERA || snap == TB_SNAP_TEXEL)
    camera->pan = (TbPoint){ move (get_scale (camera, 0), tb_layout_get_edge (layout, 0, 0)),
                             move (get_scale (camera, 1), tb_layout_get_edge (layout, 1, 0)) };
}

static gboolean
snap_side (Scale scale, TbSnap snap, double *low, double *high)
{
  double start = to_frame (scale, *low);
  double size = (*high - *low) * scale.zoom;

  start = snap == TB_SNAP_ROUND ? round_half_up (start) : floor (start + TIE);
  size = snap == TB_SNAP_ROUND ? round_half_up (size) : ceil (size - TIE);
  *low = to_plane (scale, start);
  *high = to_plane (scale, start + size);
  return *high > *low;
}

gboolean
tb_snap_quad (const TbCamera *camera, TbSnap snap, TbQuad *quad)
{
  if (!tb_snap_moves_quads (snap))
    return TRUE;
  return snap_side (get_scale (camera, 0), snap, &quad->low.x, &quad->high.x)
         && snap_side (get_scale (camera, 1), snap, &quad->low.y, &quad->high.y);
}
