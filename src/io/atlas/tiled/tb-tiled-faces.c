/* The faces of a Tiled map or tile set, once its images have been measured. */
#include <math.h>

#include "io/atlas/tiled/tb-tiled-private.h"

#define MIN_SIZE (1.0 / 256)

typedef struct
{
  double low[2], high[2];
} Bounds;

static void
bounds_add (Bounds *bounds, const double point[2])
{
  for (int axis = 0; axis < 2; axis++)
    {
      bounds->low[axis] = MIN (bounds->low[axis], point[axis]);
      bounds->high[axis] = MAX (bounds->high[axis], point[axis]);
    }
}

/* Clockwise. Quarter turns are exact. */
static void
turn_point (double point[2], const double pivot[2], double degrees)
{
  double sine = sin (degrees * G_PI / 180);
  double cosine = cos (degrees * G_PI / 180);
  double x = point[0] - pivot[0];
  double y = point[1] - pivot[1];

  if (fmod (degrees, 90) == 0)
    {
      sine = round (sine);
      cosine = round (cosine);
    }
  point[0] = pivot[0] + x * cosine - y * sine;
  point[1] = pivot[1] + x * sine + y * cosine;
}

static void
turn_face (TbFace *face, const double pivot[2], double degrees)
{
  double corner[2] = { face->x, face->y };

  if (degrees == 0)
    return;

  turn_point (corner, pivot, degrees);
  face->x = corner[0];
  face->y = corner[1];
  face->rotate += degrees;
}

static void
bounds_add_face (Bounds *bounds, const TbFace *face)
{
  for (int i = 0; i < 4; i++)
    {
      double corner[2] = { face->x + (i & 1 ? face->width : 0), face->y + (i & 2 ? face->height : 0) };

      if (face->rotate != 0)
        turn_point (corner, (double[]){ face->x, face->y }, face->rotate);
      bounds_add (bounds, corner);
    }
}

/* The box that the item's tile is stretched to. `natural` is the size of the tile that it shows. */
static void
find_box (const TbMapGrid *grid, const TbTiledItem *item, const double natural[2], double lower_left[2],
          double size[2])
{
  const TbTileSet *set = item->set;
  const double *anchor = set->has_anchor ? set->anchor : (double[]){ grid->orientation->anchor, 1 };

  tb_tiled_tile_get_size (item->own, size);
  for (int axis = 0; axis < 2; axis++)
    {
      if (item->kind == TB_ITEM_CELL && set->fills_grid)
        size[axis] = grid->cell[axis];
      else if (item->size[axis] != 0)
        size[axis] = item->size[axis];
      else if (size[axis] == 0)
        size[axis] = natural[axis];

      lower_left[axis] = item->at[axis];
      if (item->kind == TB_ITEM_OBJECT)
        lower_left[axis] += (axis - anchor[axis]) * size[axis];
    }
}

static TbFace
start_face (const TbTiledItem *item)
{
  return (TbFace){ item->shown.region, .opacity = item->opacity, .material = item->shown.image->page->index,
                   .tint = item->tint };
}

static TbFace
place_tile (const TbMapGrid *grid, const TbTiledItem *item)
{
  gboolean has_hexagons = grid->orientation->has_hexagons;
  gboolean swaps = !has_hexagons && item->global & TB_GID_DIAGONAL;
  TbFace face = start_face (item);
  double natural[2], corner[2], box[2];

  tb_tiled_tile_get_size (item->shown, natural);
  find_box (grid, item, natural, corner, box);

  double scale[2] = { box[0] / natural[0], box[1] / natural[1] };
  double size[2] = { box[0], box[1] };
  if (item->set->keeps_aspect && scale[0] != scale[1])
    {
      scale[0] = scale[1] = MIN (scale[0], scale[1]);
      size[0] = natural[0] * scale[0];
      size[1] = natural[1] * scale[1];
    }

  /* A tile lies in the middle of its box, and a negative size mirrors it. */
  face.width = fabs (size[swaps]);
  face.height = fabs (size[!swaps]);
  face.x = corner[0] + item->set->offset[0] * scale[0] + (box[swaps] - face.width) / 2;
  face.y = corner[1] + item->set->offset[1] * scale[1] - box[!swaps] + (box[!swaps] - face.height) / 2;
  face.flips = (!!(item->global & TB_GID_ACROSS) != (size[swaps] < 0) ? TB_FLIP_ACROSS : 0)
               | (!!(item->global & TB_GID_DOWN) != (size[!swaps] < 0) ? TB_FLIP_DOWN : 0)
               | (swaps ? TB_FLIP_DIAGONAL : 0);
  if (has_hexagons)
    turn_face (&face, (double[]){ face.x + face.width / 2, face.y + face.height / 2 },
               (item->global & TB_GID_DIAGONAL ? 60 : 0) + (item->global & TB_GID_120_DEGREES ? 120 : 0));
  turn_face (&face, item->at, item->rotate);
  return face;
}

static gboolean
is_lacking (const TbTiledItem *item)
{
  return item->set && item->set->sheet && item->shown.region >= item->shown.image->n_tiles;
}

static gboolean
fail_count (GError **error)
{
  return tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"), TB_MAX_FACES);
}

/* As many whole copies as cover the bounds. */
static gboolean
place_image (GArray *faces, const TbTiledItem *item, const Bounds *bounds, GError **error)
{
  const int *size = item->shown.image->size;
  double first[2] = { 0, 0 };
  double count[2] = { 1, 1 };
  TbFace face = start_face (item);

  for (int axis = 0; axis < 2; axis++)
    if (item->repeats[axis])
      {
        first[axis] = floor ((bounds->low[axis] - item->at[axis]) / size[axis]);
        count[axis] = MAX (ceil ((bounds->high[axis] - item->at[axis]) / size[axis]) - first[axis], 1);
      }
  if (faces->len + count[0] * count[1] > TB_MAX_FACES)
    return fail_count (error);

  face.width = size[0];
  face.height = size[1];
  for (int row = 0; row < count[1]; row++)
    for (int column = 0; column < count[0]; column++)
      {
        face.x = item->at[0] + (first[0] + column) * size[0];
        face.y = item->at[1] + (first[1] + row) * size[1];
        g_array_append_val (faces, face);
      }
  return TRUE;
}

/* An infinite map is as large as what it shows. */
static Bounds
find_bounds (const TbTiled *tiled)
{
  const TbMapGrid *grid = &tiled->grid;
  Bounds bounds = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
  gboolean fits = grid->is_infinite || grid->count[0] == 0 || grid->count[1] == 0;

  if (!fits)
    grid->orientation->find_bounds (grid, bounds.low, bounds.high);
  for (guint i = 0; fits && i < tiled->items->len; i++)
    {
      const TbTiledItem *item = &g_array_index (tiled->items, TbTiledItem, i);

      if (item->kind != TB_ITEM_IMAGE && !is_lacking (item))
        {
          TbFace face = place_tile (grid, item);

          bounds_add_face (&bounds, &face);
        }
      for (int axis = 0; axis < 2 && item->kind == TB_ITEM_IMAGE; axis++)
        if (!item->repeats[axis])
          {
            bounds.low[axis] = MIN (bounds.low[axis], floor (item->at[axis]));
            bounds.high[axis] =
                MAX (bounds.high[axis], ceil (item->at[axis] + item->shown.image->size[axis]));
          }
    }
  for (int axis = 0; axis < 2; axis++)
    if (!(bounds.high[axis] > bounds.low[axis]))
      {
        bounds.low[axis] = 0;
        bounds.high[axis] = (double) grid->cell[axis] * MAX (grid->count[axis], 1);
      }
  return bounds;
}

static gboolean
place_items (TbTiled *tiled, GError **error)
{
  GArray *faces = tiled->atlas_file->faces;
  Bounds bounds = find_bounds (tiled);
  Bounds with_margins = bounds;

  for (int axis = 0; axis < 2; axis++)
    {
      with_margins.low[axis] += floor (tiled->margins[0][axis]);
      with_margins.high[axis] += ceil (tiled->margins[1][axis]);
    }
  for (guint i = 0; i < tiled->items->len && !*error; i++)
    {
      const TbTiledItem *item = &g_array_index (tiled->items, TbTiledItem, i);

      if (item->kind == TB_ITEM_IMAGE)
        place_image (faces, item, &with_margins, error);
      else if (is_lacking (item))
        tiled->n_lacking++;
      else
        {
          TbFace face = place_tile (&tiled->grid, item);

          if (MIN (face.width, face.height) >= MIN_SIZE)
            g_array_append_val (faces, face);
        }
    }
  for (guint i = 0; i < faces->len; i++)
    {
      g_array_index (faces, TbFace, i).x -= bounds.low[0];
      g_array_index (faces, TbFace, i).y -= bounds.low[1];
    }
  for (int axis = 0; axis < 2; axis++)
    tiled->atlas_file->extent[axis] = bounds.high[axis] - bounds.low[axis];
  return !*error && (faces->len <= TB_MAX_FACES || fail_count (error));
}

static TbAtlas
get_cells (const TbTiledImage *sheet)
{
  return (TbAtlas){ .grid = sheet->grid,
                    .count = { tb_grid_count (&sheet->grid, 0, sheet->size[0]),
                               tb_grid_count (&sheet->grid, 1, sheet->size[1]) } };
}

/* One face for each sheet and for each tile of a collection, in rows. */
static GArray *
new_blocks (const TbTiled *tiled)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (TbFace));
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (TbRectangle));

  for (guint i = 0; i < tiled->used->len; i++)
    {
      const TbTiledImage *image = tiled->used->pdata[i];

      for (guint region = 0; region < MAX (image->frames->len, 1); region++)
        {
          TbAtlas cells = image->frames->len > 0 ? (TbAtlas){ .count = { 1, 1 } } : get_cells (image);
          double size[2];

          tb_tiled_tile_get_size ((TbTiledTile){ tiled->used->pdata[i], (int) region }, size);

          TbRectangle box = { 0, 0, (int) size[0] * cells.count[0], (int) size[1] * cells.count[1] };
          TbFace block = { (int) region, .width = box.width, .height = box.height, .opacity = 1,
                           .material = (int) i };
          g_array_append_val (blocks, block);
          g_array_append_val (boxes, box);
        }
    }
  tb_faces_lay_out (blocks, (TbRectangle *) boxes->data, tiled->atlas_file->extent);
  return blocks;
}

/* Every tile of every page. One sheet needs no faces, because its map then follows the scene's grid. */
static gboolean
place_tile_sets (const TbTiled *tiled, GError **error)
{
  GArray *faces = tiled->atlas_file->faces;

  if (tiled->used->len == 1 && ((const TbTiledImage *) tiled->used->pdata[0])->frames->len == 0)
    return TRUE;

  g_autoptr (GArray) blocks = new_blocks (tiled);
  for (guint i = 0; i < blocks->len && faces->len <= TB_MAX_FACES; i++)
    {
      const TbFace *block = &g_array_index (blocks, TbFace, i);
      const TbTiledImage *image = tiled->used->pdata[block->material];

      if (image->frames->len > 0)
        {
          g_array_append_vals (faces, block, 1);
          continue;
        }

      TbAtlas cells = get_cells (image);
      for (int cell = 0; cell < cells.count[0] * cells.count[1] && faces->len <= TB_MAX_FACES; cell++)
        {
          TbFace face = tb_atlas_get_shuffled_face (&cells, cell);

          face.x += block->x;
          face.y += block->y;
          face.material = block->material;
          g_array_append_val (faces, face);
        }
    }
  return faces->len <= TB_MAX_FACES || fail_count (error);
}

static gboolean
place_map (TbTiled *tiled, GError **error)
{
  if (!place_items (tiled, error))
    return FALSE;

  if (tiled->n_lacking > 0)
    tb_tiled_note (tiled,
                   ngettext ("%u tile is left out, because its tile set has none with that id.",
                             "%u tiles are left out, because their tile sets have none with those ids.",
                             tiled->n_lacking),
                   tiled->n_lacking);
  if (tiled->atlas_file->faces->len == 0)
    tb_tiled_note (tiled, _ ("The map has no tiles to show, so its tile sets are shown."));
  else if (tiled->shows_hidden)
    tb_tiled_note (tiled, _ ("All of the map’s tiles are hidden, so they are shown all the same."));
  return TRUE;
}

gboolean
tb_tiled_place_faces (TbAtlasFile *atlas_file, GError **error)
{
  TbTiled *tiled = atlas_file->data;
  g_autoptr (GError) cause = NULL;

  if ((!tiled->grid.orientation || place_map (tiled, &cause))
      && (atlas_file->faces->len > 0 || place_tile_sets (tiled, &cause)))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
