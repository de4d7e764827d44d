/* Where an LDtk file names other files. */
#include "io/atlas/ldtk/tb-ldtk-private.h"

typedef struct
{
  TbLdtkValueFunc *func;
  gpointer data;
} Visit;

/* The parser limits the depth. */
/* NOLINTBEGIN(misc-no-recursion) */
static void
visit_values (JsonNode *json, GType type, const Visit *visit)
{
  if (json && JSON_NODE_HOLDS_VALUE (json) && json_node_get_value_type (json) == type)
    visit->func (json, visit->data);
  else if (json && JSON_NODE_HOLDS_ARRAY (json))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (json)); i++)
      visit_values (json_array_get_element (json_node_get_array (json), i), type, visit);
}
/* NOLINTEND(misc-no-recursion) */

void
tb_ldtk_foreach_value (TbNode node, const char *name, GType type, TbLdtkValueFunc *func, gpointer data)
{
  visit_values (node.json ? json_object_get_member (node.json, name) : NULL, type, &(Visit){ func, data });
}

void
tb_ldtk_foreach_editor_value (TbNode field, TbLdtkValueFunc *func, gpointer data)
{
  g_autoptr (GArray) values = tb_node_new_children (field, NULL, "realEditorValues");

  for (guint i = 0; i < values->len; i++)
    tb_ldtk_foreach_value (g_array_index (values, TbNode, i), "params", G_TYPE_STRING, func, data);
  tb_ldtk_foreach_value (tb_node_get_child (field, "defaultOverride"), "params", G_TYPE_STRING, func, data);
}

static gboolean
is_path_field (TbNode node)
{
  g_autofree char *type = tb_node_dup_string (node, "__type");

  return g_strcmp0 (type, "FilePath") == 0 || g_strcmp0 (type, "Array<FilePath>") == 0;
}

static void
visit_node (TbNode node, gpointer data)
{
  static const char *const names[] = { "relPath", "__tilesetRelPath", "bgRelPath", "externalRelPath" };
  const Visit *visit = data;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    tb_ldtk_foreach_value (node, names[i], G_TYPE_STRING, visit->func, visit->data);
  if (is_path_field (node))
    {
      tb_ldtk_foreach_value (node, "__value", G_TYPE_STRING, visit->func, visit->data);
      tb_ldtk_foreach_editor_value (node, visit->func, visit->data);
    }
}

/* The table of contents repeats some entities' fields, with no types. */
static void
visit_contents (TbNode entry, TbNode definition, const Visit *visit)
{
  g_autoptr (GArray) instances = tb_node_new_children (entry, NULL, "instancesData");
  g_autoptr (GArray) fields = tb_node_new_children (definition, NULL, "fieldDefs");

  for (guint i = 0; i < fields->len; i++)
    {
      TbNode field = g_array_index (fields, TbNode, i);
      g_autofree char *name = is_path_field (field) ? tb_node_dup_string (field, "identifier") : NULL;

      for (guint n = 0; name && n < instances->len; n++)
        tb_ldtk_foreach_value (tb_node_get_child (g_array_index (instances, TbNode, n), "fields"), name,
                               G_TYPE_STRING, visit->func, visit->data);
    }
}

void
tb_ldtk_foreach_path (TbNode root, TbLdtkValueFunc *func, gpointer data)
{
  g_autoptr (GArray) entries = tb_node_new_children (root, NULL, "toc");
  g_autoptr (GArray) entities = tb_node_new_children (tb_node_get_child (root, "defs"), NULL, "entities");
  g_autoptr (GHashTable) named = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Visit visit = { func, data };

  tb_node_walk (root, visit_node, &visit);
  for (guint i = 0; i < entries->len; i++)
    {
      char *name = tb_node_dup_string (g_array_index (entries, TbNode, i), "identifier");

      if (name)
        g_hash_table_insert (named, name, g_array_index (entries, TbNode, i).json);
    }
  for (guint i = 0; i < entities->len; i++)
    {
      g_autofree char *name = tb_node_dup_string (g_array_index (entities, TbNode, i), "identifier");

      if (name)
        visit_contents ((TbNode){ .json = g_hash_table_lookup (named, name) },
                        g_array_index (entities, TbNode, i), &visit);
    }
}
