#include "oracle/oracle-geometry.h"

#include <math.h>

#include "oracle/oracle-atlas.h"
#include "oracle/oracle-cube.h"
#include "oracle/oracle-habits.h"

/* origin + ka·a + kb·b */
static OracleVarying
combine (double origin, double ka, OracleVarying a, double kb, OracleVarying b)
{
  return (OracleVarying){ origin + ka * a.value + kb * b.value, ka * a.dx + kb * b.dx,
                          ka * a.dy + kb * b.dy };
}

/* (a − origin) / unit */
static OracleVarying
measure (OracleVarying a, double origin, double unit)
{
  return (OracleVarying){ (a.value - origin) / unit, a.dx / unit, a.dy / unit };
}

static int
get_tile_step (const TbScene *scene)
{
  return scene->tile_size - scene->overlap;
}

void
oracle_geometry_init (OracleGeometry *geometry, const TbScene *scene, const TbAsset *asset, int index)
{
  const TbImage *image = asset->materials[index]->image;

  *geometry = (OracleGeometry){ scene, { image->width, image->height } };

  if (scene->layout == TB_LAYOUT_ATLAS)
    oracle_atlas_init (geometry, asset, index);

  for (int axis = 0; axis < 2; axis++)
    {
      double size = geometry->image_size[axis];

      switch (scene->layout)
        {
        case TB_LAYOUT_QUAD:
          geometry->count[axis] = 1;
          geometry->extent[axis] = fabs (scene->uv[2 + axis] - scene->uv[axis]) * size;
          break;
        case TB_LAYOUT_GRID:
          geometry->count[axis] = scene->grid[axis];
          geometry->extent[axis] = scene->grid[axis] * size;
          break;
        case TB_LAYOUT_SPLIT:
          geometry->count[axis] = (int) fmax (1, ceil ((size - scene->overlap) / get_tile_step (scene)));
          geometry->extent[axis] = size;
          break;
        case TB_LAYOUT_ATLAS:
          break;
        case TB_LAYOUT_CUBE:
          geometry->count[axis] = axis ? 1 : 6;
          geometry->extent[axis] = 1;
          break;
        }
    }

  geometry->zoom = scene->zoom;
  if (scene->zoom_fit)
    geometry->zoom = fmin (scene->size[0] / geometry->extent[0], scene->size[1] / geometry->extent[1]);
}

int
oracle_geometry_get_tiled_size (const OracleGeometry *geometry, int axis)
{
  return (geometry->count[axis] - 1) * get_tile_step (geometry->scene) + geometry->scene->tile_size;
}

int
oracle_geometry_get_uncut_side (const OracleGeometry *geometry)
{
  int longer =
      MAX (oracle_geometry_get_tiled_size (geometry, 0), oracle_geometry_get_tiled_size (geometry, 1));

  return 1 << (int) ceil (log2 (longer));
}

/* The direction seen at a frame position in a cube: a ray through the frame, pitched up and then yawed right.
 */
static void
look (const TbScene *scene, double x, double y, OracleVarying direction[3])
{
  double focal = scene->size[1] / 2.0 / tan (scene->fov * G_PI / 360);
  double pitch = scene->tilt * G_PI / 180;
  double yaw = scene->rotate * G_PI / 180;
  OracleVarying right = { x - scene->size[0] / 2.0, 1, 0 };
  OracleVarying up = { scene->size[1] / 2.0 - y, 0, -1 };
  OracleVarying ahead = { focal, 0, 0 };
  OracleVarying level = combine (0, cos (pitch), ahead, -sin (pitch), up);

  direction[0] = combine (0, cos (yaw), right, sin (yaw), level);
  direction[1] = combine (0, sin (pitch), ahead, cos (pitch), up);
  direction[2] = combine (0, cos (yaw), level, -sin (yaw), right);
}

/* The point seen at a frame position, in texels right of and below the layout's top left. FALSE for sky. */
static gboolean
unproject (const OracleGeometry *geometry, double x, double y, OracleVarying point[2])
{
  const TbScene *scene = geometry->scene;
  double tilt = scene->tilt * G_PI / 180;
  double rotate = scene->rotate * G_PI / 180;
  double px = x - scene->size[0] / 2.0;
  double py = y - scene->size[1] / 2.0;
  double d_dy = sin (tilt) / scene->size[1];
  double d = cos (tilt) + py * d_dy;

  OracleVarying a = { px * cos (tilt) / d, cos (tilt) / d, -px * cos (tilt) * d_dy / (d * d) };
  OracleVarying b = { py / d, 0, cos (tilt) / (d * d) };
  double along = cos (rotate) / geometry->zoom;
  double across = sin (rotate) / geometry->zoom;

  point[0] = combine (scene->pan[0] + oracle_snap_camera (geometry, 0) + geometry->extent[0] / 2, along, a,
                      across, b);
  point[1] = combine (scene->pan[1] + oracle_snap_camera (geometry, 1) + geometry->extent[1] / 2, -across, a,
                      along, b);
  return d > 0;
}

static int
find_index (const OracleGeometry *geometry, int axis, double position)
{
  const TbScene *scene = geometry->scene;
  double index = 0;

  switch (scene->layout)
    {
    case TB_LAYOUT_QUAD:
    case TB_LAYOUT_CUBE:
      break;
    case TB_LAYOUT_GRID:
      index = floor (position / geometry->image_size[axis]);
      break;
    case TB_LAYOUT_ATLAS:
      index = floor (position / geometry->atlas.grid.cell[axis]);
      break;
    case TB_LAYOUT_SPLIT: /* quads meet in the middle of the shared strip */
      index = floor ((position - scene->overlap / 2.0) / get_tile_step (scene));
      break;
    }
  return (int) CLAMP (index, 0, geometry->count[axis] - 1);
}

static gboolean
is_in_upper_triangle (const OracleGeometry *geometry, const OracleVarying point[2])
{
  return geometry->scene->layout == TB_LAYOUT_QUAD && !geometry->scene->corners_auto
         && point[0].value / geometry->extent[0] + point[1].value / geometry->extent[1] < 1;
}

OraclePiece
oracle_geometry_find (const OracleGeometry *geometry, double x, double y)
{
  OraclePiece piece = { .exists = TRUE };
  OracleVarying point[3];

  if (geometry->scene->layout == TB_LAYOUT_CUBE)
    {
      look (geometry->scene, x, y, point);
      piece.index[0] = oracle_cube_select (point);
      return piece;
    }
  if (geometry->faces || !unproject (geometry, x, y, point))
    return (OraclePiece){ .exists = FALSE };

  for (int axis = 0; axis < 2; axis++)
    {
      if (point[axis].value < 0)
        piece.index[axis] = -1;
      else if (point[axis].value > geometry->extent[axis])
        piece.index[axis] = geometry->count[axis];
      else
        piece.index[axis] = find_index (geometry, axis, point[axis].value);
      piece.exists &= piece.index[axis] >= 0 && piece.index[axis] < geometry->count[axis];
    }

  piece.is_upper_triangle = piece.exists && is_in_upper_triangle (geometry, point);
  return piece;
}

static void
find_faces (const OracleGeometry *geometry, const OracleVarying point[2], GArray *pieces)
{
  for (int i = 0; i < (int) geometry->faces->len; i++)
    {
      const TbFace *face = &g_array_index (geometry->faces, TbFace, i);
      OracleVarying along[2];

      if (face->opacity > 0 && oracle_atlas_locate (geometry, face, point, along))
        g_array_append_vals (pieces, &(OraclePiece){ TRUE, { i } }, 1);
    }
}

void
oracle_geometry_find_all (const OracleGeometry *geometry, double x, double y, GArray *pieces)
{
  OraclePiece piece = oracle_geometry_find (geometry, x, y);
  OracleVarying seen[2];

  if (geometry->faces && unproject (geometry, x, y, seen))
    {
      find_faces (geometry, seen, pieces);
      return;
    }
  if (!oracle_snaps_quads (geometry->scene) || !unproject (geometry, x, y, seen))
    {
      g_array_append_vals (pieces, &piece, piece.exists ? 1 : 0);
      return;
    }

  for (int row = 0; row < geometry->count[1]; row++)
    {
      OracleVarying point[2] = { seen[0], seen[1] };
      gboolean is_in_row = oracle_unsnap (geometry, 1, row, &point[1]);

      for (int column = 0; is_in_row && column < geometry->count[0]; column++)
        {
          point[0] = seen[0];
          if (oracle_unsnap (geometry, 0, column, &point[0]))
            g_array_append_vals (
                pieces, &(OraclePiece){ TRUE, { column, row }, is_in_upper_triangle (geometry, point) }, 1);
        }
    }
}

gboolean
oracle_geometry_is_sky (const OracleGeometry *geometry, double x, double y)
{
  OracleVarying point[2];

  return geometry->scene->layout != TB_LAYOUT_CUBE && !unproject (geometry, x, y, point);
}

static void
map_quad (const OracleGeometry *geometry, OraclePiece piece, const OracleVarying point[2],
          OracleVarying st[2])
{
  const double *uv = geometry->scene->uv;
  const double from_uv[8] = { uv[0], uv[1], uv[2], uv[1], uv[2], uv[3], uv[0], uv[3] };
  const double *corners = geometry->scene->corners_auto ? from_uv : geometry->scene->corners;
  OracleVarying right = measure (point[0], 0, geometry->extent[0]);
  OracleVarying up = measure (point[1], geometry->extent[1], -geometry->extent[1]);

  for (int axis = 0; axis < 2; axis++)
    {
      double lower_left = corners[axis];
      double lower_right = corners[2 + axis];
      double upper_right = corners[4 + axis];
      double upper_left = corners[6 + axis];

      if (piece.is_upper_triangle)
        st[axis] = combine (lower_left, upper_right - upper_left, right, upper_left - lower_left, up);
      else
        st[axis] = combine (lower_left, lower_right - lower_left, right, upper_right - lower_right, up);
    }
}

static void
map_grid (const OracleGeometry *geometry, OraclePiece piece, const OracleVarying point[2],
          OracleVarying st[2])
{
  double width = geometry->image_size[0];
  double height = geometry->image_size[1];
  double left = piece.index[0] * width;
  double bottom = (piece.index[1] + 1) * height;

  /* On a mirrored axis the coordinate runs on from the grid's left or bottom. */
  if (geometry->is_uncut || geometry->scene->sampler.wrap[0] == TB_WRAP_MIRRORED_REPEAT)
    left = 0;
  if (geometry->is_uncut || geometry->scene->sampler.wrap[1] == TB_WRAP_MIRRORED_REPEAT)
    bottom = geometry->extent[1];

  st[0] = measure (point[0], left, width);
  st[1] = measure (point[1], bottom, -height);
}

static void
map_split (const OracleGeometry *geometry, OraclePiece piece, const OracleVarying point[2],
           OracleVarying st[2])
{
  double size = geometry->is_uncut ? oracle_geometry_get_uncut_side (geometry) : geometry->scene->tile_size;
  double step = geometry->is_uncut ? 0 : get_tile_step (geometry->scene);

  st[0] = measure (point[0], piece.index[0] * step, size);
  st[1] = measure (point[1], piece.index[1] * step + size, -size);
}

static void
map_atlas (const OracleGeometry *geometry, OraclePiece piece, const OracleVarying point[2],
           OracleVarying st[2])
{
  TbRectangle cell = oracle_atlas_get_cell (geometry, oracle_atlas_find_cell (geometry, piece), TRUE);
  OracleVarying along[2] = { measure (point[0], piece.index[0] * cell.width, cell.width),
                             measure (point[1], piece.index[1] * cell.height, cell.height) };

  if (geometry->faces)
    oracle_atlas_locate (geometry, &g_array_index (geometry->faces, TbFace, piece.index[0]), point, along);

  for (int axis = 0; axis < 2; axis++)
    {
      double side = axis ? cell.height : cell.width;
      double size = oracle_atlas_get_sheet_size (geometry, axis);
      double inset = fmin (geometry->scene->inset, side / 2);
      OracleVarying texel =
          combine ((axis ? cell.y : cell.x) + inset, side - 2 * inset, along[axis], 0, along[axis]);

      st[axis] = axis ? measure (texel, size, -size) : measure (texel, 0, size);
    }
}

void
oracle_geometry_map (const OracleGeometry *geometry, OraclePiece piece, double x, double y,
                     OracleVarying st[2])
{
  OracleVarying point[3];

  unproject (geometry, x, y, point);
  for (int axis = 0; oracle_snaps_quads (geometry->scene) && !geometry->faces && axis < 2; axis++)
    oracle_unsnap (geometry, axis, piece.index[axis], &point[axis]);

  switch (geometry->scene->layout)
    {
    case TB_LAYOUT_QUAD:
      map_quad (geometry, piece, point, st);
      break;
    case TB_LAYOUT_GRID:
      map_grid (geometry, piece, point, st);
      break;
    case TB_LAYOUT_SPLIT:
      map_split (geometry, piece, point, st);
      break;
    case TB_LAYOUT_ATLAS:
      map_atlas (geometry, piece, point, st);
      break;
    case TB_LAYOUT_CUBE:
      look (geometry->scene, x, y, point);
      oracle_cube_map (piece.index[0], point, st);
      break;
    }
}

gboolean
oracle_piece_equal (OraclePiece a, OraclePiece b)
{
  return a.exists == b.exists && a.index[0] == b.index[0] && a.index[1] == b.index[1]
         && a.is_upper_triangle == b.is_upper_triangle;
}
