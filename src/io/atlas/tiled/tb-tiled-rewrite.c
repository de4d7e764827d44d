/* Tiled's files written again for repacked sheets: the map, each tile set that it draws from, and each
 * template that shows a tile of those. Whatever else they refer to stays where it is. */
#include "io/atlas/tiled/tb-tiled-private.h"
#include "io/tb-name-set.h"

typedef struct
{
  TbTiled *tiled;
  const TbRewrite *rewrite;
  TbNameSet *names;
  GArray *instances; /* Instance */
} Writer;

/* An object that has a template. */
typedef struct
{
  TbNode object;
  TbTiledFile *template;
} Instance;

typedef struct
{
  const char *from; /* the file's old path */
  const TbRewrite *rewrite;
} Move;

static void
move_reference (TbNode node, const char *name, gpointer data)
{
  const Move *move = data;
  g_autofree char *reference = tb_node_dup_string (node, name);
  g_autofree char *moved = tb_rewrite_dup_moved (move->rewrite, move->from, reference);

  if (moved)
    tb_node_set_string (node, name, moved);
}

static void
move_references (const Writer *writer, const TbTree *tree, const char *path)
{
  tb_tiled_foreach_reference (tree->root, move_reference, &(Move){ path, writer->rewrite });
}

/* Only a sheet that is repacked in the declared columns keeps the meaning of every id. */
static gboolean
check_columns (const TbAtlas *atlas, GError **error)
{
  if (atlas->stale_columns == 0 || (atlas->is_repacked && atlas->count[0] == atlas->stale_columns))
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

static gboolean
rewrite_grid (const TbTileSet *set, const TbAtlas *atlas, GError **error)
{
  if (!check_columns (atlas, error))
    {
      g_autofree char *name = g_filename_display_basename (set->sheet->path);

      g_prefix_error (error, _ ("In “%s”: "), name);
      return FALSE;
    }

  tb_node_set_int (set->node, "tilewidth", atlas->grid.cell[0]);
  tb_node_set_int (set->node, "tileheight", atlas->grid.cell[1]);
  tb_node_set_int (set->node, "spacing", tb_atlas_get_packed_grid (atlas).spacing);
  tb_node_set_int (set->node, "margin", tb_atlas_get_packed_grid (atlas).margin);
  if (tb_node_has (set->node, "tilecount"))
    tb_node_set_int (set->node, "tilecount", tb_tiled_count_packed_tiles (atlas));
  if (tb_node_has (set->node, "columns"))
    tb_node_set_int (set->node, "columns", atlas->packed_columns);
  return TRUE;
}

static char *
dup_set_name (const Writer *writer, const TbTileSet *set)
{
  const char *dot = strrchr (set->path, '.');
  const char *json_suffix = dot && g_ascii_strcasecmp (dot, ".json") == 0 ? "-tiles.json" : ".tsj";

  if (writer->tiled->has_one_set)
    return g_strconcat (writer->rewrite->stem, set->tree->xml ? ".tsx" : json_suffix, NULL);
  return tb_name_set_claim (writer->names, set->path, NULL);
}

/* The references of the file that holds an embedded one have been moved. */
static gboolean
rewrite_set (const Writer *writer, TbTileSet *set, GError **error)
{
  const TbRewrite *rewrite = writer->rewrite;

  if (set->tree)
    move_references (writer, set->tree, set->path);
  for (guint i = 0; i < set->images->len; i++)
    tb_tiled_image_rewrite (set->images->pdata[i], rewrite);
  if (set->sheet && !rewrite_grid (set, &rewrite->atlases[set->sheet->page->index], error))
    return FALSE;
  tb_tile_set_renumber (set, rewrite);
  if (!set->tree)
    return TRUE;

  set->new_name = dup_set_name (writer, set);
  return tb_rewrite_add_tree (rewrite, set->new_name, set->tree, error);
}

static gboolean
is_exported (const TbTileSetEntry *entry)
{
  return entry->set && tb_tile_set_count_pages (entry->set) > 0;
}

/* A tile set that is drawn through one entry may be listed by others. Returns whether the file lists any. */
static gboolean
open_entries (TbTiled *tiled, const TbTiledFile *file)
{
  gboolean has_exported = FALSE;

  for (guint i = 0; i < file->entries->len; i++)
    {
      TbTileSetEntry *entry = &g_array_index (file->entries, TbTileSetEntry, i);
      g_autoptr (GError) ignored = NULL;

      tb_tiled_open_entry (tiled, file, entry, &ignored);
      has_exported |= is_exported (entry);
    }
  return has_exported;
}

static void
add_instance (TbNode node, gpointer data)
{
  const Writer *writer = data;
  Instance instance = { node, tb_tiled_open_template (writer->tiled, node) };

  if (!instance.template || !open_entries (writer->tiled, instance.template))
    return;

  g_array_append_val (writer->instances, instance);
  if (!instance.template->new_name)
    {
      instance.template->new_name = tb_name_set_claim (writer->names, instance.template->path, NULL);
      move_references (writer, instance.template->tree, instance.template->path);
    }
}

static gboolean
write_file (const Writer *writer, const TbTiledFile *file, const char *name, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (!tb_tiled_file_renumber (file, writer->tiled, writer->rewrite, &cause))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  for (guint i = 0; i < file->entries->len; i++)
    {
      const TbTileSetEntry *entry = &g_array_index (file->entries, TbTileSetEntry, i);

      if (entry->set && entry->set->new_name)
        tb_node_set_string (entry->node, "source", entry->set->new_name);
    }
  return tb_rewrite_add_tree (writer->rewrite, name, file->tree, error);
}

static gboolean
write_templates (const Writer *writer, GError **error)
{
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < writer->instances->len; i++)
    {
      const Instance *instance = &g_array_index (writer->instances, Instance, i);

      tb_node_set_string (instance->object, "template", instance->template->new_name);
      if (g_hash_table_add (written, instance->template)
          && !write_file (writer, instance->template, instance->template->new_name, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_repacked (const TbTileSet *set, const TbRewrite *rewrite)
{
  for (guint i = 0; i < set->images->len; i++)
    {
      const TbPage *page = ((const TbTiledImage *) set->images->pdata[i])->page;

      if (page && rewrite->atlases[page->index].is_repacked)
        return TRUE;
    }
  return FALSE;
}

/* Only the sets that are in the file itself. It is not written if none of them changes. */
static gboolean
rewrite_in_place (const Writer *writer, GError **error)
{
  const TbTiled *tiled = writer->tiled;
  gboolean has_changed = FALSE;

  for (guint i = 0; i < tiled->sets->len; i++)
    {
      TbTileSet *set = tiled->sets->pdata[i];

      if (set->tree || !is_repacked (set, writer->rewrite))
        continue;
      if (!rewrite_set (writer, set, error))
        return FALSE;
      has_changed = TRUE;
    }
  return !has_changed
         || tb_rewrite_add_tree (writer->rewrite, writer->rewrite->name, tiled->file->tree, error);
}

gboolean
tb_tiled_rewrite (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  TbTiled *tiled = atlas_file->data;
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (Instance));
  g_autoptr (TbNameSet) names = tb_name_set_new (rewrite->folder, rewrite->kept);
  Writer writer = { tiled, rewrite, names, instances };

  if (rewrite->keeps_places)
    return rewrite_in_place (&writer, error);

  tb_name_set_add (names, rewrite->name);
  open_entries (tiled, tiled->file);
  tb_node_walk (tiled->file->tree->root, add_instance, &writer);
  move_references (&writer, tiled->file->tree, tiled->file->path);
  for (guint i = 0; i < tiled->layer_images->len; i++)
    tb_tiled_image_rewrite (tiled->layer_images->pdata[i], rewrite);
  for (guint i = 0; i < tiled->sets->len; i++)
    if (tb_tile_set_count_pages (tiled->sets->pdata[i]) > 0
        && !rewrite_set (&writer, tiled->sets->pdata[i], error))
      return FALSE;
  return write_templates (&writer, error) && write_file (&writer, tiled->file, rewrite->name, error);
}
