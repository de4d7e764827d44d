/* LDtk's projects: their definitions, their levels, and which of those is shown. */
#include "io/atlas/ldtk/tb-ldtk-private.h"
#include "io/atlas/ldtk/tb-level-note.h"
#include "layout/tb-layout.h"

#define MAX_LISTED_LENGTH 240

static void
ldtk_free (gpointer data)
{
  TbLdtk *ldtk = data;

  g_clear_pointer (&ldtk->tree, tb_tree_free);
  g_array_unref (ldtk->levels);
  g_ptr_array_unref (ldtk->sets);
  g_clear_pointer (&ldtk->background, tb_ldtk_set_free);
  g_hash_table_unref (ldtk->uids);
  g_hash_table_unref (ldtk->set_uids);
  g_free (ldtk);
}

static gboolean
is_project (TbNode root)
{
  return root.json && tb_node_has (root, "jsonVersion") && tb_node_has (root, "defs");
}

static void
index_definition (TbNode node, gpointer uids)
{
  int uid = tb_ldtk_get_uid (node, "uid");

  if (uid >= 0 && tb_node_has (node, "identifier") && !tb_node_has (node, "tileGridSize"))
    g_hash_table_insert (uids, GINT_TO_POINTER (uid), node.json);
}

static gboolean
read_definitions (TbLdtk *ldtk, GError **error)
{
  TbNode definitions = tb_node_get_child (ldtk->tree->root, "defs");
  g_autoptr (GArray) sets = tb_node_new_children (definitions, NULL, "tilesets");

  if (sets->len > TB_MAX_MATERIALS)
    return tb_atlas_file_fail (error, _ ("It has more than %d images, which is the limit"), TB_MAX_MATERIALS);

  tb_node_walk (definitions, index_definition, ldtk->uids);
  for (guint i = 0; i < sets->len && !*error; i++)
    {
      TbNode node = g_array_index (sets, TbNode, i);
      int uid = tb_node_get_int (node, "uid", -1, 0, TB_LDTK_MAX, error);

      g_hash_table_insert (ldtk->set_uids, GINT_TO_POINTER (uid), tb_ldtk_add_set (ldtk, node, FALSE, error));
    }
  return !*error;
}

/* A level whose name is missing or taken goes by its number. */
static void
list_levels (TbLdtk *ldtk)
{
  g_autoptr (GArray) worlds = tb_node_new_children (ldtk->tree->root, NULL, "worlds");
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = ldtk->atlas_file->levels;
  gboolean has_worlds = worlds->len > 1;

  g_array_prepend_val (worlds, ldtk->tree->root);
  for (guint i = 0; i < worlds->len; i++)
    {
      TbNode world = g_array_index (worlds, TbNode, i);
      g_autoptr (GArray) levels = tb_node_new_children (world, NULL, "levels");
      g_autofree char *prefix = has_worlds ? tb_node_dup_string (world, "identifier") : NULL;

      g_array_append_vals (ldtk->levels, levels->data, levels->len);
      for (guint n = 0; n < levels->len; n++)
        {
          g_autofree char *own = tb_node_dup_string (g_array_index (levels, TbNode, n), "identifier");
          g_autofree char *name = prefix && own ? g_strconcat (prefix, "/", own, NULL) : g_strdup (own);
          gboolean is_fit = name && g_regex_match_simple ("^[A-Za-z_][[:graph:]]*\\z", name, 0, 0)
                            && !g_hash_table_contains (taken, name);

          g_ptr_array_add (names, is_fit ? g_steal_pointer (&name) : g_strdup_printf ("%u", names->len + 1));
          g_hash_table_add (taken, names->pdata[names->len - 1]);
        }
    }
}

static int
find_named_level (const GPtrArray *names, const char *wanted, GError **error)
{
  g_autofree char *ending = g_strconcat ("/", wanted, NULL);
  g_autoptr (GString) list = g_string_new (NULL);
  guint64 number = 0;

  if (g_ascii_string_to_unsigned (wanted, 10, 1, names->len, &number, NULL))
    return (int) number - 1;
  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (names->pdata[i], wanted) || g_str_has_suffix (names->pdata[i], ending))
      return (int) i;

  guint listed = 0;
  for (; listed < names->len && list->len < MAX_LISTED_LENGTH; listed++)
    g_string_append_printf (list, "%s%s", listed ? ", " : "", (const char *) names->pdata[listed]);
  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("It has no level “%s”; give a number from 1 to %u, or one of %s%s"), wanted, names->len,
               list->str, listed < names->len ? ", …" : "");
  return -1;
}

/* A level whose file cannot be read is passed over. */
static int
find_default_level (TbLdtk *ldtk)
{
  int with_entities = -1;

  for (guint i = 0; i < ldtk->levels->len && ldtk->levels->len > 1; i++)
    {
      g_autoptr (GError) unread = NULL;
      TbNode level = g_array_index (ldtk->levels, TbNode, i);
      g_autoptr (TbTree) own = tb_ldtk_load_level (ldtk, level, &unread);

      if (tb_ldtk_level_shows_tiles (ldtk, own ? own->root : level, FALSE))
        return (int) i;
      if (with_entities < 0 && tb_ldtk_level_shows_tiles (ldtk, own ? own->root : level, TRUE))
        with_entities = (int) i;
    }
  return MAX (with_entities, 0);
}

/* LDtk keeps the levels of NAME.ldtk in the folder NAME, and an export puts them beside it as NAME-LEVEL. */
static TbTree *
load_project_of_level (TbAtlasFile *atlas_file, GError **error)
{
  g_autofree char *folder = tb_atlas_file_dup_target (atlas_file->files->pdata[0], ".");
  g_autofree char *name = g_path_get_basename (atlas_file->files->pdata[0]);
  const char *dash = strrchr (name, '-');
  g_autofree char *beside = g_strdup_printf ("%s/%.*s", folder, dash ? (int) (dash - name) : 0, name);

  for (int i = 0; i < 4; i++)
    {
      g_autofree char *path = g_strconcat (i < 2 ? beside : folder, i % 2 ? ".json" : ".ldtk", NULL);
      g_autoptr (GBytes) text = tb_atlas_file_read_file (atlas_file, path, NULL);
      g_autoptr (TbTree) tree = text ? tb_tree_new (text, NULL) : NULL;

      if (tree && is_project (tree->root))
        {
          g_ptr_array_insert (atlas_file->files, 0, g_steal_pointer (&path));
          return g_steal_pointer (&tree);
        }
    }
  tb_atlas_file_fail (error,
                      _ ("It is one level of an LDtk project; open the project’s .ldtk file, which has "
                         "the tile sets"));
  return NULL;
}

static int
find_level_of_file (const TbLdtk *ldtk, TbNode root, GError **error)
{
  g_autofree char *project = g_filename_display_basename (ldtk->atlas_file->files->pdata[0]);

  for (guint i = 0; i < ldtk->levels->len; i++)
    if (tb_ldtk_get_uid (g_array_index (ldtk->levels, TbNode, i), "uid") == tb_ldtk_get_uid (root, "uid"))
      return (int) i;
  tb_atlas_file_fail (error, _ ("It is an LDtk level that the project “%s” does not have"), project);
  return -1;
}

static void
tell_if_left_out (TbLdtk *ldtk, const TbLdtkSet *set)
{
  if (set && set->is_left_out)
    g_ptr_array_add (ldtk->atlas_file->notes,
                     g_strdup_printf (set->path
                                          ? _ ("“%s” is left out, as its image is missing or cannot be read.")
                                          : _ ("“%s” is left out, as it has no image file."),
                                      set->name));
}

/* The sets that the level does not show are pages too, so that an export gives them their gutters. */
static void
add_other_sets (TbLdtk *ldtk)
{
  const GPtrArray *pages = ldtk->atlas_file->pages;
  int n_shown = 0;

  for (guint i = 0; i < ldtk->sets->len; i++)
    {
      TbLdtkSet *set = ldtk->sets->pdata[i];
      gint64 count = (gint64) set->count[0] * set->count[1];

      if (set->is_readable && count > 0 && count <= TB_MAX_QUADS)
        tb_ldtk_set_ensure_tiles (ldtk, set);
      tell_if_left_out (ldtk, set);
      n_shown += set->tiles != NULL;
    }
  for (guint i = 0; i < pages->len; i++)
    ((TbPage *) pages->pdata[i])->keeps_name = n_shown > 1;
}

static gboolean
read_chosen_level (TbLdtk *ldtk, gboolean is_default, GError **error)
{
  TbAtlasFile *atlas_file = ldtk->atlas_file;
  const char *name = atlas_file->levels->pdata[atlas_file->level];
  TbNode level = g_array_index (ldtk->levels, TbNode, atlas_file->level);
  g_autoptr (TbTree) own = tb_ldtk_load_level (ldtk, level, error);

  if (*error || !tb_ldtk_read_level (ldtk, own ? own->root : level, error))
    return FALSE;

  if (is_default && ldtk->levels->len > 1)
    g_ptr_array_add (atlas_file->notes, tb_level_note_dup (name, atlas_file->level, ldtk->levels->len));
  add_other_sets (ldtk);
  tell_if_left_out (ldtk, ldtk->background);

  /* With nothing to show, loading an image that cannot be had says why. */
  for (guint i = 0; i < ldtk->sets->len && atlas_file->pages->len == 0; i++)
    if (((const TbLdtkSet *) ldtk->sets->pdata[i])->path)
      tb_ldtk_set_ensure_tiles (ldtk, ldtk->sets->pdata[i]);
  if (atlas_file->pages->len == 0)
    return tb_atlas_file_fail (error,
                               _ ("It has no tile set with an image file, so it has no texture to show"));
  if (atlas_file->faces->len == 0)
    g_ptr_array_add (
        atlas_file->notes,
        g_strdup_printf (_ ("The level “%s” shows no tiles, so a tile set is shown instead."), name));
  g_string_append_printf (atlas_file->note, _ ("LDtk project, level %s"), name);
  return TRUE;
}

static gboolean
read_ldtk (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbLdtk *ldtk = atlas_file->data = g_new (TbLdtk, 1);

  atlas_file->is_map = TRUE;
  *ldtk = (TbLdtk){ .atlas_file = atlas_file,
                    .tree = is_project (content->tree->root) ? g_steal_pointer (&content->tree)
                                                             : load_project_of_level (atlas_file, error),
                    .levels = g_array_new (FALSE, FALSE, sizeof (TbNode)),
                    .sets = g_ptr_array_new_with_free_func (tb_ldtk_set_free),
                    .uids = g_hash_table_new (NULL, NULL),
                    .set_uids = g_hash_table_new (NULL, NULL) };
  if (!ldtk->tree || !read_definitions (ldtk, error))
    return FALSE;

  list_levels (ldtk);
  if (ldtk->levels->len == 0)
    return tb_atlas_file_fail (error, _ ("It has no levels"));

  if (content->level)
    atlas_file->level = find_named_level (atlas_file->levels, content->level, error);
  else if (content->tree)
    atlas_file->level = find_level_of_file (ldtk, content->tree->root, error);
  else
    atlas_file->level = find_default_level (ldtk);
  return !*error && read_chosen_level (ldtk, !content->level && !content->tree, error);
}

static void
add_project_path (JsonNode *value, gpointer list)
{
  tb_reference_list_add (list, json_node_get_string (value));
}

/* A level's file is in a folder beside its project, or beside the project itself. */
static void
add_level_path (JsonNode *value, gpointer list)
{
  g_autofree char *above = g_strconcat ("../", json_node_get_string (value), NULL);

  tb_reference_list_add (list, above);
  add_project_path (value, list);
}

static void
list_references (TbNode root, TbReferenceList *list)
{
  if (is_project (root) || tb_ldtk_is_level (root))
    tb_ldtk_foreach_path (root, is_project (root) ? add_project_path : add_level_path, list);
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return content->tree && (is_project (content->tree->root) || tb_ldtk_is_level (content->tree->root));
}

const TbAtlasFileFormat tb_ldtk_format = {
  .suffixes = { ".ldtk", ".ldtkl", ".json" },
  .recognises = recognises,
  .read = read_ldtk,
  .rewrite = tb_ldtk_rewrite,
  .free_data = ldtk_free,
  .list_references = list_references,
  .measure_page = tb_ldtk_measure_page,
};
