/* An orthogonal Tiled map. Its visible tiles and tile objects become
 * placements, in the order that Tiled draws them. */
#include <math.h>

#include "io/atlas/tiled/tb-tiled-private.h"

/* The top bits of a global id. The fourth turns hexagons, and means nothing here. */
#define FLIPPED_ACROSS 0x80000000U
#define FLIPPED_DOWN 0x40000000U
#define FLIPPED_DIAGONALLY 0x20000000U
#define ID_BITS 0x0fffffffU

#define REACH TB_TILED_REACH
#define MAX_MAP_SIDE 1000000

/* What a layer inherits from its groups. */
typedef struct
{
  double offset[2];
  double opacity;
} Context;

static gboolean
open_tile_set (TbTiled *tiled, GError **error)
{
  TbAtlasFile *atlas_file = tiled->atlas_file;
  TbTileSet *set = &tiled->set;
  g_autofree char *source = tb_node_dup_string (tiled->reference, "source");

  *set = (TbTileSet){ .path = atlas_file->files->pdata[0], .node = tiled->reference };
  if (!source)
    return tb_tile_set_read (set, atlas_file, error);

  g_autofree char *path = tb_atlas_file_find_target (atlas_file, set->path, source, error);
  g_autoptr (GBytes) text = path ? tb_atlas_file_read_file (atlas_file, path, error) : NULL;
  if (text && (set->tree = tb_tree_new (text, error)))
    {
      set->path = atlas_file->files->pdata[1];
      set->node = set->tree->root;
      if (tb_tiled_is_tile_set (set->node) ? tb_tile_set_read (set, atlas_file, error)
                                           : tb_atlas_file_fail (error, _ ("It is not a tile set")))
        return TRUE;
    }
  g_prefix_error (error, _ ("In “%s”: "), source);
  return FALSE;
}

/* The first tile that is drawn decides which tile set is the sheet. */
static gboolean
choose_tile_set (TbTiled *tiled, guint32 id, GError **error)
{
  g_autoptr (GArray) references = tb_node_new_children (tiled->tree->root, "tileset", "tilesets");

  if (tiled->set.page)
    return tb_atlas_file_fail (
        error, _ ("It draws from a second tile set, and an atlas is one sheet; open a tile set by itself"));

  tiled->ids[1] = G_MAXUINT32;
  for (guint i = 0; i < references->len; i++)
    {
      guint32 first =
          tb_node_get_int (g_array_index (references, TbNode, i), "firstgid", 0, 1, ID_BITS, error);

      if (first > id)
        tiled->ids[1] = MIN (tiled->ids[1], first);
      else if (first > tiled->ids[0])
        {
          tiled->ids[0] = first;
          tiled->reference = g_array_index (references, TbNode, i);
        }
    }
  if (!tb_node_exists (tiled->reference))
    tb_atlas_file_fail (error, _ ("No tile set has the tile with the global id %u"), id);
  return !*error && open_tile_set (tiled, error);
}

static gboolean
find_tile (TbTiled *tiled, guint32 global, const Context *context, TbFace *placement, GError **error)
{
  guint32 id = global & ID_BITS;

  *placement = (TbFace){ .flips = (global & FLIPPED_ACROSS ? TB_FLIP_ACROSS : 0)
                                  | (global & FLIPPED_DOWN ? TB_FLIP_DOWN : 0)
                                  | (global & FLIPPED_DIAGONALLY ? TB_FLIP_DIAGONAL : 0),
                         .opacity = context->opacity };
  if (tiled->placements->len == TB_MAX_FACES)
    return tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"),
                               TB_MAX_FACES);
  return ((id >= tiled->ids[0] && id < tiled->ids[1]) || choose_tile_set (tiled, id, error))
         && tb_tile_set_find (&tiled->set, (int) (id - tiled->ids[0]), placement, error);
}

/* Stretches a tile that has its own size to `size`, and puts its lower left at `corner`. */
static gboolean
place (TbTiled *tiled, TbFace placement, const Context *context, const double corner[2], const double size[2],
       GError **error)
{
  const TbTileSet *set = &tiled->set;
  double scale[2] = { size[0] / placement.width, size[1] / placement.height };
  gboolean swaps = (placement.flips & TB_FLIP_DIAGONAL) != 0;

  if (scale[0] != scale[1] && !tb_node_is_usual (set->node, "fillmode", "stretch"))
    return tb_atlas_file_fail (error, _ ("Its tile set’s fill mode cannot be shown; only stretching can"));

  placement.width = size[swaps];
  placement.height = size[!swaps];
  placement.x = context->offset[0] + corner[0] + set->offset[0] * scale[0];
  placement.y = context->offset[1] + corner[1] + set->offset[1] * scale[1] - placement.height;
  g_array_append_val (tiled->placements, placement);
  return TRUE;
}

typedef struct
{
  guint32 global;
  int at[2];   /* its column and row */
  int rank[2]; /* the same, negated where they are drawn backwards */
} Tile;

static int
compare_tiles (gconstpointer first, gconstpointer second)
{
  const Tile *a = first;
  const Tile *b = second;

  return a->rank[1] != b->rank[1] ? a->rank[1] - b->rank[1] : a->rank[0] - b->rank[0];
}

/* `area` has the size, and `holder` the data. */
static gboolean
read_chunk (TbTiled *tiled, TbNode format, TbNode area, TbNode holder, GArray *tiles, GError **error)
{
  int x = tb_node_get_int (area, "x", 0, -MAX_MAP_SIDE, MAX_MAP_SIDE, error);
  int y = tb_node_get_int (area, "y", 0, -MAX_MAP_SIDE, MAX_MAP_SIDE, error);
  int width = tb_node_get_int (area, "width", 0, 1, MAX_MAP_SIDE, error);
  gint64 count = (gint64) width * tb_node_get_int (area, "height", 0, 1, MAX_MAP_SIDE, error);

  if ((tiled->n_tiles += count) > TB_TILED_MAX_TILES)
    tb_atlas_file_fail (error, _ ("The layers have room for more than %d tiles, which is the limit"),
                        TB_TILED_MAX_TILES);

  g_autofree guint32 *ids = *error ? NULL : tb_tiled_dup_ids (format, holder, count, error);
  for (int i = 0; ids && i < count && tiles->len <= TB_MAX_FACES; i++)
    if (ids[i] & ID_BITS)
      {
        Tile tile = { ids[i], { x + i % width, y + i / width } };

        for (int axis = 0; axis < 2; axis++)
          tile.rank[axis] = tiled->runs_back[axis] ? -tile.at[axis] : tile.at[axis];
        g_array_append_val (tiles, tile);
      }
  return ids != NULL;
}

static gboolean
read_tile_layer (TbTiled *tiled, TbNode layer, const Context *context, GError **error)
{
  TbNode data = layer.xml ? tb_node_get_child (layer, "data") : layer;
  g_autoptr (GArray) chunks = tb_node_new_children (data, "chunk", "chunks");
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (Tile));

  if (chunks->len == 0 && !tb_node_get_flag (tiled->tree->root, "infinite", FALSE, error))
    read_chunk (tiled, data, layer, data, tiles, error);
  for (guint i = 0; i < chunks->len && !*error; i++)
    read_chunk (tiled, data, g_array_index (chunks, TbNode, i), g_array_index (chunks, TbNode, i), tiles,
                error);

  g_array_sort (tiles, compare_tiles);
  for (guint i = 0; i < tiles->len && !*error; i++)
    {
      const Tile *tile = &g_array_index (tiles, Tile, i);
      double corner[2] = { (double) tile->at[0] * tiled->cell[0], (tile->at[1] + 1.0) * tiled->cell[1] };
      TbFace placement;

      if (find_tile (tiled, tile->global, context, &placement, error))
        place (tiled, placement, context, corner,
               tiled->set.fills_grid ? (double[]){ tiled->cell[0], tiled->cell[1] }
                                     : (double[]){ placement.width, placement.height },
               error);
    }
  return !*error;
}

static void
read_object (TbTiled *tiled, TbNode object, const Context *context, GError **error)
{
  guint32 global = (guint32) tb_node_get_number (object, "gid", 0, 0, G_MAXUINT32, error);
  TbFace placement;

  tiled->omits |= tb_node_has (object, "template");
  if (!(global & ID_BITS) || !tb_node_get_flag (object, "visible", TRUE, error) || *error
      || !find_tile (tiled, global, context, &placement, error))
    return;
  if (fmod (tb_node_get_number (object, "rotation", 0, -REACH, REACH, error), 360) != 0)
    tb_atlas_file_fail (error, _ ("It has a rotated tile object, which cannot be shown; hide the layer"));

  double size[2] = { tb_node_get_number (object, "width", 0, 0, REACH, error),
                     tb_node_get_number (object, "height", 0, 0, REACH, error) };
  if (size[0] == 0 || size[1] == 0)
    memcpy (size, (double[]){ placement.width, placement.height }, sizeof size);

  double corner[2] = {
    tb_node_get_number (object, "x", 0, -REACH, REACH, error) - tiled->set.anchor[0] * size[0],
    tb_node_get_number (object, "y", 0, -REACH, REACH, error) + (1 - tiled->set.anchor[1]) * size[1]
  };
  placement.opacity *= tb_node_get_number (object, "opacity", 1, 0, 1, error);
  if (MIN (size[0], size[1]) >= 1.0 / 256)
    place (tiled, placement, context, corner, size, error);
}

static int
compare_objects (gconstpointer first, gconstpointer second)
{
  g_autoptr (GError) ignored = NULL;
  double a = tb_node_get_number (*(const TbNode *) first, "y", 0, -REACH, REACH, &ignored);
  double b = tb_node_get_number (*(const TbNode *) second, "y", 0, -REACH, REACH, &ignored);

  return (a > b) - (a < b);
}

static void
read_objects (TbTiled *tiled, TbNode layer, const Context *context, GError **error)
{
  g_autoptr (GArray) objects = tb_node_new_children (layer, "object", "objects");

  if (tb_node_is_usual (layer, "draworder", "topdown"))
    g_array_sort (objects, compare_objects);
  for (guint i = 0; i < objects->len && !*error; i++)
    read_object (tiled, g_array_index (objects, TbNode, i), context, error);
}

/* FALSE if the layer is hidden. */
static gboolean
enter_layer (TbNode layer, Context *context, GError **error)
{
  context->offset[0] += tb_node_get_number (layer, "offsetx", 0, -REACH, REACH, error);
  context->offset[1] += tb_node_get_number (layer, "offsety", 0, -REACH, REACH, error);
  context->opacity *= tb_node_get_number (layer, "opacity", 1, 0, 1, error);
  return tb_node_get_flag (layer, "visible", TRUE, error) && context->opacity > 0 && !*error;
}

static void
check_style (TbNode layer, GError **error)
{
  TbRgba tint = 0;

  if (tb_tiled_get_color (layer, "tintcolor", &tint, error) && tint != G_MAXUINT32)
    tb_atlas_file_fail (error,
                        _ ("It has a tint colour, which cannot be shown; remove the tint or hide the layer"));
  if (!tb_node_is_usual (layer, "mode", "normal"))
    tb_atlas_file_fail (error,
                        _ ("It has a blend mode, which cannot be shown; make it normal or hide the layer"));
}

/* Both parsers limit the depth. */
static void
/* NOLINTNEXTLINE(misc-no-recursion) */
read_layers (TbTiled *tiled, TbNode parent, const Context *outer, GError **error)
{
  g_autoptr (GArray) layers = tb_node_new_children (parent, NULL, "layers");

  for (guint i = 0; i < layers->len && !*error; i++)
    {
      TbNode layer = g_array_index (layers, TbNode, i);
      Context context = *outer;
      guint n_before = tiled->placements->len;

      if (enter_layer (layer, &context, error))
        {
          tiled->omits |= tb_node_is (layer, "imagelayer");
          if (tb_node_is (layer, layer.xml ? "layer" : "tilelayer"))
            read_tile_layer (tiled, layer, &context, error);
          else if (tb_node_is (layer, "objectgroup"))
            read_objects (tiled, layer, &context, error);
          else if (tb_node_is (layer, "group"))
            read_layers (tiled, layer, &context, error);
        }
      if (tiled->placements->len > n_before)
        check_style (layer, error);

      g_autofree char *name = tb_node_dup_string (layer, "name");
      g_prefix_error (error, _ ("In the layer “%s”: "), name ? name : "");
    }
}

/* An infinite map is as large as its tiles. */
static void
fit_extent (TbAtlasFile *atlas_file)
{
  TbFace *first = (TbFace *) atlas_file->faces->data;
  TbFace *end = first + atlas_file->faces->len;
  double low[2] = { INFINITY, INFINITY };

  for (const TbFace *placement = first; placement < end; placement++)
    {
      low[0] = MIN (low[0], placement->x);
      low[1] = MIN (low[1], placement->y);
    }
  for (TbFace *placement = first; placement < end; placement++)
    {
      placement->x -= low[0];
      placement->y -= low[1];
      atlas_file->extent[0] = MAX (atlas_file->extent[0], placement->x + placement->width);
      atlas_file->extent[1] = MAX (atlas_file->extent[1], placement->y + placement->height);
    }
}

gboolean
tb_tiled_read_map (TbTiled *tiled, TbNode map, GError **error)
{
  g_autofree char *orientation = tb_node_dup_string (map, "orientation");
  g_autofree char *order = tb_node_dup_string (map, "renderorder");
  TbRgba background = 0;

  if (!tb_node_is_usual (map, "orientation", "orthogonal"))
    return tb_atlas_file_fail (
        error, _ ("The map is %s, and only orthogonal maps can be shown; open its tile set instead"),
        orientation);

  tiled->cell[0] = tb_node_get_int (map, "tilewidth", 0, 1, TB_IMAGE_MAX_SIDE, error);
  tiled->cell[1] = tb_node_get_int (map, "tileheight", 0, 1, TB_IMAGE_MAX_SIDE, error);
  tiled->runs_back[0] = order && g_str_has_prefix (order, "left");
  tiled->runs_back[1] = order && g_str_has_suffix (order, "up");
  read_layers (tiled, map, &(Context){ .opacity = 1 }, error);
  if (*error || tiled->placements->len == 0)
    return tb_atlas_file_fail (error, _ ("The map shows no tiles; open its tile set instead"));

  TbPage *page = tiled->set.page;
  TbAtlasFile *atlas_file = tiled->atlas_file;
  tb_atlas_file_drop_sprite_faces (atlas_file);
  g_array_append_vals (atlas_file->faces, tiled->placements->data, tiled->placements->len);
  if (tb_node_get_flag (map, "infinite", FALSE, error))
    fit_extent (atlas_file);
  else
    for (int axis = 0; axis < 2; axis++)
      atlas_file->extent[axis] =
          (double) tiled->cell[axis]
          * tb_node_get_int (map, axis ? "height" : "width", 0, 1, MAX_MAP_SIDE, error);

  if (tb_tiled_get_color (map, "backgroundcolor", &background, error))
    g_string_append_printf (page->settings, " background=#%08x", GUINT32_TO_BE (background));
  g_string_append (tiled->atlas_file->note,
                   tiled->omits ? _ ("Tiled map, without its image layers and templates") : _ ("Tiled map"));
  return !*error;
}
