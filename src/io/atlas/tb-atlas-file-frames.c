/* The JSON that TexturePacker and Aseprite write: "frames" as an object or an array, or Phaser's "textures"
 * with one such array for each page. A frame's w and h are those of the upright picture, and a rotated one
 * was turned clockwise. */
#include "io/atlas/tb-atlas-file-private.h"

#define SIDE TB_IMAGE_MAX_SIDE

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

static gboolean
read_frame (TbAtlasFile *atlas_file, TbPage *page, TbNode node, const char *name, GError **error)
{
  TbNode frame = tb_node_get_child (node, "frame");
  TbNode kept = tb_node_get_child (node, "spriteSourceSize");
  TbNode source = tb_node_get_child (node, "sourceSize");
  gboolean is_rotated = tb_node_get_flag (node, "rotated", FALSE, error);
  TbSprite sprite = { name, .flips = is_rotated ? TB_FLIP_DIAGONAL | TB_FLIP_DOWN : 0 };

  if (!tb_node_exists (frame))
    tb_atlas_file_fail (error, _ ("“%s” is missing"), "frame");
  if (tb_node_has (node, "verticesUV"))
    tb_atlas_file_fail (error, _ ("It is packed as a polygon; pack the sheet with rectangles"));

  sprite.frame.x = tb_node_get_int (frame, "x", -1, 0, SIDE, error);
  sprite.frame.y = tb_node_get_int (frame, "y", -1, 0, SIDE, error);
  sprite.frame.width = tb_node_get_int (frame, is_rotated ? "h" : "w", 0, 1, SIDE, error);
  sprite.frame.height = tb_node_get_int (frame, is_rotated ? "w" : "h", 0, 1, SIDE, error);
  sprite.box.x = (int) tb_node_get_number (kept, "x", 0, -SIDE, SIDE, error);
  sprite.box.y = (int) tb_node_get_number (kept, "y", 0, -SIDE, SIDE, error);
  sprite.box.width = (int) tb_node_get_number (source, "w", 0, 0, SIDE, error);
  sprite.box.height = (int) tb_node_get_number (source, "h", 0, 0, SIDE, error);
  if (!*error)
    return tb_atlas_file_add_sprite (atlas_file, page, &sprite, error);

  g_prefix_error (error, _ ("In the frame “%s”: "), name);
  return FALSE;
}

static gboolean
read_page (TbAtlasFile *atlas_file, TbNode holder, GError **error)
{
  g_autofree char *image = tb_node_dup_string (get_meta (holder), "image");
  g_autoptr (GArray) frames = tb_node_new_children (holder, NULL, "frames");
  g_autoptr (GList) names = tb_node_list_members (tb_node_get_child (holder, "frames"));
  TbNode size = tb_node_get_child (get_meta (holder), "size");
  GList *link = names;

  if (!image || !*image)
    return tb_atlas_file_fail (error, _ ("It names no image: “meta” needs an “image”"));
  if (frames->len == 0)
    return tb_atlas_file_fail (error, _ ("It has no frames"));

  TbPage *page =
      tb_atlas_file_add_page (atlas_file, tb_atlas_file_dup_target (atlas_file->files->pdata[0], image));
  page->size[0] = tb_node_get_hint (size, "w");
  page->size[1] = tb_node_get_hint (size, "h");
  for (guint i = 0; i < frames->len; i++, link = g_list_next (link))
    {
      TbNode frame = g_array_index (frames, TbNode, i);
      g_autofree char *name = link ? g_strdup (link->data) : tb_node_dup_string (frame, "filename");

      if (!name)
        name = g_strdup_printf ("%u", i);
      if (!read_frame (atlas_file, page, frame, name, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
rewrite_frames (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const TbTree *tree = atlas_file->data;
  g_autoptr (GArray) holders = new_holders (tree->root);

  for (guint page = 0; page < holders->len; page++)
    {
      TbNode holder = g_array_index (holders, TbNode, page);
      TbNode meta = get_meta (holder);
      g_autoptr (GArray) frames = tb_node_new_children (holder, NULL, "frames");
      const TbAtlas *atlas = &rewrite->atlases[page];

      if (tb_node_has (meta, "normalMap"))
        return tb_atlas_file_fail (error, _ ("The sheet has a normal map, which would no longer match it"));

      tb_node_set_string (meta, "image", rewrite->images[page]);
      tb_node_set_int (tb_node_get_child (meta, "size"), "w", atlas->size[0]);
      tb_node_set_int (tb_node_get_child (meta, "size"), "h", atlas->size[1]);
      for (guint i = 0; i < frames->len; i++)
        {
          TbNode frame = tb_node_get_child (g_array_index (frames, TbNode, i), "frame");
          TbRectangle at = tb_atlas_get_packed_cell (atlas, (int) i);

          tb_node_set_int (frame, "x", at.x);
          tb_node_set_int (frame, "y", at.y);
        }
    }
  return tb_rewrite_add_tree (rewrite, rewrite->name, tree, error);
}

static gboolean
read_frames (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbTree *tree = g_steal_pointer (&content->tree);
  g_autoptr (GArray) holders = new_holders (tree->root);
  g_autofree char *app = tb_node_dup_string (tb_node_get_child (tree->root, "meta"), "app");

  atlas_file->data = tree;
  for (guint i = 0; i < holders->len; i++)
    if (!read_page (atlas_file, g_array_index (holders, TbNode, i), error))
      return FALSE;

  g_string_append (atlas_file->note,
                   app && strstr (app, "aseprite") ? _ ("Aseprite sheet") : _ ("TexturePacker sheet"));
  return TRUE;
}

/* `meta` is a TexturePacker sheet's, or one of its pages. */
static void
add_packed (TbReferenceList *list, TbNode meta)
{
  JsonNode *packs = meta.json ? json_object_get_member (meta.json, "related_multi_packs") : NULL;
  g_autoptr (GList) names =
      packs && JSON_NODE_HOLDS_ARRAY (packs) ? json_array_get_elements (json_node_get_array (packs)) : NULL;

  tb_reference_list_add_member (meta, "image", list);
  tb_reference_list_add_member (meta, "normalMap", list);
  for (GList *link = names; link; link = link->next)
    if (JSON_NODE_HOLDS_VALUE (link->data))
      tb_reference_list_add (list, json_node_get_string (link->data));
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
  .free_data = (GDestroyNotify) tb_tree_free,
  .list_references = list_references,
  .names_image_loosely = TRUE,
};
