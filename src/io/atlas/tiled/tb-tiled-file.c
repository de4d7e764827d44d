/* A Tiled map or template, and the tile sets and templates that it refers to. Each is read once, when it is
 * first needed, so one that is missing does no harm unless it is drawn. */
#include "io/atlas/tiled/tb-tiled-private.h"
#include "io/tb-foreign-file.h"

static void
add_entry (TbTiledFile *file, TbNode node)
{
  g_autoptr (GError) ignored = NULL;
  TbTileSetEntry entry = { node, tb_node_get_int (node, "firstgid", 0, 0, TB_GID_TILE, &ignored) };

  if (tb_node_exists (node))
    g_array_append_val (file->entries, entry);
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  return (int) ((const TbTileSetEntry *) first)->first - (int) ((const TbTileSetEntry *) second)->first;
}

TbTiledFile *
tb_tiled_file_new (TbTree *tree, const char *path)
{
  TbTiledFile *file = g_new (TbTiledFile, 1);
  g_autoptr (GArray) nodes = tb_node_new_children (tree->root, "tileset", "tilesets");

  *file = (TbTiledFile){ tree, g_strdup (path), g_array_new (FALSE, FALSE, sizeof (TbTileSetEntry)) };
  for (guint i = 0; i < nodes->len; i++)
    add_entry (file, g_array_index (nodes, TbNode, i));

  /* A template in JSON. */
  if (nodes->len == 0)
    add_entry (file, tb_node_get_child (tree->root, "tileset"));
  g_array_sort (file->entries, compare_entries);
  return file;
}

void
tb_tiled_file_free (TbTiledFile *file)
{
  if (!file)
    return;

  tb_tree_free (file->tree);
  g_free (file->path);
  g_array_unref (file->entries);
  g_free (file->new_name);
  g_free (file);
}

TbTileSetEntry *
tb_tiled_file_find_entry (const TbTiledFile *file, guint32 id)
{
  guint low = 0;
  guint high = file->entries->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (file->entries, TbTileSetEntry, middle).first <= id)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? &g_array_index (file->entries, TbTileSetEntry, low - 1) : NULL;
}

static TbTree *
read_tree (TbTiled *tiled, const char *path, GError **error)
{
  if (tiled->atlas_file->files->len > TB_TILED_MAX_FILES)
    {
      tb_atlas_file_fail (error, _ ("It refers to more than %d tile sets and templates, which is the limit"),
                          TB_TILED_MAX_FILES);
      return NULL;
    }

  g_autoptr (GBytes) text = tb_atlas_file_read_file (tiled->atlas_file, path, error);
  TbTree *tree = text ? tb_tree_new (text, error) : NULL;

  if (text && !tree)
    tb_foreign_file_identify (path, error);
  return tree;
}

static TbTileSet *
open_tile_set (TbTiled *tiled, const char *path, GError **error)
{
  TbTileSet *set = g_hash_table_lookup (tiled->set_paths, path);
  g_autoptr (TbTree) tree = set ? NULL : read_tree (tiled, path, error);

  if (!tree)
    return set;
  if (!tb_tiled_is_tile_set (tree->root))
    tb_atlas_file_fail (error, _ ("It is not a tile set"));
  else if ((set = tb_tile_set_new (tree->root, path, error)))
    {
      set->tree = g_steal_pointer (&tree);
      g_ptr_array_add (tiled->sets, set);
      g_hash_table_insert (tiled->set_paths, set->path, set);
    }
  return set;
}

TbTileSet *
tb_tiled_open_entry (TbTiled *tiled, const TbTiledFile *file, TbTileSetEntry *entry, GError **error)
{
  if (entry->set)
    return entry->set;

  g_autofree char *source = tb_node_dup_string (entry->node, "source");
  if (!source || !*source)
    {
      if ((entry->set = tb_tile_set_new (entry->node, file->path, error)))
        g_ptr_array_add (tiled->sets, entry->set);
      return entry->set;
    }

  g_autofree char *path = tb_atlas_file_find_target (tiled->atlas_file, file->path, source, error);
  entry->set = path ? open_tile_set (tiled, path, error) : NULL;
  g_prefix_error (error, _ ("In “%s”: "), source);
  return entry->set;
}

void
tb_tiled_note_template (TbTiled *tiled, const char *path, const GError *cause)
{
  g_autofree char *name = g_filename_display_basename (path);

  tb_tiled_note (tiled, _ ("Objects from the template “%s” are left out. %s."), name, cause->message);
}

static TbTiledFile *
read_template (TbTiled *tiled, const char *reference, GError **error)
{
  g_autofree char *path = tb_atlas_file_find_target (tiled->atlas_file, tiled->file->path, reference, error);
  g_autoptr (TbTree) tree = path ? read_tree (tiled, path, error) : NULL;

  if (tree && tb_node_exists (tb_node_get_child (tree->root, "object")))
    return tb_tiled_file_new (g_steal_pointer (&tree), path);

  tb_atlas_file_fail (error, _ ("It is not a template"));
  return NULL;
}

TbTiledFile *
tb_tiled_open_template (TbTiled *tiled, TbNode object)
{
  g_autofree char *reference = tb_tiled_is_object (object) ? tb_node_dup_string (object, "template") : NULL;
  g_autoptr (GError) cause = NULL;
  gpointer template = NULL;

  if (!reference || !*reference
      || g_hash_table_lookup_extended (tiled->templates, reference, NULL, &template))
    return template;

  if (!(template = read_template (tiled, reference, &cause)))
    tb_tiled_note_template (tiled, reference, cause);
  g_hash_table_insert (tiled->templates, g_steal_pointer (&reference), template);
  return template;
}

gboolean
tb_tiled_is_object (TbNode node)
{
  return node.xml ? tb_node_is (node, "object") : tb_node_has (node, "id") || tb_node_has (node, "x");
}
