/* Every file that an atlas file refers to, whether or not it is drawn, and those that they refer to. One that
 * is missing or cannot be read is listed all the same. */
#include "base/tb-path-search.h"
#include "io/atlas/tb-atlas-file-private.h"
#include "io/atlas/tiled/tb-tiled-private.h"

typedef struct
{
  GPtrArray *paths;
  GHashTable *seen; /* borrows from `paths` */
  const char *from; /* the file that is being read */
} Listing;

static void
add_path (Listing *listing, const char *path)
{
  if (g_hash_table_contains (listing->seen, path))
    return;

  char *copy = g_strdup (path);
  g_ptr_array_add (listing->paths, copy);
  g_hash_table_add (listing->seen, copy);
}

static void
add_reference (Listing *listing, const char *reference)
{
  if (!reference || !*reference)
    return;

  g_autofree char *path = tb_atlas_file_dup_target (listing->from, reference);
  g_autoptr (GPtrArray) found = tb_path_search_list (path);

  if (found->len == 0)
    add_path (listing, path);
  for (guint i = 0; i < found->len; i++)
    add_path (listing, found->pdata[i]);
}

static void
add_member (TbNode node, const char *name, gpointer listing)
{
  g_autofree char *reference = tb_node_dup_string (node, name);

  add_reference (listing, reference);
}

/* `meta` is a TexturePacker sheet's, or one of its pages. */
static void
add_packed (Listing *listing, TbNode meta)
{
  JsonNode *packs = meta.json ? json_object_get_member (meta.json, "related_multi_packs") : NULL;
  g_autoptr (GList) names =
      packs && JSON_NODE_HOLDS_ARRAY (packs) ? json_array_get_elements (json_node_get_array (packs)) : NULL;

  add_member (meta, "image", listing);
  add_member (meta, "normalMap", listing);
  for (GList *link = names; link; link = link->next)
    if (JSON_NODE_HOLDS_VALUE (link->data))
      add_reference (listing, json_node_get_string (link->data));
}

/* Tiled's templates end in .tx or .tj. */
static gboolean
may_refer (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return tb_atlas_file_get_suffix (path) || g_str_has_suffix (lower, ".tx")
         || g_str_has_suffix (lower, ".tj");
}

static void
add_references_of (Listing *listing, const char *path)
{
  g_autoptr (GBytes) text = may_refer (path) ? tb_atlas_file_read_text (path, NULL) : NULL;
  g_autoptr (TbTree) tree = text ? tb_tree_new (text, NULL) : NULL;

  if (!tree)
    return;

  g_autoptr (GArray) pages = tb_node_new_children (tree->root, "", "textures");
  listing->from = path;
  tb_tiled_foreach_reference (tree->root, add_member, listing);
  add_packed (listing, tb_node_get_child (tree->root, "meta"));
  for (guint i = 0; i < pages->len; i++)
    add_packed (listing, g_array_index (pages, TbNode, i));
}

GStrv
tb_atlas_file_dup_references (const TbAtlasFile *atlas_file)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *own = g_path_get_basename (atlas_file->files->pdata[0]);
  Listing listing = { g_ptr_array_new (), seen };
  g_autofree char *self = tb_atlas_file_dup_target (atlas_file->files->pdata[0], own);

  g_hash_table_add (seen, self);
  add_path (&listing, ((const TbPage *) atlas_file->pages->pdata[0])->image);
  add_references_of (&listing, atlas_file->files->pdata[0]);
  for (guint i = 1; i < atlas_file->pages->len; i++)
    add_path (&listing, ((const TbPage *) atlas_file->pages->pdata[i])->image);
  for (guint i = 0; i < listing.paths->len; i++)
    add_references_of (&listing, listing.paths->pdata[i]);
  g_ptr_array_add (listing.paths, NULL);
  return (GStrv) g_ptr_array_free (listing.paths, FALSE);
}
