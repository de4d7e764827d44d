/* Finds what a project defines, and loads its separate levels. */
#include "io/atlas/ldtk/tb-ldtk-private.h"

gboolean
tb_ldtk_is_level (TbNode root)
{
  return root.json && tb_node_has (root, "layerInstances") && tb_node_has (root, "uid");
}

int
tb_ldtk_get_uid (TbNode node, const char *name)
{
  g_autoptr (GError) unusable = NULL;
  int uid = tb_node_get_int (node, name, -1, -1, TB_LDTK_MAX, &unusable);

  return unusable ? -1 : uid;
}

TbNode
tb_ldtk_find_definition (const TbLdtk *ldtk, TbNode node, const char *name)
{
  return (TbNode){ .json = g_hash_table_lookup (ldtk->uids, GINT_TO_POINTER (tb_ldtk_get_uid (node, name))) };
}

TbLdtkSet *
tb_ldtk_find_set (const TbLdtk *ldtk, TbNode node, const char *name)
{
  return g_hash_table_lookup (ldtk->set_uids, GINT_TO_POINTER (tb_ldtk_get_uid (node, name)));
}

/* Before LDtk 0.6 only the definition names it, and before 1.2 an auto layer's has a member of its own. */
TbLdtkSet *
tb_ldtk_find_layer_set (const TbLdtk *ldtk, TbNode layer)
{
  TbNode definition =
      tb_node_has (layer, "layerDefUid") ? tb_ldtk_find_definition (ldtk, layer, "layerDefUid") : layer;
  TbLdtkSet *set = tb_ldtk_find_set (ldtk, layer, "__tilesetDefUid");

  if (!set)
    set = tb_ldtk_find_set (ldtk, definition, "tilesetDefUid");
  return set ? set : tb_ldtk_find_set (ldtk, definition, "autoTilesetDefUid");
}

TbTree *
tb_ldtk_load_level (TbLdtk *ldtk, TbNode level, GError **error)
{
  TbAtlasFile *atlas_file = ldtk->atlas_file;
  g_autofree char *reference = tb_node_dup_string (level, "externalRelPath");
  g_autoptr (GArray) layers = tb_node_new_children (level, NULL, "layerInstances");

  if (!reference || layers->len > 0)
    return NULL;

  g_autofree char *path =
      tb_atlas_file_find_target (atlas_file, atlas_file->files->pdata[0], reference, error);
  g_autoptr (GBytes) text = path ? tb_atlas_file_read_file (atlas_file, path, error) : NULL;
  g_autoptr (TbTree) tree = text ? tb_tree_new (text, error) : NULL;

  if (tree && tb_ldtk_is_level (tree->root))
    return g_steal_pointer (&tree);

  tb_atlas_file_fail (error, _ ("It is not an LDtk level"));
  g_prefix_error (error, _ ("In the level file “%s”: "), reference);
  return NULL;
}
