/* Every file that an atlas file refers to, whether or not it is drawn, and those that they refer to. One that
 * is missing or cannot be read is listed all the same. */
#include "io/atlas/tb-atlas-file-private.h"

/* Tiled's templates end in .tx or .tj. */
static gboolean
may_refer (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return tb_atlas_file_get_suffix (path) || g_str_has_suffix (lower, ".tx")
         || g_str_has_suffix (lower, ".tj");
}

static void
add_references_of (TbReferenceList *list, const char *path)
{
  g_autoptr (GBytes) text = may_refer (path) ? tb_atlas_file_read_text (path, NULL) : NULL;
  g_autoptr (TbTree) tree = text ? tb_tree_new (text, NULL) : NULL;

  if (!tree)
    return;

  list->from = path;
  for (const TbAtlasFileFormat *const *format = tb_atlas_file_formats; *format; format++)
    if ((*format)->list_references)
      (*format)->list_references (tree->root, list);
}

GStrv
tb_atlas_file_dup_references (const TbAtlasFile *atlas_file)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *own = g_path_get_basename (atlas_file->files->pdata[0]);
  TbReferenceList list = { g_ptr_array_new (), seen };
  g_autofree char *self = tb_atlas_file_dup_target (atlas_file->files->pdata[0], own);

  g_hash_table_add (seen, self);
  tb_reference_list_add_path (&list, ((const TbPage *) atlas_file->pages->pdata[0])->image);
  add_references_of (&list, atlas_file->files->pdata[0]);
  for (guint i = 1; i < atlas_file->pages->len; i++)
    tb_reference_list_add_path (&list, ((const TbPage *) atlas_file->pages->pdata[i])->image);
  for (guint i = 1; i < atlas_file->files->len; i++)
    tb_reference_list_add_path (&list, atlas_file->files->pdata[i]);
  for (guint i = 0; i < list.paths->len; i++)
    add_references_of (&list, list.paths->pdata[i]);
  g_ptr_array_add (list.paths, NULL);
  return (GStrv) g_ptr_array_free (list.paths, FALSE);
}
