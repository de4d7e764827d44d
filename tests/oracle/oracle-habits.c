#include "oracle/oracle-habits.h"

#include <math.h>

/* Keeps a tie in exact arithmetic from being broken by the rounding of doubles. */
#define TIE 1e-12
#define PIXEL_TIE 1e-7

/* In the frame, before it is rotated or tilted. */
static double
get_corner (const OracleGeometry *geometry, int axis)
{
  const TbScene *scene = geometry->scene;

  return scene->size[axis] / 2.0 - (geometry->extent[axis] / 2 + scene->pan[axis]) * geometry->zoom;
}

double
oracle_snap_camera (const OracleGeometry *geometry, int axis)
{
  double corner = get_corner (geometry, axis);
  double scroll = geometry->extent[axis] / 2 + geometry->scene->pan[axis];

  if (geometry->scene->snap == TB_SNAP_TEXEL)
    return floor (scroll + PIXEL_TIE) - scroll - geometry->scene->size[axis] % 2 * 0.5 / geometry->zoom;
  return geometry->scene->snap == TB_SNAP_CAMERA
             ? (corner - floor (corner + 0.5 + PIXEL_TIE)) / geometry->zoom
             : 0;
}

gboolean
oracle_snaps_quads (const TbScene *scene)
{
  return scene->snap == TB_SNAP_ROUND || scene->snap == TB_SNAP_FLOOR_CEIL;
}

static double
get_edge (const OracleGeometry *geometry, int axis, int index)
{
  const TbScene *scene = geometry->scene;

  if (scene->layout == TB_LAYOUT_SPLIT && index > 0 && index < geometry->count[axis])
    return index * (scene->tile_size - scene->overlap) + scene->overlap / 2.0;
  return geometry->extent[axis] * index / geometry->count[axis];
}

void
oracle_snap_side (const OracleGeometry *geometry, int axis, double *start, double *length)
{
  gboolean rounds = geometry->scene->snap == TB_SNAP_ROUND;
  double corner = get_corner (geometry, axis);
  double pixels = *length * geometry->zoom;

  *start =
      (floor (corner + *start * geometry->zoom + (rounds ? 0.5 : 0) + PIXEL_TIE) - corner) / geometry->zoom;
  *length = (rounds ? floor (pixels + 0.5 + PIXEL_TIE) : ceil (pixels - PIXEL_TIE)) / geometry->zoom;
}

gboolean
oracle_unsnap (const OracleGeometry *geometry, int axis, int index, OracleVarying *position)
{
  double edge = get_edge (geometry, axis, index);
  double texels = get_edge (geometry, axis, index + 1) - edge;
  double start = edge;
  double length = texels;

  oracle_snap_side (geometry, axis, &start, &length);

  double share = (position->value - start) / length;
  *position = (OracleVarying){ edge + share * texels, position->dx * texels / length,
                               position->dy * texels / length };
  return share >= 0 && share < 1;
}

int
oracle_count_samples (const TbScene *scene)
{
  return scene->msaa == TB_MSAA_4 ? 4 : 1;
}

void
oracle_get_sample (const TbScene *scene, int sample, double position[2])
{
  /* Vulkan's standard sample locations. In OpenGL, y runs up. */
  static const double standard[4][2] = {
    { 0.375, 0.125 }, { 0.875, 0.375 }, { 0.125, 0.625 }, { 0.625, 0.875 }
  };

  position[0] = scene->msaa == TB_MSAA_4 ? standard[sample][0] : 0.5;
  position[1] = scene->msaa == TB_MSAA_4 ? 1 - standard[sample][1] : 0.5;
}

/* IEEE 754's binary16: 11 significant bits, in steps of no less than 2^-24. */
static double
round_to_half (double value)
{
  int exponent = 0;

  frexp (value, &exponent);
  double step = ldexp (1, MAX (exponent - 11, -24));
  return fmax (fmin (nearbyint ((float) value / step) * step, 65504), -65504);
}

static double
get_fraction (double value)
{
  return fmax (value - floor (value + TIE), 0);
}

void
oracle_run_shader (const OracleGeometry *geometry, OraclePiece piece, double x, double y,
                   const OracleNudge *nudge, OracleVarying st[2])
{
  const TbScene *scene = geometry->scene;
  double left = 2 * floor (x / 2) + 0.5;
  double bottom = scene->size[1] - (2 * floor ((scene->size[1] - y) / 2) + 0.5);
  OracleVarying block[3][2];

  oracle_geometry_map (geometry, piece, x, y, st);
  for (int i = 0; scene->shader_wrap == TB_SHADER_WRAP_FRACT && i < 3; i++)
    oracle_geometry_map (geometry, piece, left + (i == 1), bottom - (i == 2), block[i]);

  for (int axis = 0; axis < 2; axis++)
    {
      double error = nudge->st[axis];

      if (scene->uv_precision == TB_UV_HALF)
        st[axis].value = round_to_half (st[axis].value + error);
      if (scene->shader_wrap != TB_SHADER_WRAP_OFF)
        st[axis].value = get_fraction (st[axis].value + error);
      if (scene->shader_wrap == TB_SHADER_WRAP_FRACT)
        {
          double first = get_fraction (block[0][axis].value + error);

          st[axis].dx = get_fraction (block[1][axis].value + error) - first;
          st[axis].dy = first - get_fraction (block[2][axis].value + error);
        }
    }
}
