/* A Tiled tile set: a grid on one sheet, or a collection whose tiles are each an image or a part of one. */
#include "io/atlas/tiled/tb-tiled-private.h"
#include "layout/tb-layout.h"

#define SIDE TB_IMAGE_MAX_SIDE

gboolean
tb_tiled_is_tile_set (TbNode node)
{
  return tb_node_is (node, "tileset")
         || (node.json && !tb_node_has (node, "layers") && tb_node_has (node, "tilewidth"));
}

static void
read_sheet (TbTileSet *set, const char *path, GError **error)
{
  set->sheet = tb_tiled_image_new (path);
  g_ptr_array_add (set->images, set->sheet);
  g_array_append_val (set->sheet->owners, set->node);

  TbGrid *grid = &set->sheet->grid;
  grid->cell[0] = tb_node_get_int (set->node, "tilewidth", 0, 1, SIDE, error);
  grid->cell[1] = tb_node_get_int (set->node, "tileheight", 0, 1, SIDE, error);
  grid->margin = tb_node_get_int (set->node, "margin", 0, 0, SIDE, error);
  grid->spacing = tb_node_get_int (set->node, "spacing", 0, 0, SIDE, error);
}

/* Before Tiled 1.2, JSON had the tiles in an object, with their ids as the members' names. */
static int
get_id (TbNode tile, const GList *member, GError **error)
{
  gint64 id = -1;

  if (member)
    g_ascii_string_to_signed (member->data, 10, 0, G_MAXINT - 1, &id, NULL);
  return tb_node_get_int (tile, "id", (int) id, 0, G_MAXINT - 1, error);
}

/* `images` has the collection's, by their paths. */
static void
read_collected_tile (TbTileSet *set, TbNode node, const GList *member, GHashTable *images, GError **error)
{
  g_autofree char *path = tb_tiled_dup_image_path (node, set->path, error);

  if (!path)
    return;

  TbTiledImage *image = g_hash_table_lookup (images, path);
  if (!image)
    {
      image = tb_tiled_image_new (path);
      g_ptr_array_add (set->images, image);
      g_hash_table_insert (images, image->path, image);
    }

  int id = get_id (node, member, error);
  TbRectangle frame = { tb_node_get_int (node, "x", 0, 0, SIDE, error),
                        tb_node_get_int (node, "y", 0, 0, SIDE, error),
                        tb_node_get_int (node, "width", 0, 0, SIDE, error),
                        tb_node_get_int (node, "height", 0, 0, SIDE, error) };
  TbTiledTile tile = { image, (int) image->frames->len };

  if (image->frames->len == TB_MAX_QUADS)
    tb_atlas_file_fail (error, _ ("It has more than %d frames, which is the limit"), TB_MAX_QUADS);
  if (frame.width == 0 || frame.height == 0)
    frame = (TbRectangle){ 0 };
  g_array_append_val (image->frames, frame);
  g_array_append_val (image->owners, node);
  g_hash_table_insert (set->tiles, GINT_TO_POINTER (id), g_memdup2 (&tile, sizeof tile));
}

static void
read_animation (TbTileSet *set, TbNode tile, const GList *member, GError **error)
{
  g_autoptr (GArray) frames =
      tb_node_new_children (tile.xml ? tb_node_get_child (tile, "animation") : tile, "frame", "animation");

  if (frames->len == 0)
    return;

  int id = get_id (tile, member, error);
  int start = tb_node_get_int (g_array_index (frames, TbNode, 0), "tileid", -1, 0, G_MAXINT - 1, error);
  g_hash_table_insert (set->starts, GINT_TO_POINTER (id), GINT_TO_POINTER (start + 1));
}

static void
read_tiles (TbTileSet *set, GError **error)
{
  g_autoptr (GArray) tiles = tb_node_new_children (set->node, "tile", "tiles");
  g_autoptr (GList) members = tb_node_list_members (tb_node_get_child (set->node, "tiles"));
  g_autoptr (GHashTable) images = g_hash_table_new (g_str_hash, g_str_equal);
  const GList *member = members;

  for (guint i = 0; i < tiles->len && !*error; i++, member = g_list_next (member))
    {
      read_animation (set, g_array_index (tiles, TbNode, i), member, error);
      if (!set->sheet)
        read_collected_tile (set, g_array_index (tiles, TbNode, i), member, images, error);
    }
}

static void
read_anchor (TbTileSet *set)
{
  g_autofree char *name = tb_node_dup_string (set->node, "objectalignment");

  set->has_anchor = !tb_node_is_usual (set->node, "objectalignment", "unspecified");
  if (!set->has_anchor)
    return;

  set->anchor[0] = 0.5 + 0.5 * (g_str_has_suffix (name, "right") - g_str_has_suffix (name, "left"));
  set->anchor[1] = 0.5 + 0.5 * (g_str_has_prefix (name, "bottom") - g_str_has_prefix (name, "top"));
}

TbTileSet *
tb_tile_set_new (TbNode node, const char *path, GError **error)
{
  g_autoptr (TbTileSet) set = g_new (TbTileSet, 1);
  g_autofree char *sheet = tb_tiled_dup_image_path (node, path, error);
  TbNode offset = tb_node_get_child (node, "tileoffset");

  *set = (TbTileSet){
    .path = g_strdup (path),
    .node = node,
    .images = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_tiled_image_free),
    .tiles = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .starts = g_hash_table_new (NULL, NULL),
    .offset = { tb_node_get_number (offset, "x", 0, -SIDE, SIDE, error),
                tb_node_get_number (offset, "y", 0, -SIDE, SIDE, error) },
    .fills_grid = !tb_node_is_usual (node, "tilerendersize", "tile"),
    .keeps_aspect = !tb_node_is_usual (node, "fillmode", "stretch"),
  };
  read_anchor (set);
  if (sheet)
    read_sheet (set, sheet, error);
  read_tiles (set, error);
  return *error ? NULL : g_steal_pointer (&set);
}

void
tb_tile_set_free (TbTileSet *set)
{
  g_clear_pointer (&set->tree, tb_tree_free);
  g_free (set->path);
  g_ptr_array_unref (set->images);
  g_hash_table_unref (set->tiles);
  g_hash_table_unref (set->starts);
  g_free (set->new_name);
  g_free (set);
}

guint
tb_tile_set_count_pages (const TbTileSet *set)
{
  guint count = 0;

  for (guint i = 0; i < set->images->len; i++)
    count += ((const TbTiledImage *) set->images->pdata[i])->page != NULL;
  return count;
}

static gboolean
find_tile (const TbTileSet *set, int id, TbTiledTile *tile)
{
  const TbTiledTile *collected = set->sheet ? NULL : g_hash_table_lookup (set->tiles, GINT_TO_POINTER (id));

  *tile = collected ? *collected : (TbTiledTile){ set->sheet, id };
  return tile->image != NULL;
}

gboolean
tb_tile_set_find (const TbTileSet *set, int id, TbTiledItem *item)
{
  int start = GPOINTER_TO_INT (g_hash_table_lookup (set->starts, GINT_TO_POINTER (id))) - 1;

  item->set = set;
  if (!find_tile (set, start < 0 ? id : start, &item->shown))
    return FALSE;
  if (!find_tile (set, id, &item->own))
    item->own = item->shown;
  return TRUE;
}
