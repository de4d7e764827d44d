/* A Tiled tile set: a grid on one image, or tiles that are each a part of one and the same image. */
#include "io/atlas/tiled/tb-tiled-private.h"

#define SIDE TB_IMAGE_MAX_SIDE

/* XML has an element for the image; JSON has members of its owner, with other names. */
typedef struct
{
  TbNode node;
  const char *source, *width, *height, *key;
} Picture;

static Picture
get_picture (TbNode owner)
{
  if (owner.xml)
    return (Picture){ tb_node_get_child (owner, "image"), "source", "width", "height", "trans" };
  return (Picture){ owner, "image", "imagewidth", "imageheight", "transparentcolor" };
}

gboolean
tb_tiled_get_color (TbNode node, const char *name, TbRgba *color, GError **error)
{
  g_autofree char *text = tb_node_dup_string (node, name);
  guint64 argb = 0;

  if (!text || !*text)
    return FALSE;

  const char *digits = text + (*text == '#');
  if ((strlen (digits) != 6 && strlen (digits) != 8)
      || !g_ascii_string_to_unsigned (digits, 16, 0, G_MAXUINT32, &argb, NULL))
    return tb_atlas_file_fail (error, _ ("“%s” is “%s”, and not a colour"), name, text);

  *color =
      TB_RGBA (argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, strlen (digits) == 8 ? argb >> 24 : 255);
  return TRUE;
}

static gboolean
use_picture (TbTileSet *set, Picture picture, TbAtlasFile *atlas_file, GError **error)
{
  g_autofree char *source = tb_node_dup_string (picture.node, picture.source);

  if (!source || !*source)
    return tb_atlas_file_fail (error, _ ("The tile set names no image file"));

  g_autofree char *path = tb_atlas_file_dup_target (set->path, source);
  if (set->page)
    return g_str_equal (path, set->page->image)
           || tb_atlas_file_fail (
               error, _ ("The tile set is a collection of separate images, so it has no sheet to show"));

  set->page = tb_atlas_file_add_page (atlas_file, g_steal_pointer (&path));
  set->page->has_key = tb_tiled_get_color (picture.node, picture.key, &set->page->key, error);
  return !*error;
}

static gboolean
read_grid (TbTileSet *set, TbAtlasFile *atlas_file, GError **error)
{
  Picture picture = get_picture (set->node);

  if (!use_picture (set, picture, atlas_file, error))
    return FALSE;

  set->page->size[0] = tb_node_get_hint (picture.node, picture.width);
  set->page->size[1] = tb_node_get_hint (picture.node, picture.height);
  set->page->columns = tb_node_get_hint (set->node, "columns");

  TbGrid *grid = &set->page->regions->grid;
  grid->cell[0] = tb_node_get_int (set->node, "tilewidth", 0, 1, SIDE, error);
  grid->cell[1] = tb_node_get_int (set->node, "tileheight", 0, 1, SIDE, error);
  grid->margin = tb_node_get_int (set->node, "margin", 0, 0, SIDE, error);
  grid->spacing = tb_node_get_int (set->node, "spacing", 0, 0, SIDE, error);
  g_string_append_printf (set->page->settings, " cell=%dx%d margin=%d spacing=%d", grid->cell[0],
                          grid->cell[1], grid->margin, grid->spacing);
  return !*error;
}

static gboolean
has_picture (TbNode owner)
{
  Picture picture = get_picture (owner);

  return tb_node_has (picture.node, picture.source);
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

static gboolean
read_part (TbTileSet *set, TbNode tile, int id, TbAtlasFile *atlas_file, GError **error)
{
  Picture picture = get_picture (tile);
  g_autofree char *name = g_strdup_printf (_ ("tile %d"), id);
  TbSprite sprite = { name };

  if (*error || !use_picture (set, picture, atlas_file, error))
    return FALSE;

  sprite.frame.x = tb_node_get_int (tile, "x", 0, 0, SIDE, error);
  sprite.frame.y = tb_node_get_int (tile, "y", 0, 0, SIDE, error);
  sprite.frame.width = tb_node_get_int (
      tile, "width", tb_node_get_int (picture.node, picture.width, 0, 0, SIDE, error), 1, SIDE, error);
  sprite.frame.height = tb_node_get_int (
      tile, "height", tb_node_get_int (picture.node, picture.height, 0, 0, SIDE, error), 1, SIDE, error);
  g_hash_table_insert (set->frames, GINT_TO_POINTER (id),
                       GINT_TO_POINTER (set->page->regions->frames->len + 1));
  return !*error && tb_atlas_file_add_sprite (atlas_file, set->page, &sprite, error);
}

static gboolean
read_parts (TbTileSet *set, GArray *tiles, const GList *member, TbAtlasFile *atlas_file, GError **error)
{

  set->frames = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < tiles->len; i++, member = g_list_next (member))
    {
      TbNode tile = g_array_index (tiles, TbNode, i);

      if (has_picture (tile) && !read_part (set, tile, get_id (tile, member, error), atlas_file, error))
        return FALSE;
    }
  if (!set->page)
    return tb_atlas_file_fail (error, _ ("The tile set names no image file"));

  return TRUE;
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
read_anchor (TbTileSet *set)
{
  g_autofree char *alignment = tb_node_dup_string (set->node, "objectalignment");
  const char *name =
      tb_node_is_usual (set->node, "objectalignment", "unspecified") ? "bottomleft" : alignment;

  set->anchor[0] = 0.5 + 0.5 * (g_str_has_suffix (name, "right") - g_str_has_suffix (name, "left"));
  set->anchor[1] = 0.5 + 0.5 * (g_str_has_prefix (name, "bottom") - g_str_has_prefix (name, "top"));
}

gboolean
tb_tile_set_read (TbTileSet *set, TbAtlasFile *atlas_file, GError **error)
{
  g_autoptr (GArray) tiles = tb_node_new_children (set->node, "tile", "tiles");
  TbNode offset = tb_node_get_child (set->node, "tileoffset");
  g_autoptr (GList) members = tb_node_list_members (tb_node_get_child (set->node, "tiles"));
  const GList *member = members;

  set->starts = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < tiles->len; i++, member = g_list_next (member))
    read_animation (set, g_array_index (tiles, TbNode, i), member, error);
  read_anchor (set);
  set->offset[0] = tb_node_get_number (offset, "x", 0, -SIDE, SIDE, error);
  set->offset[1] = tb_node_get_number (offset, "y", 0, -SIDE, SIDE, error);
  set->fills_grid = !tb_node_is_usual (set->node, "tilerendersize", "tile");
  return !*error
         && (has_picture (set->node) ? read_grid (set, atlas_file, error)
                                     : read_parts (set, tiles, members, atlas_file, error));
}

void
tb_tile_set_clear (TbTileSet *set)
{
  g_clear_pointer (&set->tree, tb_tree_free);
  g_clear_pointer (&set->frames, g_hash_table_unref);
  g_clear_pointer (&set->starts, g_hash_table_unref);
}

gboolean
tb_tile_set_find (const TbTileSet *set, int id, TbFace *placement, GError **error)
{
  const TbRegions *sheet = set->page->regions;
  int start = GPOINTER_TO_INT (g_hash_table_lookup (set->starts, GINT_TO_POINTER (id))) - 1;
  TbRectangle size = { 0, 0, sheet->grid.cell[0], sheet->grid.cell[1] };

  placement->region = start < 0 ? id : start;
  if (set->frames)
    {
      placement->region =
          GPOINTER_TO_INT (g_hash_table_lookup (set->frames, GINT_TO_POINTER (placement->region))) - 1;
      if (placement->region < 0)
        return tb_atlas_file_fail (error, _ ("It uses tile %d, which its tile set lacks"), id);
      size = g_array_index (sheet->frames, TbRectangle, placement->region);
    }
  placement->width = size.width;
  placement->height = size.height;
  return TRUE;
}

static void
rewrite_picture (TbNode owner, const TbRewrite *rewrite)
{
  Picture picture = get_picture (owner);

  tb_node_set_string (picture.node, picture.source, rewrite->images[0]);
  tb_node_set_int (picture.node, picture.width, rewrite->atlases->size[0]);
  tb_node_set_int (picture.node, picture.height, rewrite->atlases->size[1]);
}

static void
rewrite_parts (const TbTileSet *set, const TbRewrite *rewrite)
{
  g_autoptr (GArray) tiles = tb_node_new_children (set->node, "tile", "tiles");
  int frame = 0;

  for (guint i = 0; i < tiles->len; i++)
    {
      TbNode tile = g_array_index (tiles, TbNode, i);

      if (!has_picture (tile))
        continue;

      TbRectangle at = tb_atlas_get_packed_cell (rewrite->atlases, frame++);
      rewrite_picture (tile, rewrite);
      tb_node_set_int (tile, "x", at.x);
      tb_node_set_int (tile, "y", at.y);
      tb_node_set_int (tile, "width", at.width);
      tb_node_set_int (tile, "height", at.height);
    }
}

/* Only a sheet that is repacked in the declared columns keeps the meaning of every id. */
static gboolean
check_columns (const TbAtlas *atlas, GError **error)
{
  if (atlas->stale_columns == 0 || (atlas->gutter > 0 && atlas->count[0] == atlas->stale_columns))
    return TRUE;
  return tb_atlas_file_fail (
      error,
      atlas->stale_columns > atlas->count[0]
          ? _ ("The tile set declares %d columns and its image has fewer, so tile ids are in doubt; restore "
               "the "
               "image, or let Tiled adjust the tiles and save them")
          : _ ("The tile set declares %d columns and its image has more, so tile ids are in doubt; keep only "
               "those columns with cell=auto and a gutter, or let Tiled adjust the tiles and save them"),
      atlas->stale_columns);
}

gboolean
tb_tile_set_rewrite (const TbTileSet *set, const TbRewrite *rewrite, GError **error)
{
  const TbAtlas *atlas = rewrite->atlases;

  if (set->frames)
    {
      rewrite_parts (set, rewrite);
      return TRUE;
    }
  if (!check_columns (atlas, error))
    return FALSE;

  rewrite_picture (set->node, rewrite);
  tb_node_set_int (set->node, "tilewidth", atlas->grid.cell[0]);
  tb_node_set_int (set->node, "tileheight", atlas->grid.cell[1]);
  tb_node_set_int (set->node, "spacing", tb_atlas_get_packed_grid (atlas).spacing);
  tb_node_set_int (set->node, "margin", tb_atlas_get_packed_grid (atlas).margin);
  if (tb_node_has (set->node, "tilecount"))
    tb_node_set_int (set->node, "tilecount", atlas->n_cells);
  if (tb_node_has (set->node, "columns"))
    tb_node_set_int (set->node, "columns", atlas->count[0]);
  return TRUE;
}
