/* An LDtk project and its level files, written again for repacked tile sets. */
#include "io/atlas/ldtk/tb-ldtk-private.h"
#include "io/tb-name-set.h"

typedef struct
{
  TbLdtk *ldtk;
  const TbRewrite *rewrite;
  GPtrArray *trees; /* for each level its own file, or NULL */
} Writer;

static void
free_tree (gpointer tree)
{
  if (tree)
    tb_tree_free (tree);
}

/* A rule's stamp and a saved selection are shapes in the sheet, so tiles must keep their columns and rows. */
static gboolean
check_atlas (const TbLdtkSet *set, const TbAtlas *atlas, GError **error)
{
  TbRectangle last = tb_atlas_get_packed_cell (atlas, atlas->count[0] - 1);

  if (memcmp (&atlas->grid, &set->grid, sizeof set->grid) != 0)
    return tb_atlas_file_fail (
        error, _ ("Another cell, margin or spacing would change every tile of the tile set “%s”"), set->name);
  return last.y == tb_atlas_get_packed_cell (atlas, 0).y
         || tb_atlas_file_fail (error,
                                _ ("LDtk’s rules need the tiles of “%s” to keep their rows; give a larger "
                                   "--max-size"),
                                set->name);
}

static void
foreach_root (const Writer *writer, void (*func) (TbLdtk *ldtk, TbNode root))
{
  func (writer->ldtk, writer->ldtk->tree->root);
  for (guint i = 0; i < writer->trees->len; i++)
    if (writer->trees->pdata[i])
      func (writer->ldtk, ((const TbTree *) writer->trees->pdata[i])->root);
}

static void
find_last_uid (TbNode node, gpointer data)
{
  int *last = data;

  *last = MAX (*last, tb_ldtk_get_uid (node, "uid"));
}

/* A second definition of the set, for its entities, fields and enums. */
static void
add_copy (TbLdtk *ldtk, TbLdtkSet *set)
{
  TbNode root = ldtk->tree->root;
  JsonNode *sets = json_object_get_member (tb_node_get_child (root, "defs").json, "tilesets");
  g_autoptr (JsonNode) original = json_node_init_object (json_node_alloc (), set->node.json);
  g_autofree char *text = json_to_string (original, FALSE);
  g_autofree char *name = g_strconcat (set->name, "_whole", NULL);
  JsonNode *copy = json_from_string (text, NULL);
  int last = tb_ldtk_get_uid (root, "nextUid") - 1;

  tb_node_walk (root, find_last_uid, &last);
  set->copy_uid = MAX (last, 0) + 1;
  set->whole = (TbNode){ .json = json_node_get_object (copy) };
  tb_node_set_int (root, "nextUid", set->copy_uid + 1);
  tb_node_set_int (set->whole, "uid", set->copy_uid);
  tb_node_set_string (set->whole, "identifier", name);
  if (JSON_NODE_HOLDS_ARRAY (sets))
    json_array_add_element (json_node_get_array (sets), copy);
  else
    json_object_set_member (json_node_get_object (sets), name, copy);
  g_ptr_array_add (
      ldtk->atlas_file->notes,
      g_strdup_printf (_ ("Entities, fields or enums show several tiles of “%s” as one picture, so "
                          "they now use a new tile set, “%s”, which has no gutters."),
                       set->name, name));
}

static void
choose_treatment (TbLdtk *ldtk, TbLdtkSet *set)
{
  GPtrArray *notes = ldtk->atlas_file->notes;
  char *reason = NULL;

  if (!set->atlas && set->path)
    reason = g_strdup_printf (_ ("“%s” stays as it was, as its image cannot be read."), set->name);
  else if (set->has_cut_tile)
    reason = g_strdup_printf (
        _ ("“%s” stays as it was, as a tile that is in use is cut short by the edge of its image."),
        set->name);
  else if (set->has_wide_use && !set->has_layer)
    reason = g_strdup_printf (_ ("“%s” stays as it was, as several of its tiles are shown as one picture."),
                              set->name);
  else if (set->has_wide_use)
    add_copy (ldtk, set);

  if (reason)
    {
      g_ptr_array_add (notes, reason);
      set->atlas = NULL;
      set->whole = set->node;
    }
}

/* The old image is gone, so a set is repacked for all its uses or for none. */
static void
choose_treatment_in_place (TbLdtkSet *set, const TbRewrite *rewrite)
{
  if (set->atlas && set->atlas->is_repacked && !set->has_cut_tile && !set->has_wide_use)
    return;

  if (set->atlas)
    rewrite->must_stay[set->tiles->index] = TRUE;
  set->atlas = NULL;
  set->whole = set->node;
}

static void
move_path (JsonNode *value, gpointer data)
{
  const Writer *writer = data;
  g_autofree char *moved = tb_rewrite_dup_moved (writer->rewrite, writer->ldtk->atlas_file->files->pdata[0],
                                                 json_node_get_string (value));

  if (moved)
    json_node_set_string (value, moved);
}

static void
describe_image (const TbLdtkSet *set, const TbRewrite *rewrite)
{
  if (set->pieces)
    tb_node_set_string (set->whole, "relPath", rewrite->images[set->pieces->index]);
  if (!set->atlas)
    return;

  TbGrid grid = tb_atlas_get_packed_grid (set->atlas);
  tb_node_set_string (set->node, "relPath", rewrite->images[set->tiles->index]);
  tb_node_set_int (set->node, "padding", grid.margin);
  tb_node_set_int (set->node, "spacing", grid.spacing);
  for (int axis = 0; axis < 2; axis++)
    {
      const char *name = axis ? "__cHei" : "__cWid";
      int count = tb_ldtk_count_tiles (&grid, set->atlas->size[axis]);

      tb_node_set_int (set->node, axis ? "pxHei" : "pxWid", set->atlas->size[axis]);
      if (tb_node_has (set->node, name))
        tb_node_set_int (set->node, name, count);

      /* It goes by tile id, and LDtk makes it again. */
      if (count != tb_ldtk_count_tiles (&set->grid, set->size[axis])
          && tb_node_has (set->node, "cachedPixelData"))
        json_object_set_null_member (set->node.json, "cachedPixelData");
    }
}

/* A layer repeats its tile set's path, and a level its background's. */
static void
name_image (TbNode node, gpointer data)
{
  const Writer *writer = data;
  const TbLdtkSet *set =
      tb_node_has (node, "__tilesetRelPath") ? tb_ldtk_find_layer_set (writer->ldtk, node) : NULL;
  g_autofree char *image = set ? tb_node_dup_string (set->node, "relPath") : NULL;
  g_autofree char *background = tb_node_dup_string (node, "bgRelPath");
  const TbLdtkSet *shown = writer->ldtk->background;

  if (image)
    tb_node_set_string (node, "__tilesetRelPath", image);
  if (background && shown && shown->pieces)
    {
      g_autofree char *target = g_canonicalize_filename (background, writer->rewrite->folder);

      if (g_str_equal (target, shown->path))
        tb_node_set_string (node, "bgRelPath", writer->rewrite->images[shown->pieces->index]);
    }
}

static gboolean
add_tree (const Writer *writer, const char *name, TbTree *tree, GError **error)
{
  /* With a line for each number, a level would be many times as large. */
  tree->is_compact = TRUE;
  tb_node_walk (tree->root, name_image, (gpointer) writer);
  return tb_rewrite_add_tree (writer->rewrite, name, tree, error);
}

static gboolean
add_files (const Writer *writer, GError **error)
{
  TbLdtk *ldtk = writer->ldtk;
  g_autoptr (TbNameSet) taken = tb_name_set_new (writer->rewrite->folder, writer->rewrite->kept);

  for (guint i = 0; i < writer->trees->len; i++)
    if (writer->trees->pdata[i])
      {
        g_autofree char *level = g_strdelimit (g_strdup (ldtk->atlas_file->levels->pdata[i]), "/\\-", '_');
        g_autofree char *wanted = g_strdup_printf ("%s-%s.ldtkl", writer->rewrite->stem, level);
        g_autofree char *name =
            writer->rewrite->keeps_places
                ? tb_node_dup_string (g_array_index (ldtk->levels, TbNode, i), "externalRelPath")
                : tb_name_set_claim (taken, wanted, NULL);

        tb_node_set_string (g_array_index (ldtk->levels, TbNode, i), "externalRelPath", name);
        if (!add_tree (writer, name, writer->trees->pdata[i], error))
          return FALSE;
      }
  return add_tree (writer, writer->rewrite->name, ldtk->tree, error);
}

static gboolean
write_project (Writer *writer, GError **error)
{
  TbLdtk *ldtk = writer->ldtk;

  for (guint i = 0; i < ldtk->levels->len && !*error; i++)
    g_ptr_array_add (writer->trees,
                     tb_ldtk_load_level (ldtk, g_array_index (ldtk->levels, TbNode, i), error));
  for (guint i = 0; i < ldtk->sets->len && !*error; i++)
    {
      TbLdtkSet *set = ldtk->sets->pdata[i];

      if (set->tiles && check_atlas (set, &writer->rewrite->atlases[set->tiles->index], error))
        set->atlas = &writer->rewrite->atlases[set->tiles->index];
    }
  if (*error)
    return FALSE;

  foreach_root (writer, tb_ldtk_survey_uses);
  for (guint i = 0; i < ldtk->sets->len; i++)
    if (writer->rewrite->keeps_places)
      choose_treatment_in_place (ldtk->sets->pdata[i], writer->rewrite);
    else
      choose_treatment (ldtk, ldtk->sets->pdata[i]);
  foreach_root (writer, tb_ldtk_move_uses);

  tb_ldtk_foreach_path (ldtk->tree->root, move_path, writer);
  for (guint i = 0; i < writer->trees->len; i++)
    if (writer->trees->pdata[i])
      tb_ldtk_foreach_path (((const TbTree *) writer->trees->pdata[i])->root, move_path, writer);
  for (guint i = 0; i < ldtk->sets->len; i++)
    describe_image (ldtk->sets->pdata[i], writer->rewrite);
  return add_files (writer, error);
}

gboolean
tb_ldtk_rewrite (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func (free_tree);
  GError *cause = NULL;

  if (write_project (&(Writer){ atlas_file->data, rewrite, trees }, &cause))
    return TRUE;
  if (cause)
    g_propagate_error (error, cause);
  return FALSE;
}
