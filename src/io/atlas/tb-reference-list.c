/* The list to which a format adds the files that it refers to. */
#include "base/tb-path-search.h"
#include "io/atlas/tb-atlas-file-private.h"

void
tb_reference_list_add_path (TbReferenceList *list, const char *path)
{
  if (g_hash_table_contains (list->seen, path))
    return;

  char *copy = g_strdup (path);
  g_ptr_array_add (list->paths, copy);
  g_hash_table_add (list->seen, copy);
}

void
tb_reference_list_add (TbReferenceList *list, const char *reference)
{
  if (!reference || !*reference)
    return;

  g_autofree char *path = tb_atlas_file_dup_target (list->from, reference);
  g_autoptr (GPtrArray) found = tb_path_search_list (path);

  if (found->len == 0)
    tb_reference_list_add_path (list, path);
  for (guint i = 0; i < found->len; i++)
    tb_reference_list_add_path (list, found->pdata[i]);
}

void
tb_reference_list_add_member (TbNode node, const char *name, gpointer list)
{
  g_autofree char *reference = tb_node_dup_string (node, name);

  tb_reference_list_add (list, reference);
}
