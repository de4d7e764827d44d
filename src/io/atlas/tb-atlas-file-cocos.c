/* The property lists of cocos2d's sprite frames, in formats 0 to 3. Sizes are those of the upright picture,
 * and a rotated one was turned clockwise. An offset leads from the middle of the untrimmed picture to that of
 * the trimmed one, with y upwards. */
#include <math.h>

#include "io/atlas/tb-plist.h"
#include "io/atlas/tb-sprite-list.h"

#define SIDE TB_IMAGE_MAX_SIDE

/* The key of one number, and its place among that key's numbers. */
typedef struct
{
  const char *key;
  guint index;
} Field;

typedef struct
{
  Field place[2], size[2], offset[2], source[2];
  const char *rotated;
} Syntax;

#define PAIR(key, first)                                                                                     \
  {                                                                                                          \
    { key, first }, { key, (first) + 1 }                                                                     \
  }

static const Syntax syntaxes[] = {
  { { { "x" }, { "y" } },
    { { "width" }, { "height" } },
    { { "offsetX" }, { "offsetY" } },
    { { "originalWidth" }, { "originalHeight" } } },
  { PAIR ("frame", 0), PAIR ("frame", 2), PAIR ("offset", 0), PAIR ("sourceSize", 0) },
  { PAIR ("frame", 0), PAIR ("frame", 2), PAIR ("offset", 0), PAIR ("sourceSize", 0), "rotated" },
  { PAIR ("textureRect", 0), PAIR ("spriteSize", 0), PAIR ("spriteOffset", 0), PAIR ("spriteSourceSize", 0),
    "textureRotated" },
};

/* A number of texels that places the frame must be there, and be whole. Any other is 0 if it is missing. */
static double
read_field (TbNode dict, Field field, gboolean places_frame, GError **error)
{
  TbNode value = tb_plist_get (dict, field.key);
  g_autoptr (GArray) numbers = tb_plist_new_numbers (value);
  double number = field.index < numbers->len ? g_array_index (numbers, double, field.index) : NAN;

  if (fabs (number) <= SIDE && (!places_frame || (number >= 0 && number == floor (number))))
    return number;

  g_autofree char *text = tb_plist_dup_text (value);
  if (numbers->len > 0)
    tb_atlas_file_fail (error, _ ("“%s” cannot be “%s”"), field.key, text);
  else if (places_frame)
    tb_atlas_file_fail (error, _ ("“%s” is missing"), field.key);
  return 0;
}

static TbNode
get_top (const TbSpriteList *sprites)
{
  return tb_node_get_child (((const TbTree *) sprites->trees->pdata[0])->root, "dict");
}

static const Syntax *
find_syntax (TbNode top, GError **error)
{
  double format = read_field (tb_plist_get (top, "metadata"), (Field){ "format" }, FALSE, error);

  for (int i = 0; i < (int) G_N_ELEMENTS (syntaxes); i++)
    if (format == i)
      return &syntaxes[i];
  tb_atlas_file_fail (error, _ ("Its format is %g, and cocos2d has only 0 to 3"), format);
  return NULL;
}

static gboolean
read_frame (TbSpriteList *sprites, TbPage *page, const Syntax *syntax, TbNode key, GError **error)
{
  g_autofree char *name = tb_plist_dup_text (key);
  g_auto (TbSpriteMesh) mesh = { NULL };
  TbNode dict = tb_plist_get_value (key);
  int is_rotated = syntax->rotated && tb_plist_is_true (tb_plist_get (dict, syntax->rotated));
  int place[2];
  int size[2];
  int source[2];
  int start[2];

  for (int axis = 0; axis < 2; axis++)
    {
      double offset = read_field (dict, syntax->offset[axis], FALSE, error);

      place[axis] = (int) read_field (dict, syntax->place[axis], TRUE, error);
      size[axis] = (int) read_field (dict, syntax->size[axis], TRUE, error);
      source[axis] = (int) fabs (read_field (dict, syntax->source[axis], FALSE, error));
      start[axis] = (int) floor ((source[axis] - size[axis]) / 2.0 + (axis ? -offset : offset));
    }
  if (tb_node_exists (tb_plist_get (dict, "vertices")))
    mesh = (TbSpriteMesh){ tb_plist_new_numbers (tb_plist_get (dict, "vertices")),
                           tb_plist_new_numbers (tb_plist_get (dict, "verticesUV")),
                           tb_plist_new_numbers (tb_plist_get (dict, "triangles")) };

  TbSprite sprite = { name,
                      { place[0], place[1], size[is_rotated], size[!is_rotated] },
                      is_rotated ? TB_FLIP_DIAGONAL | TB_FLIP_DOWN : 0,
                      { start[0], start[1], source[0], source[1] } };
  return tb_sprite_list_add (sprites, page, dict, &sprite, &mesh, error);
}

static TbPage *
read_page (TbAtlasFile *atlas_file, TbNode metadata)
{
  g_autofree char *image = tb_plist_dup_text (tb_plist_get (metadata, "textureFileName"));
  g_autofree char *format = tb_plist_dup_text (tb_plist_get (metadata, "pixelFormat"));
  g_autoptr (GError) ignored = NULL;
  TbNode alpha = tb_plist_get (metadata, "premultiplyAlpha");
  TbPage *page = tb_atlas_file_add_named_page (atlas_file, atlas_file->files->pdata[0], image);

  for (guint axis = 0; axis < 2; axis++)
    page->size[axis] = (int) read_field (metadata, (Field){ "size", axis }, TRUE, &ignored);
  if (tb_node_exists (alpha))
    tb_page_claim_alpha (page, tb_plist_is_true (alpha));
  tb_page_claim_format (page, format);
  return page;
}

static gboolean
read_cocos (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbSpriteList *sprites = atlas_file->data =
      tb_sprite_list_new (atlas_file, g_steal_pointer (&content->tree));
  TbNode top = get_top (sprites);
  TbNode frames = tb_plist_get (top, "frames");

  if (!tb_node_is (frames, "dict"))
    return tb_atlas_file_fail (error, _ ("It is a property list with no sprite frames"));

  g_autoptr (GArray) keys = tb_node_new_children (frames, "key", NULL);
  const Syntax *syntax = find_syntax (top, error);
  TbPage *page = read_page (atlas_file, tb_plist_get (top, "metadata"));
  for (guint i = 0; i < keys->len && !*error; i++)
    read_frame (sprites, page, syntax, g_array_index (keys, TbNode, i), error);

  g_string_append (atlas_file->note, _ ("cocos2d sprite frames"));
  return !*error && tb_atlas_file_end_pages (atlas_file, error);
}

static void
move_frame (const TbSpriteNode *frame, const Syntax *syntax, const TbRewrite *rewrite)
{
  int shift[2] = { tb_sprite_node_get_shift (frame, rewrite, 0),
                   tb_sprite_node_get_shift (frame, rewrite, 1) };

  for (int axis = 0; axis < 2; axis++)
    if (syntax->place[axis].index == 0)
      tb_plist_shift_numbers (tb_plist_get (frame->node, syntax->place[axis].key), syntax->place[1].index + 1,
                              (int[]){ shift[axis], shift[1] });
  tb_plist_shift_numbers (tb_plist_get (frame->node, "verticesUV"), G_MAXUINT, shift);
}

/* Format 0 has the size in "texture". Zwoptex also names the image in "target", without its suffix. */
static void
rewrite_page (TbNode top, const TbRewrite *rewrite)
{
  const char *image = rewrite->images[0];
  const int *size = rewrite->atlases[0].size;
  TbNode metadata = tb_plist_get (top, "metadata");
  TbNode target = tb_plist_get (metadata, "target");
  g_autofree char *pair = g_strdup_printf ("{%d,%d}", size[0], size[1]);

  tb_plist_set_text (tb_plist_get (metadata, "textureFileName"), image);
  tb_plist_set_text (tb_plist_get (metadata, "realTextureFileName"), image);
  tb_plist_set_text (tb_plist_get (metadata, "size"), pair);
  tb_plist_set_text (tb_plist_get (target, "textureFileName"), rewrite->stem);
  tb_plist_set_text (tb_plist_get (target, "textureFileExtension"), strrchr (image, '.'));
  for (int axis = 0; axis < 2; axis++)
    {
      g_autofree char *side = g_strdup_printf ("%d", size[axis]);

      tb_plist_set_text (tb_plist_get (tb_plist_get (top, "texture"), axis ? "height" : "width"), side);
    }
}

static void
rewrite_alpha (TbNode top, TbAlphaClaim alpha)
{
  TbNode metadata = tb_plist_get (top, "metadata");

  if (alpha == TB_CLAIM_STRAIGHT && tb_node_exists (tb_plist_get (metadata, "premultiplyAlpha")))
    tb_plist_reset (metadata, "premultiplyAlpha", "false");
  if (alpha != TB_CLAIM_PREMULTIPLIED)
    return;

  if (!tb_node_exists (metadata))
    {
      metadata = tb_plist_reset (top, "metadata", "dict");
      tb_plist_set_text (tb_plist_reset (metadata, "format", "integer"), "0");
    }
  tb_plist_reset (metadata, "premultiplyAlpha", "true");
}

static gboolean
rewrite_cocos (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const TbSpriteList *sprites = atlas_file->data;
  TbNode top = get_top (sprites);
  const Syntax *syntax = find_syntax (top, error);

  for (guint i = 0; syntax && i < sprites->nodes->len; i++)
    move_frame (&g_array_index (sprites->nodes, TbSpriteNode, i), syntax, rewrite);
  rewrite_page (top, rewrite);
  rewrite_alpha (top, rewrite->alphas[0]);
  return tb_rewrite_add_tree (rewrite, rewrite->name, sprites->trees->pdata[0], error);
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return content->tree && content->tree->xml && tb_node_is (content->tree->root, "plist");
}

const TbAtlasFileFormat tb_cocos_format = {
  .suffixes = { ".plist" },
  .recognises = recognises,
  .read = read_cocos,
  .rewrite = rewrite_cocos,
  .free_data = (GDestroyNotify) tb_sprite_list_free,
  .names_image_loosely = TRUE,
};
