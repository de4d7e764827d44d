/* The JSON that TexturePacker and Aseprite write: "frames" as an object or an array, or Phaser's "textures"
 * with one such array for each page. A PixiJS multipack has a file for each page, and they list each other.
 * A frame's w and h are those of the upright picture, and a rotated one was turned clockwise. */
#include <math.h>

#include "io/atlas/tb-sprite-list.h"

#define SIDE TB_IMAGE_MAX_SIDE

/* One JSON file. */
typedef struct
{
  char *path;
  const TbTree *tree;
  int first_page;
} Pack;

typedef struct
{
  TbSpriteList *sprites;
  GArray *packs;
  GHashTable *indices; /* of the packs, from 1, by each path that names them; 0 for one that is missing */
} Sheet;

static void
sheet_free (gpointer data)
{
  Sheet *sheet = data;

  for (guint i = 0; i < sheet->packs->len; i++)
    g_free (g_array_index (sheet->packs, Pack, i).path);
  g_array_unref (sheet->packs);
  g_hash_table_unref (sheet->indices);
  tb_sprite_list_free (sheet->sprites);
  g_free (sheet);
}

/* Each of these has a page's "frames". */
static GArray *
new_holders (TbNode root)
{
  GArray *holders = tb_node_new_children (root, NULL, "textures");

  if (holders->len == 0)
    g_array_append_val (holders, root);
  return holders;
}

/* It has the page's "image" and "size". */
static TbNode
get_meta (TbNode holder)
{
  return tb_node_has (holder, "image") ? holder : tb_node_get_child (holder, "meta");
}

/* The JsonNodes in an array, and in the arrays that it holds. */
static GPtrArray *
new_values (TbNode node, const char *name)
{
  JsonNode *member = node.json ? json_object_get_member (node.json, name) : NULL;
  JsonArray *outer = member && JSON_NODE_HOLDS_ARRAY (member) ? json_node_get_array (member) : NULL;
  GPtrArray *values = g_ptr_array_new ();

  for (guint i = 0; outer && i < json_array_get_length (outer); i++)
    {
      JsonNode *element = json_array_get_element (outer, i);
      JsonArray *inner = JSON_NODE_HOLDS_ARRAY (element) ? json_node_get_array (element) : NULL;

      for (guint j = 0; j < (inner ? json_array_get_length (inner) : 1); j++)
        g_ptr_array_add (values, inner ? json_array_get_element (inner, j) : element);
    }
  return values;
}

/* NaN stands for whatever is not a number. */
static GArray *
new_numbers (TbNode node, const char *name)
{
  g_autoptr (GPtrArray) values = new_values (node, name);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < values->len; i++)
    {
      GType type = json_node_get_value_type (values->pdata[i]);
      double number =
          type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (values->pdata[i]) : NAN;

      g_array_append_val (numbers, number);
    }
  return numbers;
}

/* The JsonNodes that name the other files of a multipack. */
static GPtrArray *
new_related (TbNode meta)
{
  g_autoptr (GPtrArray) values = new_values (meta, "related_multi_packs");
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < values->len; i++)
    if (json_node_get_value_type (values->pdata[i]) == G_TYPE_STRING)
      g_ptr_array_add (names, values->pdata[i]);
  return names;
}

static gboolean
read_frame (TbSpriteList *sprites, TbPage *page, TbNode node, const char *name, GError **error)
{
  TbNode frame = tb_node_get_child (node, "frame");
  TbNode kept = tb_node_get_child (node, "spriteSourceSize");
  TbNode source = tb_node_get_child (node, "sourceSize");
  gboolean is_rotated = tb_node_get_flag (node, "rotated", FALSE, error);
  TbSprite sprite = { name, .flips = is_rotated ? TB_FLIP_DIAGONAL | TB_FLIP_DOWN : 0 };
  g_auto (TbSpriteMesh) mesh = { NULL };

  if (!tb_node_exists (frame))
    tb_atlas_file_fail (error, _ ("“%s” is missing"), "frame");
  if (tb_node_has (node, "verticesUV"))
    mesh = (TbSpriteMesh){ new_numbers (node, "vertices"), new_numbers (node, "verticesUV"),
                           new_numbers (node, "triangles") };

  sprite.frame.x = tb_node_get_int (frame, "x", -1, 0, SIDE, error);
  sprite.frame.y = tb_node_get_int (frame, "y", -1, 0, SIDE, error);
  sprite.frame.width = tb_node_get_int (frame, is_rotated ? "h" : "w", -1, 0, SIDE, error);
  sprite.frame.height = tb_node_get_int (frame, is_rotated ? "w" : "h", -1, 0, SIDE, error);
  sprite.box.x = (int) tb_node_get_number (kept, "x", 0, -SIDE, SIDE, error);
  sprite.box.y = (int) tb_node_get_number (kept, "y", 0, -SIDE, SIDE, error);
  sprite.box.width = (int) tb_node_get_number (source, "w", 0, 0, SIDE, error);
  sprite.box.height = (int) tb_node_get_number (source, "h", 0, 0, SIDE, error);
  return tb_sprite_list_add (sprites, page, node, &sprite, &mesh, error);
}

static gboolean
read_page (TbSpriteList *sprites, const char *path, TbNode holder, GError **error)
{
  g_autofree char *image = tb_node_dup_string (get_meta (holder), "image");
  g_autoptr (GArray) frames = tb_node_new_children (holder, NULL, "frames");
  g_autoptr (GList) names = tb_node_list_members (tb_node_get_child (holder, "frames"));
  TbNode size = tb_node_get_child (get_meta (holder), "size");
  GList *link = names;

  if (!tb_node_has (holder, "frames"))
    return tb_atlas_file_fail (error, _ ("It has no frames"));
  if (!tb_atlas_file_check_room (sprites->atlas_file, error))
    return FALSE;

  TbPage *page = tb_atlas_file_add_named_page (sprites->atlas_file, path, image);
  page->size[0] = tb_node_get_hint (size, "w");
  page->size[1] = tb_node_get_hint (size, "h");
  for (guint i = 0; i < frames->len; i++, link = g_list_next (link))
    {
      TbNode frame = g_array_index (frames, TbNode, i);
      g_autofree char *name = link ? g_strdup (link->data) : tb_node_dup_string (frame, "filename");

      if (!name)
        name = g_strdup_printf ("%u", i);
      if (!read_frame (sprites, page, frame, name, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_pack (Sheet *sheet, const char *path, const TbTree *tree, GError **error)
{
  g_autoptr (GArray) holders = new_holders (tree->root);
  Pack pack = { g_strdup (path), tree, (int) sheet->sprites->atlas_file->pages->len };

  g_array_append_val (sheet->packs, pack);
  g_hash_table_insert (sheet->indices, g_strdup (path), GUINT_TO_POINTER (sheet->packs->len));
  for (guint i = 0; i < holders->len; i++)
    if (!read_page (sheet->sprites, path, g_array_index (holders, TbNode, i), error))
      return FALSE;
  return TRUE;
}

/* A pack that is missing is left out, with a note: the others are whole without it. */
static gboolean
read_related (Sheet *sheet, const char *path, GError **error)
{
  TbAtlasFile *atlas_file = sheet->sprites->atlas_file;
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GBytes) text = tb_atlas_file_read_file (atlas_file, path, error);
  TbTree *tree = text ? tb_tree_new (text, error) : NULL;

  if (tree)
    {
      g_ptr_array_add (sheet->sprites->trees, tree);
      read_pack (sheet, path, tree, error);
    }
  else if (g_error_matches (*error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    {
      g_clear_error (error);
      g_ptr_array_add (atlas_file->notes,
                       g_strdup_printf (_ ("The related pack “%s” is missing, and is left out."), name));
    }
  g_prefix_error (error, _ ("In “%s”: "), name);
  return !*error;
}

static gboolean
follow_related (Sheet *sheet, Pack pack, GError **error)
{
  g_autoptr (GPtrArray) names = new_related (tb_node_get_child (pack.tree->root, "meta"));

  if (names->len > TB_MAX_MATERIALS)
    return tb_atlas_file_fail (error, _ ("It has more than %d images, which is the limit"), TB_MAX_MATERIALS);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = json_node_get_string (names->pdata[i]);
      g_autofree char *named = tb_atlas_file_dup_target (pack.path, name);

      if (g_hash_table_contains (sheet->indices, named))
        continue;

      g_autofree char *path = tb_atlas_file_find_target (sheet->sprites->atlas_file, pack.path, name, error);
      if (!path || (!g_hash_table_contains (sheet->indices, path) && !read_related (sheet, path, error)))
        return FALSE;
      g_hash_table_insert (sheet->indices, g_steal_pointer (&named),
                           g_hash_table_lookup (sheet->indices, path));
    }
  return TRUE;
}

static gboolean
read_frames (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbTree *tree = g_steal_pointer (&content->tree);
  g_autofree char *app = tb_node_dup_string (tb_node_get_child (tree->root, "meta"), "app");
  g_autofree char *name = g_path_get_basename (atlas_file->files->pdata[0]);
  g_autofree char *path = tb_atlas_file_dup_target (atlas_file->files->pdata[0], name);
  Sheet *sheet = atlas_file->data = g_new (Sheet, 1);

  *sheet = (Sheet){ tb_sprite_list_new (atlas_file, tree), g_array_new (FALSE, FALSE, sizeof (Pack)),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  if (!read_pack (sheet, path, tree, error))
    return FALSE;
  for (guint i = 0; i < sheet->packs->len; i++)
    if (!follow_related (sheet, g_array_index (sheet->packs, Pack, i), error))
      return FALSE;

  g_string_append (atlas_file->note,
                   app && strstr (app, "aseprite") ? _ ("Aseprite sheet") : _ ("TexturePacker sheet"));
  return tb_atlas_file_end_pages (atlas_file, error);
}

static void
move_frame (const TbSpriteNode *frame, const TbRewrite *rewrite)
{
  g_autoptr (GPtrArray) uvs = new_values (frame->node, "verticesUV");

  tb_sprite_node_move (frame, tb_node_get_child (frame->node, "frame"), rewrite);
  for (guint i = 0; i < uvs->len; i++)
    {
      double moved =
          json_node_get_double (uvs->pdata[i]) + tb_sprite_node_get_shift (frame, rewrite, i % 2 == 1);

      if (json_node_get_value_type (uvs->pdata[i]) == G_TYPE_INT64)
        json_node_set_int (uvs->pdata[i], (gint64) moved);
      else
        json_node_set_double (uvs->pdata[i], moved);
    }
}

/* That of its first image, so that the two are still a pair. */
static char *
dup_pack_name (const Pack *pack, const TbRewrite *rewrite)
{
  const char *image = rewrite->images[pack->first_page];

  if (pack->first_page == 0)
    return g_strdup (rewrite->name);
  return g_strdup_printf ("%.*s.json", (int) (strrchr (image, '.') - image), image);
}

static gboolean
rewrite_pack (const Sheet *sheet, const Pack *pack, const TbRewrite *rewrite, GError **error)
{
  g_autoptr (GArray) holders = new_holders (pack->tree->root);
  g_autoptr (GPtrArray) related = new_related (tb_node_get_child (pack->tree->root, "meta"));
  g_autofree char *name = dup_pack_name (pack, rewrite);

  for (guint i = 0; i < holders->len; i++)
    {
      TbNode meta = get_meta (g_array_index (holders, TbNode, i));
      const TbAtlas *atlas = &rewrite->atlases[pack->first_page + i];

      if (tb_node_has (meta, "normalMap"))
        return tb_atlas_file_fail (error, _ ("The sheet has a normal map, which would no longer match it"));

      tb_node_set_string (meta, "image", rewrite->images[pack->first_page + i]);
      tb_node_set_int (tb_node_get_child (meta, "size"), "w", atlas->size[0]);
      tb_node_set_int (tb_node_get_child (meta, "size"), "h", atlas->size[1]);
    }
  for (guint i = 0; i < related->len && !rewrite->keeps_places; i++)
    {
      g_autofree char *path = tb_atlas_file_dup_target (pack->path, json_node_get_string (related->pdata[i]));
      guint index = GPOINTER_TO_UINT (g_hash_table_lookup (sheet->indices, path));
      g_autofree char *other =
          index ? dup_pack_name (&g_array_index (sheet->packs, Pack, index - 1), rewrite) : NULL;

      if (other)
        json_node_set_string (related->pdata[i], other);
    }
  return tb_rewrite_add_tree (rewrite, name, pack->tree, error);
}

static gboolean
rewrite_frames (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const Sheet *sheet = atlas_file->data;

  for (guint i = 0; i < sheet->sprites->nodes->len; i++)
    move_frame (&g_array_index (sheet->sprites->nodes, TbSpriteNode, i), rewrite);
  for (guint i = 0; i < (rewrite->keeps_places ? 1 : sheet->packs->len); i++)
    if (!rewrite_pack (sheet, &g_array_index (sheet->packs, Pack, i), rewrite, error))
      return FALSE;
  return TRUE;
}

/* `meta` is a TexturePacker sheet's, or one of its pages. */
static void
add_packed (TbReferenceList *list, TbNode meta)
{
  g_autoptr (GPtrArray) related = new_related (meta);

  tb_reference_list_add_member (meta, "image", list);
  tb_reference_list_add_member (meta, "normalMap", list);
  for (guint i = 0; i < related->len; i++)
    tb_reference_list_add (list, json_node_get_string (related->pdata[i]));
}

static void
list_references (TbNode root, TbReferenceList *list)
{
  g_autoptr (GArray) pages = tb_node_new_children (root, "", "textures");

  add_packed (list, tb_node_get_child (root, "meta"));
  for (guint i = 0; i < pages->len; i++)
    add_packed (list, g_array_index (pages, TbNode, i));
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  const TbTree *tree = content->tree;

  return tree && tree->json && (tb_node_has (tree->root, "frames") || tb_node_has (tree->root, "textures"));
}

const TbAtlasFileFormat tb_frames_format = {
  .suffixes = { ".json" },
  .recognises = recognises,
  .read = read_frames,
  .rewrite = rewrite_frames,
  .free_data = sheet_free,
  .list_references = list_references,
  .names_image_loosely = TRUE,
};
