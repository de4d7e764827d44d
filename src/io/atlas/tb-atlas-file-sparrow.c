/* The XML of Sparrow and Starling. A SubTexture's width and height are as it lies in the image, and a rotated
 * one was turned clockwise. frameX and frameY are where the untrimmed picture begins, seen from the trimmed
 * one. */
#include "io/atlas/tb-sprite-list.h"

#define SIDE TB_IMAGE_MAX_SIDE

static gboolean
read_sub_texture (TbSpriteList *sprites, TbPage *page, TbNode node, GError **error)
{
  g_autofree char *name = tb_node_dup_string (node, "name");
  TbSprite sprite = { name ? name : "" };

  if (!tb_node_is_usual (node, "rotated", "false") && tb_node_get_flag (node, "rotated", FALSE, error))
    sprite.flips = TB_FLIP_DIAGONAL | TB_FLIP_DOWN;
  sprite.frame.x = tb_node_get_int (node, "x", 0, 0, SIDE, error);
  sprite.frame.y = tb_node_get_int (node, "y", 0, 0, SIDE, error);
  sprite.frame.width = tb_node_get_int (node, "width", -1, 0, SIDE, error);
  sprite.frame.height = tb_node_get_int (node, "height", -1, 0, SIDE, error);
  sprite.box.width = (int) tb_node_get_number (node, "frameWidth", 0, 0, SIDE, error);
  sprite.box.height = (int) tb_node_get_number (node, "frameHeight", 0, 0, SIDE, error);
  if (sprite.box.width > 0 && sprite.box.height > 0)
    {
      sprite.box.x = (int) -tb_node_get_number (node, "frameX", 0, -SIDE, SIDE, error);
      sprite.box.y = (int) -tb_node_get_number (node, "frameY", 0, -SIDE, SIDE, error);
    }
  return tb_sprite_list_add (sprites, page, node, &sprite, NULL, error);
}

static gboolean
read_sparrow (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbNode root = content->tree->root;
  TbSpriteList *sprites = atlas_file->data =
      tb_sprite_list_new (atlas_file, g_steal_pointer (&content->tree));
  g_autoptr (GArray) nodes = tb_node_new_children (root, "SubTexture", NULL);
  g_autofree char *image = tb_node_dup_string (root, "imagePath");
  TbPage *page = tb_atlas_file_add_named_page (atlas_file, atlas_file->files->pdata[0], image);

  if (nodes->len == 0 && tb_node_exists (tb_node_get_child (root, "sprite")))
    return tb_atlas_file_fail (
        error, _ ("It is TexturePacker’s generic XML; publish the sheet for Sparrow, or as JSON"));

  page->size[0] = tb_node_get_hint (root, "width");
  page->size[1] = tb_node_get_hint (root, "height");
  for (guint i = 0; i < nodes->len; i++)
    if (!read_sub_texture (sprites, page, g_array_index (nodes, TbNode, i), error))
      return FALSE;

  g_string_append (atlas_file->note, _ ("Sparrow atlas"));
  return tb_atlas_file_end_pages (atlas_file, error);
}

static gboolean
rewrite_sparrow (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const TbSpriteList *sprites = atlas_file->data;
  const TbTree *tree = sprites->trees->pdata[0];

  tb_node_set_string (tree->root, "imagePath", rewrite->images[0]);
  for (int axis = 0; axis < 2; axis++)
    if (tb_node_has (tree->root, axis ? "height" : "width"))
      tb_node_set_int (tree->root, axis ? "height" : "width", rewrite->atlases[0].size[axis]);
  for (guint i = 0; i < sprites->nodes->len; i++)
    {
      const TbSpriteNode *frame = &g_array_index (sprites->nodes, TbSpriteNode, i);

      tb_sprite_node_move (frame, frame->node, rewrite);
    }
  return tb_rewrite_add_tree (rewrite, rewrite->name, tree, error);
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return content->tree && content->tree->xml && tb_node_is (content->tree->root, "TextureAtlas");
}

const TbAtlasFileFormat tb_sparrow_format = {
  .suffixes = { ".xml" },
  .recognises = recognises,
  .read = read_sparrow,
  .rewrite = rewrite_sparrow,
  .free_data = (GDestroyNotify) tb_sprite_list_free,
  .names_image_loosely = TRUE,
};
