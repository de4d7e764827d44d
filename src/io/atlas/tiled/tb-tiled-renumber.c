/* Tile ids for a sheet that has been packed into other rows and columns, wherever Tiled's files hold them. An
 * id past the end of its sheet stays past the end. */
#include "io/atlas/tiled/tb-tiled-private.h"

/* NULL unless the tile set has a new sheet. */
static const TbAtlas *
get_atlas (const TbTileSet *set, const TbRewrite *rewrite)
{
  return set && set->sheet && set->sheet->page ? &rewrite->atlases[set->sheet->page->index] : NULL;
}

int
tb_tiled_count_packed_tiles (const TbAtlas *atlas)
{
  TbGrid grid = tb_atlas_get_packed_grid (atlas);

  return atlas->packed_columns * tb_grid_count (&grid, 1, atlas->size[1]);
}

/* The empty cells that it gains. Without any, every id stays. */
static int
get_growth (const TbAtlas *atlas)
{
  return atlas ? tb_tiled_count_packed_tiles (atlas) - atlas->n_cells : 0;
}

static int
get_new_id (const TbAtlas *atlas, int id)
{
  return atlas && id < atlas->n_cells ? tb_atlas_get_packed_id (atlas, id) : id + get_growth (atlas);
}

/* -1 means no tile. */
static void
renumber_member (const TbAtlas *atlas, TbNode node, const char *name)
{
  g_autoptr (GError) error = NULL;
  int id = tb_node_get_int (node, name, -1, 0, TB_GID_TILE, &error);

  if (!error)
    tb_node_set_int (node, name, get_new_id (atlas, id));
}

/* XML keeps some lists in an element of their own, `wrapper`. */
static GArray *
new_list (TbNode parent, const char *wrapper, const char *element, const char *member)
{
  return tb_node_new_children (parent.xml && wrapper ? tb_node_get_child (parent, wrapper) : parent, element,
                               member);
}

/* Takes the nodes. */
static void
renumber_each (const TbAtlas *atlas, GArray *nodes, const char *name)
{
  for (guint i = 0; i < nodes->len; i++)
    renumber_member (atlas, g_array_index (nodes, TbNode, i), name);
  g_array_unref (nodes);
}

/* Before Tiled 1.2, JSON had ids as the names of members. */
static void
renumber_names (const TbAtlas *atlas, TbNode set, const char *name)
{
  TbNode old = tb_node_get_child (set, name);
  g_autoptr (GList) names = tb_node_list_members (old);

  if (!names)
    return;

  JsonObject *object = json_object_new ();
  for (const GList *link = names; link; link = link->next)
    {
      gint64 id = 0;
      g_autofree char *new_name = g_ascii_string_to_signed (link->data, 10, 0, TB_GID_TILE, &id, NULL)
                                      ? g_strdup_printf ("%d", get_new_id (atlas, (int) id))
                                      : g_strdup (link->data);

      json_object_set_member (object, new_name, json_object_dup_member (old.json, link->data));
    }
  json_object_set_object_member (set.json, name, object);
}

static void
renumber_tile (const TbAtlas *atlas, TbNode tile)
{
  g_autoptr (GArray) properties = new_list (tile, "properties", "property", "properties");

  renumber_member (atlas, tile, "id");
  renumber_each (atlas, new_list (tile, "animation", "frame", "animation"), "tileid");

  /* Tiled reads these as an animation too. */
  for (guint i = 0; i < properties->len; i++)
    {
      g_autofree char *name = tb_node_dup_string (g_array_index (properties, TbNode, i), "name");

      if (tile.xml && name && g_str_has_prefix (name, "animation-frame") && g_ascii_isdigit (name[15]))
        renumber_member (atlas, g_array_index (properties, TbNode, i), "value");
    }
}

static void
renumber_wang_set (const TbAtlas *atlas, TbNode set)
{
  renumber_member (atlas, set, "tile");
  renumber_each (atlas, new_list (set, NULL, "wangtile", "wangtiles"), "tileid");
  renumber_each (atlas, new_list (set, NULL, "wangcolor", "colors"), "tile");
  renumber_each (atlas, new_list (set, NULL, "wangedgecolor", "edgecolors"), "tile");
  renumber_each (atlas, new_list (set, NULL, "wangcornercolor", "cornercolors"), "tile");
}

void
tb_tile_set_renumber (const TbTileSet *set, const TbRewrite *rewrite)
{
  const TbAtlas *atlas = get_atlas (set, rewrite);

  if (get_growth (atlas) == 0)
    return;

  g_autoptr (GArray) tiles = new_list (set->node, NULL, "tile", "tiles");
  g_autoptr (GArray) wang_sets = new_list (set->node, "wangsets", "wangset", "wangsets");

  for (guint i = 0; i < tiles->len; i++)
    renumber_tile (atlas, g_array_index (tiles, TbNode, i));
  for (guint i = 0; i < wang_sets->len; i++)
    renumber_wang_set (atlas, g_array_index (wang_sets, TbNode, i));
  renumber_each (atlas, new_list (set->node, "terraintypes", "terrain", "terrains"), "tile");
  renumber_names (atlas, set->node, "tiles");
  renumber_names (atlas, set->node, "tileproperties");
  renumber_names (atlas, set->node, "tilepropertytypes");
}

typedef struct
{
  TbTiled *tiled;
  const TbTiledFile *file;
  const TbRewrite *rewrite;
  GError **error;
} Renumbering;

static guint32
get_new_global (const Renumbering *renumbering, guint32 global)
{
  guint32 id = global & TB_GID_TILE;
  const TbTileSetEntry *entry = id ? tb_tiled_file_find_entry (renumbering->file, id) : NULL;

  if (!entry)
    return global;

  gint64 moved =
      entry->new_first + get_new_id (get_atlas (entry->set, renumbering->rewrite), (int) (id - entry->first));
  if (moved > TB_GID_TILE)
    tb_atlas_file_fail (renumbering->error, _ ("The new sheets need more tile ids than Tiled has"));
  return (global & ~TB_GID_TILE) | (guint32) moved;
}

static void
renumber_chunk (TbTiledChunk *chunk, gpointer renumbering)
{
  gboolean has_changed = FALSE;

  for (int i = 0; i < chunk->count; i++)
    {
      guint32 moved = get_new_global (renumbering, chunk->ids[i]);

      has_changed |= moved != chunk->ids[i];
      chunk->ids[i] = moved;
    }
  if (has_changed)
    tb_tiled_chunk_write (chunk);
}

static void
renumber_node (TbNode node, gpointer data)
{
  const Renumbering *renumbering = data;

  if (*renumbering->error)
    return;

  if (tb_tiled_is_tile_layer (node))
    tb_tiled_foreach_chunk (renumbering->tiled, node, renumber_chunk, data, renumbering->error);
  else if (tb_node_has (node, "gid") && (node.json || tb_tiled_is_object (node)))
    tb_tiled_set_global (node, get_new_global (renumbering, tb_tiled_get_global (node, renumbering->error)));
}

gboolean
tb_tiled_file_renumber (const TbTiledFile *file, TbTiled *tiled, const TbRewrite *rewrite, GError **error)
{
  gint64 growth = 0;

  for (guint i = 0; i < file->entries->len; i++)
    {
      TbTileSetEntry *entry = &g_array_index (file->entries, TbTileSetEntry, i);

      entry->new_first = entry->first + growth;
      if (entry->new_first > TB_GID_TILE)
        return tb_atlas_file_fail (error, _ ("The new sheets need more tile ids than Tiled has"));
      if (growth > 0)
        tb_node_set_int (entry->node, "firstgid", (int) entry->new_first);
      growth += get_growth (get_atlas (entry->set, rewrite));
    }

  tiled->n_tiles = 0;
  if (growth > 0)
    tb_node_walk (file->tree->root, renumber_node, &(Renumbering){ tiled, file, rewrite, error });
  return !*error;
}
