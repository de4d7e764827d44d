#include "oracle/oracle-atlas.h"

#include <math.h>

#include "oracle/oracle-habits.h"

/* Whether a page may have this size. */
static gboolean
is_allowed (const TbScene *scene, const int size[2])
{
  for (int axis = 0; axis < 2; axis++)
    if ((!scene->max_size_none && size[axis] > scene->max_size)
        || (scene->power_of_two && (size[axis] & (size[axis] - 1))))
      return FALSE;
  return TRUE;
}

void
oracle_atlas_init (OracleGeometry *geometry, const TbAsset *asset, int index)
{
  const TbScene *scene = geometry->scene;
  const TbRegions *regions = asset->materials[index]->regions;
  const TbGrid *grid = &geometry->atlas.grid;
  gboolean has_frames = regions && regions->frames->len > 0;

  tb_atlas_init (&geometry->atlas, scene, asset->materials[index]);
  if (!regions || !regions->stays_whole)
    {
      geometry->gutter = scene->gutter;
      geometry->is_repacked = scene->gutter > 0 || !is_allowed (scene, geometry->image_size);
    }
  g_assert_true (!geometry->is_repacked || is_allowed (scene, geometry->atlas.size));
  if (has_frames && (scene->cell_auto || regions->keeps_frames))
    geometry->frames = regions->frames;
  if (asset->faces->len > 0 && (geometry->frames || !has_frames))
    geometry->faces = asset->faces;

  for (int axis = 0; axis < 2 && !geometry->frames; axis++)
    for (int start = grid->margin; start + grid->cell[axis] <= geometry->image_size[axis];
         start += grid->cell[axis] + grid->spacing)
      geometry->count[axis]++;

  /* An engine numbers the cells by the columns that the file declares. */
  geometry->id_columns =
      regions && geometry->atlas.trusts_atlas_file ? regions->stale_columns : geometry->count[0];
  geometry->count[0] = MIN (geometry->count[0], geometry->id_columns);
  geometry->n_cells =
      geometry->frames ? (int) geometry->frames->len : geometry->count[0] * geometry->count[1];
  for (int axis = 0; axis < 2; axis++)
    geometry->extent[axis] = geometry->faces ? asset->extent[axis] : geometry->count[axis] * grid->cell[axis];
}

gboolean
oracle_atlas_locate (const OracleGeometry *geometry, const TbFace *face, const OracleVarying point[2],
                     OracleVarying along[2])
{
  double corner[2] = { face->x, face->y };
  double size[2] = { face->width, face->height };
  double sine = face->rotate == 0 ? 0 : sin (face->rotate * G_PI / 180);
  double cosine = face->rotate == 0 ? 1 : cos (face->rotate * G_PI / 180);

  /* The face's own right and down. Y runs down, so this turn is clockwise. */
  const double axes[2][2] = { { cosine, sine }, { -sine, cosine } };
  gboolean is_inside = TRUE;

  for (int axis = 0; axis < 2 && oracle_snaps_quads (geometry->scene); axis++)
    oracle_snap_side (geometry, axis, &corner[axis], &size[axis]);

  for (int axis = 0; axis < 2; axis++)
    {
      const double *to = axes[axis];
      OracleVarying share = {
        (to[0] * (point[0].value - corner[0]) + to[1] * (point[1].value - corner[1])) / size[axis],
        (to[0] * point[0].dx + to[1] * point[1].dx) / size[axis],
        (to[0] * point[0].dy + to[1] * point[1].dy) / size[axis],
      };

      is_inside &= share.value >= 0 && share.value < 1;

      /* The picture is flipped diagonally first, so going back to it, that comes last. */
      if (face->flips & (axis ? TB_FLIP_DOWN : TB_FLIP_ACROSS))
        share = (OracleVarying){ 1 - share.value, -share.dx, -share.dy };
      along[face->flips & TB_FLIP_DIAGONAL ? !axis : axis] = share;
    }
  return is_inside;
}

int
oracle_atlas_find_cell (const OracleGeometry *geometry, OraclePiece piece)
{
  if (!geometry->faces)
    return tb_atlas_get_shuffled_face (&geometry->atlas, piece.index[1] * geometry->count[0] + piece.index[0])
        .region;

  int id = g_array_index (geometry->faces, TbFace, piece.index[0]).region;
  if (geometry->frames)
    return id < geometry->n_cells ? id : -1;

  int column = id % geometry->id_columns;
  int row = id / geometry->id_columns;
  return column < geometry->count[0] && row < geometry->count[1] ? row * geometry->count[0] + column : -1;
}

TbRectangle
oracle_atlas_get_cell (const OracleGeometry *geometry, int cell, gboolean is_packed)
{
  TbGrid grid = geometry->atlas.grid;
  gboolean has_moved = is_packed && geometry->is_repacked;
  int columns = has_moved ? geometry->atlas.filled_columns : geometry->count[0];

  if (geometry->frames)
    return has_moved ? geometry->atlas.packing->frames[cell]
                     : g_array_index (geometry->frames, TbRectangle, cell);
  if (has_moved)
    grid = (TbGrid){ { grid.cell[0], grid.cell[1] }, geometry->gutter, 2 * geometry->gutter };
  return (TbRectangle){ grid.margin + cell % columns * (grid.cell[0] + grid.spacing),
                        grid.margin + cell / columns * (grid.cell[1] + grid.spacing), grid.cell[0],
                        grid.cell[1] };
}

int
oracle_atlas_get_sheet_size (const OracleGeometry *geometry, int axis)
{
  const TbScene *scene = geometry->scene;

  if (!geometry->is_repacked)
    return geometry->image_size[axis];
  if (geometry->frames || scene->power_of_two || !scene->max_size_none)
    return geometry->atlas.size[axis];
  return geometry->count[axis] * (geometry->atlas.grid.cell[axis] + 2 * geometry->gutter);
}
