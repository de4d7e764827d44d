/* Tiled's files, as XML or JSON: which kind one is, and how it is written again. */
#include "base/tb-path.h"
#include "io/atlas/tiled/tb-tiled-private.h"

static void
tiled_free (gpointer data)
{
  TbTiled *tiled = data;

  tb_tile_set_clear (&tiled->set);
  tb_tree_free (tiled->tree);
  g_array_unref (tiled->placements);
  g_free (tiled);
}

gboolean
tb_tiled_is_tile_set (TbNode node)
{
  return tb_node_is (node, "tileset")
         || (node.json && !tb_node_has (node, "layers") && tb_node_has (node, "tilewidth"));
}

typedef struct
{
  TbReferenceFunc *func;
  gpointer data;
} Visit;

/* Before Tiled 1.2, JSON had the properties' values in one object and their types in another. */
static void
visit_old_properties (TbNode values, TbNode types, const Visit *visit)
{
  g_autoptr (GList) names = tb_node_list_members (types);

  for (GList *name = names; name; name = name->next)
    {
      g_autofree char *type = tb_node_dup_string (types, name->data);

      if (g_strcmp0 (type, "file") == 0)
        visit->func (values, name->data, visit->data);
    }
}

static void
visit_old_tiles (TbNode set, const Visit *visit)
{
  TbNode tiles = tb_node_get_child (set, "tiles");
  TbNode types = tb_node_get_child (set, "tilepropertytypes");
  g_autoptr (GList) ids = tb_node_list_members (tiles);
  g_autoptr (GList) typed_ids = tb_node_list_members (types);

  for (GList *id = ids; id; id = id->next)
    if (!tb_node_has (tb_node_get_child (tiles, id->data), "id"))
      visit->func (tb_node_get_child (tiles, id->data), "image", visit->data);
  for (GList *id = typed_ids; id; id = id->next)
    visit_old_properties (tb_node_get_child (tb_node_get_child (set, "tileproperties"), id->data),
                          tb_node_get_child (types, id->data), visit);
}

static void
visit_node (TbNode node, gpointer data)
{
  const Visit *visit = data;
  g_autofree char *type = tb_node_dup_string (node, "type");

  if (node.xml ? tb_node_is (node, "image") || tb_node_is (node, "tileset") : tb_node_has (node, "firstgid"))
    visit->func (node, "source", visit->data);
  if (g_strcmp0 (type, "file") == 0)
    visit->func (node, "value", visit->data);
  if (tb_node_has (node, "id"))
    visit->func (node, "template", visit->data);
  if (tb_node_has (node, "id") || tb_node_has (node, "tilewidth") || g_strcmp0 (type, "imagelayer") == 0)
    visit->func (node, "image", visit->data);
  if (node.json)
    {
      visit_old_properties (tb_node_get_child (node, "properties"), tb_node_get_child (node, "propertytypes"),
                            visit);
      visit_old_tiles (node, visit);
    }
}

void
tb_tiled_foreach_reference (TbNode root, TbReferenceFunc *func, gpointer data)
{
  tb_node_walk (root, visit_node, &(Visit){ func, data });
}

typedef struct
{
  const char *from; /* the file's old path */
  const char *to;   /* its new folder */
} Move;

/* Whatever else the file refers to stays where it is. */
static void
move_reference (TbNode node, const char *name, gpointer data)
{
  const Move *move = data;
  g_autofree char *reference = tb_node_dup_string (node, name);

  /* One with a colon is a drive's, a URL or one of Tiled's own. */
  if (!reference || !*reference || g_path_is_absolute (reference) || strchr (reference, ':'))
    return;

  g_autofree char *target = tb_atlas_file_dup_target (move->from, reference);
  g_autofree char *unmoved = g_canonicalize_filename (reference, move->to);
  g_autofree char *moved = tb_path_dup_relative (move->to, target);
  if (!g_str_equal (unmoved, target) && g_utf8_validate (moved, -1, NULL))
    tb_node_set_string (node, name, moved + (g_str_has_prefix (moved, "./") ? 2 : 0));
}

static gboolean
rewrite_tiled (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const TbTiled *tiled = atlas_file->data;
  const TbTileSet *set = &tiled->set;

  tb_tiled_foreach_reference (tiled->tree->root, move_reference,
                              &(Move){ atlas_file->files->pdata[0], rewrite->folder });
  if (set->tree)
    tb_tiled_foreach_reference (set->node, move_reference, &(Move){ set->path, rewrite->folder });
  if (!tb_tile_set_rewrite (set, rewrite, error))
    return FALSE;

  if (set->tree)
    {
      const char *json_suffix =
          g_strcmp0 (tb_atlas_file_get_suffix (set->path), ".json") == 0 ? "-tiles.json" : ".tsj";
      g_autofree char *name = g_strconcat (rewrite->stem, set->tree->xml ? ".tsx" : json_suffix, NULL);

      tb_node_set_string (tiled->reference, "source", name);
      if (!tb_rewrite_add_tree (rewrite, name, set->tree, error))
        return FALSE;
    }
  return tb_rewrite_add_tree (rewrite, rewrite->name, tiled->tree, error);
}

static gboolean
is_map (TbNode root)
{
  return tb_node_is (root, "map") || (root.json && tb_node_has (root, "tilesets"));
}

static gboolean
read_tiled (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbTree *tree = g_steal_pointer (&content->tree);
  TbTiled *tiled = g_new (TbTiled, 1);

  *tiled = (TbTiled){ atlas_file, tree, .placements = g_array_new (FALSE, FALSE, sizeof (TbFace)) };
  atlas_file->data = tiled;
  if (is_map (tree->root))
    return tb_tiled_read_map (tiled, tree->root, error);

  tiled->set = (TbTileSet){ .path = atlas_file->files->pdata[0], .node = tree->root };
  g_string_append (atlas_file->note, _ ("Tiled tile set"));
  return tb_tile_set_read (&tiled->set, atlas_file, error);
}

static void
list_references (TbNode root, TbReferenceList *list)
{
  tb_tiled_foreach_reference (root, tb_reference_list_add_member, list);
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return content->tree && (is_map (content->tree->root) || tb_tiled_is_tile_set (content->tree->root));
}

const TbAtlasFileFormat tb_tiled_format = {
  .suffixes = { ".tsx", ".tmx", ".tsj", ".tmj", ".json" },
  .recognises = recognises,
  .read = read_tiled,
  .rewrite = rewrite_tiled,
  .free_data = tiled_free,
  .list_references = list_references,
};
