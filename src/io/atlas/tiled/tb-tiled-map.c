/* The layers of a Tiled map. Their visible tiles, tile objects and images become items, in the order that
 * Tiled draws them. */
#include <math.h>

#include "io/atlas/tiled/tb-tiled-private.h"

#define REACH TB_TILED_REACH

/* What a layer inherits from its groups. */
typedef struct
{
  double offset[2];
  double opacity;
  double tint[3];
} Context;

static void
add_item (TbTiled *tiled, TbTiledItem item, const Context *context, GError **error)
{
  TbRgba tint = TB_RGBA ((int) (255 * context->tint[0] + 0.5), (int) (255 * context->tint[1] + 0.5),
                         (int) (255 * context->tint[2] + 0.5), 255);

  item.at[0] += context->offset[0];
  item.at[1] += context->offset[1];
  item.opacity *= context->opacity;
  item.tint = tint == G_MAXUINT32 ? 0 : tint;
  if (tiled->items->len == TB_MAX_FACES)
    tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"), TB_MAX_FACES);
  else
    g_array_append_val (tiled->items, item);
}

/* `file` is the one whose tile sets the item's global id counts in. */
static gboolean
find_tile (TbTiled *tiled, const TbTiledFile *file, TbTiledItem *item, GError **error)
{
  guint32 id = item->global & TB_GID_TILE;
  TbTileSetEntry *entry = tb_tiled_file_find_entry (file, id);

  if (!entry)
    return tb_atlas_file_fail (error, _ ("No tile set has the tile with the global id %u"), id);
  if (!tb_tiled_open_entry (tiled, file, entry, error))
    return FALSE;
  if (tb_tile_set_find (entry->set, (int) (id - entry->first), item))
    return TRUE;

  tiled->n_lacking++;
  return FALSE;
}

typedef struct
{
  guint32 global;
  int at[2]; /* its column and row */
  int rank[2];
} Cell;

static int
compare_cells (gconstpointer first, gconstpointer second)
{
  const Cell *a = first;
  const Cell *b = second;

  return a->rank[1] != b->rank[1] ? a->rank[1] - b->rank[1] : a->rank[0] - b->rank[0];
}

typedef struct
{
  const TbMapGrid *grid;
  GArray *cells;
} Gathering;

static void
gather_cells (TbTiledChunk *chunk, gpointer data)
{
  const Gathering *gathering = data;

  for (int i = 0; i < chunk->count && gathering->cells->len <= TB_MAX_FACES; i++)
    if (chunk->ids[i] & TB_GID_TILE)
      {
        Cell cell = { chunk->ids[i], { chunk->x + i % chunk->width, chunk->y + i / chunk->width } };

        gathering->grid->orientation->rank_cell (gathering->grid, cell.at, cell.rank);
        g_array_append_val (gathering->cells, cell);
      }
}

static void
read_tile_layer (TbTiled *tiled, TbNode layer, const Context *context, GError **error)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (Cell));

  tb_tiled_foreach_chunk (tiled, layer, gather_cells, &(Gathering){ &tiled->grid, cells }, error);
  if (cells->len > TB_MAX_FACES)
    tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"), TB_MAX_FACES);

  g_array_sort (cells, compare_cells);
  for (guint i = 0; i < cells->len && !*error; i++)
    {
      const Cell *cell = &g_array_index (cells, Cell, i);
      TbTiledItem item = { TB_ITEM_CELL, cell->global, .opacity = 1 };

      tiled->grid.orientation->find_cell (&tiled->grid, cell->at, item.at);
      if (find_tile (tiled, tiled->file, &item, error))
        add_item (tiled, item, context, error);
    }
}

/* An object has from its template whatever it does not say itself. */
static TbNode
choose_holder (TbNode object, TbNode base, const char *name)
{
  return tb_node_has (object, name) ? object : base;
}

static void
read_size (TbNode object, double size[2], GError **error)
{
  size[0] = tb_node_get_number (object, "width", 0, -REACH, REACH, error);
  size[1] = tb_node_get_number (object, "height", 0, -REACH, REACH, error);
}

/* Tiled draws the rest of a map whose template is broken. */
static gboolean
find_template_tile (TbTiled *tiled, const TbTiledFile *template, TbTiledItem *item)
{
  g_autoptr (GError) cause = NULL;

  if (find_tile (tiled, template, item, &cause))
    return tb_tiled_image_exists (item->shown.image, tiled);
  if (cause)
    tb_tiled_note_template (tiled, template->path, cause);
  return FALSE;
}

static void
read_object (TbTiled *tiled, TbNode object, const Context *context, GError **error)
{
  const TbTiledFile *template = tb_tiled_open_template (tiled, object);
  TbNode base = template ? tb_node_get_child (template->tree->root, "object") : (TbNode){ NULL };
  guint32 own = tb_tiled_get_global (object, error);
  TbTiledItem item = { TB_ITEM_OBJECT, own ? own : tb_tiled_get_global (base, error) };

  if (!(item.global & TB_GID_TILE)
      || !(tiled->shows_hidden
           || tb_node_get_flag (choose_holder (object, base, "visible"), "visible", TRUE, error))
      || *error
      || !(template && !own ? find_template_tile (tiled, template, &item)
                            : find_tile (tiled, tiled->file, &item, error)))
    return;

  read_size (object, item.size, error);
  if (template && (item.size[0] <= 0 || item.size[1] <= 0))
    read_size (base, item.size, error);
  item.at[0] = tb_node_get_number (object, "x", 0, -REACH, REACH, error);
  item.at[1] = tb_node_get_number (object, "y", 0, -REACH, REACH, error);
  if (tiled->grid.orientation->project)
    tiled->grid.orientation->project (&tiled->grid, item.at);
  item.rotate = fmod (
      tb_node_get_number (choose_holder (object, base, "rotation"), "rotation", 0, -REACH, REACH, error),
      360);
  item.opacity = tb_node_get_number (choose_holder (object, base, "opacity"), "opacity", 1, 0, 1, error);
  add_item (tiled, item, context, error);
}

typedef struct
{
  TbNode node;
  double y;
} Object;

static int
compare_objects (gconstpointer first, gconstpointer second)
{
  const Object *a = first;
  const Object *b = second;

  return (a->y > b->y) - (a->y < b->y);
}

static void
read_objects (TbTiled *tiled, TbNode layer, const Context *context, GError **error)
{
  g_autoptr (GArray) nodes = tb_node_new_children (layer, "object", "objects");
  g_autoptr (GArray) objects = g_array_sized_new (FALSE, FALSE, sizeof (Object), nodes->len);
  g_autoptr (GError) ignored = NULL;

  for (guint i = 0; i < nodes->len; i++)
    {
      TbNode node = g_array_index (nodes, TbNode, i);
      Object object = { node, tb_node_get_number (node, "y", 0, -REACH, REACH, &ignored) };

      g_array_append_val (objects, object);
    }
  if (tb_node_is_usual (layer, "draworder", "topdown"))
    g_array_sort (objects, compare_objects);
  for (guint i = 0; i < objects->len && !*error; i++)
    read_object (tiled, g_array_index (objects, Object, i).node, context, error);
}

/* Layers share an image if they agree on its colour key. */
static TbTiledImage *
find_layer_image (TbTiled *tiled, TbNode layer, const char *path)
{
  g_autofree char *key = tb_tiled_dup_color_key (layer);

  for (guint i = 0; i < tiled->layer_images->len; i++)
    {
      TbTiledImage *image = tiled->layer_images->pdata[i];
      g_autofree char *its_key = tb_tiled_dup_color_key (g_array_index (image->owners, TbNode, 0));

      if (g_str_equal (image->path, path) && g_strcmp0 (key, its_key) == 0)
        return image;
    }

  TbTiledImage *image = tb_tiled_image_new (path);
  g_array_append_vals (image->frames, &(TbRectangle){ 0 }, 1);
  g_ptr_array_add (tiled->layer_images, image);
  return image;
}

static void
read_image_layer (TbTiled *tiled, TbNode layer, const Context *context, GError **error)
{
  g_autofree char *path = tb_tiled_dup_image_path (layer, tiled->file->path, error);

  if (!path)
    return;

  TbTiledItem item = { TB_ITEM_IMAGE, .shown = { find_layer_image (tiled, layer, path) }, .opacity = 1 };
  g_array_append_val (item.shown.image->owners, layer);
  if (tiled->layer_images->len > TB_MAX_MATERIALS)
    tb_atlas_file_fail (error, _ ("It has more than %d images, which is the limit"), TB_MAX_MATERIALS);
  for (int axis = 0; axis < 2; axis++)
    {
      item.repeats[axis] = tb_node_get_flag (layer, axis ? "repeaty" : "repeatx", FALSE, error);

      /* Before Tiled 0.15, XML had the offset here. */
      if (layer.xml && !tb_node_has (layer, "offsetx"))
        item.at[axis] = tb_node_get_number (layer, axis ? "y" : "x", 0, -REACH, REACH, error);
    }
  if (tb_tiled_image_exists (item.shown.image, tiled))
    add_item (tiled, item, context, error);
}

/* FALSE if the layer is hidden. */
static gboolean
enter_layer (TbTiled *tiled, TbNode layer, Context *context, GError **error)
{
  double opacity = tb_node_get_number (layer, "opacity", 1, 0, 1, error);
  gboolean is_visible = tb_node_get_flag (layer, "visible", TRUE, error) && opacity > 0;
  TbRgba tint = G_MAXUINT32;

  for (int axis = 0; axis < 2; axis++)
    {
      context->offset[axis] +=
          tb_node_get_number (layer, axis ? "offsety" : "offsetx", 0, -REACH, REACH, error);
      tiled->margins[0][axis] = MIN (tiled->margins[0][axis], context->offset[axis]);
      tiled->margins[1][axis] = MAX (tiled->margins[1][axis], context->offset[axis]);
    }
  if (!is_visible && !tiled->shows_hidden)
    return FALSE;

  /* Tiled ignores a tint without its sign. */
  g_autofree char *color = tb_node_dup_string (layer, "tintcolor");
  if (color && *color == '#')
    tb_tiled_get_color (layer, "tintcolor", &tint, error);
  for (int channel = 0; channel < 3; channel++)
    context->tint[channel] *= tb_rgba_channel (tint, channel) / 255.0;
  context->opacity *= (opacity > 0 ? opacity : 1) * (tb_rgba_channel (tint, 3) / 255.0);
  return !*error;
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
      guint n_before = tiled->items->len;

      if (enter_layer (tiled, layer, &context, error))
        {
          if (tb_tiled_is_tile_layer (layer))
            read_tile_layer (tiled, layer, &context, error);
          else if (tb_node_is (layer, "objectgroup"))
            read_objects (tiled, layer, &context, error);
          else if (tb_node_is (layer, "imagelayer"))
            read_image_layer (tiled, layer, &context, error);
          else if (tb_node_is (layer, "group"))
            read_layers (tiled, layer, &context, error);
        }
      if (tiled->items->len > n_before && !tb_node_is_usual (layer, "mode", "normal"))
        tb_atlas_file_fail (
            error, _ ("It has a blend mode, which cannot be shown; make it normal or hide the layer"));

      g_autofree char *name = tb_node_dup_string (layer, "name");
      g_prefix_error (error, _ ("In the layer “%s”: "), name ? name : "");
    }
}

/* The first page speaks for the map wherever there is room for one grid, so sheets go first, and image layers
 * last. */
static void
use_images (TbTiled *tiled, GError **error)
{
  for (int pass = 0; pass < 3; pass++)
    for (guint i = 0; i < tiled->items->len && !*error; i++)
      {
        const TbTiledItem *item = &g_array_index (tiled->items, TbTiledItem, i);

        if (pass == (item->set ? !item->set->sheet : 2))
          tb_tiled_image_use (item->shown.image, tiled, error);
      }
}

gboolean
tb_tiled_read_map (TbTiled *tiled, GError **error)
{
  static const Context outermost = { .opacity = 1, .tint = { 1, 1, 1 } };
  TbNode map = tiled->file->tree->root;

  if (!tb_map_grid_read (&tiled->grid, map, error))
    return FALSE;

  read_layers (tiled, map, &outermost, error);
  if (tiled->items->len == 0 && !*error)
    {
      tiled->shows_hidden = TRUE;
      tiled->n_tiles = tiled->n_lacking = 0;
      read_layers (tiled, map, &outermost, error);
    }
  use_images (tiled, error);
  return !*error;
}
