/* AngelCode's BMFont, as text or XML. A glyph's offsets lead from the pen, at the top of the line, to the top
 * left of its rectangle. */
#include <math.h>

#include "io/atlas/tb-font-page.h"
#include "io/atlas/tb-font-text.h"

#define SIDE TB_IMAGE_MAX_SIDE
#define MAX_GLYPHS 65536

/* A line is this many times as long as it is high, or longer if the lines would make a column. */
#define LINE_LENGTH 32

typedef struct
{
  TbSpriteList *sprites;
  TbFontText *text; /* NULL for XML */
  TbNode common;
  GArray *page_nodes;
} Font;

typedef struct
{
  int advance;
  int offset[2];
  int face; /* or -1, if it has no size */
} Glyph;

static void
font_free (gpointer data)
{
  Font *font = data;

  tb_sprite_list_free (font->sprites);
  g_clear_pointer (&font->text, tb_font_text_free);
  g_clear_pointer (&font->page_nodes, g_array_unref);
  g_free (font);
}

/* In XML, they are the children of `parent`, or with NULL of the root. Some tools leave the parent out. */
static GArray *
new_nodes (const Font *font, const char *parent, const char *tag, guint most)
{
  if (font->text)
    return tb_font_text_new_nodes (font->text, tag, most);

  TbNode root = ((const TbTree *) font->sprites->trees->pdata[0])->root;
  TbNode holder = parent ? tb_node_get_child (root, parent) : root;
  return tb_node_new_children (tb_node_exists (holder) ? holder : root, tag, NULL);
}

/* `indices` gets each page's index, from 1, by its id. */
static gboolean
read_pages (Font *font, GArray *pages, GHashTable *indices, GError **error)
{
  font->page_nodes = new_nodes (font, "pages", "page", TB_MAX_MATERIALS + 1);
  if (font->page_nodes->len == 0)
    g_array_append_vals (font->page_nodes, &(TbNode){ NULL }, 1);

  for (guint i = 0; i < font->page_nodes->len; i++)
    {
      TbNode node = g_array_index (font->page_nodes, TbNode, i);
      g_autofree char *file = tb_node_dup_string (node, "file");
      int id = tb_node_get_int (node, "id", (int) i, 0, G_MAXINT, error);
      TbFontPage page;

      if (*error || !tb_font_page_init (&page, font->sprites->atlas_file, file, error))
        return FALSE;
      page.page->regions->holds_glyphs = TRUE;
      if (!page.is_region)
        {
          page.page->size[0] = tb_node_get_hint (font->common, "scaleW");
          page.page->size[1] = tb_node_get_hint (font->common, "scaleH");
        }
      g_array_append_val (pages, page);
      g_hash_table_insert (indices, GINT_TO_POINTER (id), GUINT_TO_POINTER (pages->len));
    }
  return TRUE;
}

/* libGDX cuts a glyph down to what the atlas's packer has left of the page. The node is made to say the same,
 * in the atlas's image. */
static void
move_into_region (const TbFontPage *page, TbNode node, TbRectangle *frame, Glyph *glyph)
{
  static const char *const keys[2][3] = { { "x", "width", "xoffset" }, { "y", "height", "yoffset" } };

  for (int axis = 0; axis < 2; axis++)
    {
      int *start = axis ? &frame->y : &frame->x;
      int *length = axis ? &frame->height : &frame->width;
      int first = axis ? page->region.y : page->region.x;
      int last = first + (axis ? page->region.height : page->region.width);
      int uncut = *start + page->origin[axis];

      *start = CLAMP (uncut, first, last);
      *length = CLAMP (uncut + *length, first, last) - *start;
      glyph->offset[axis] += *start - uncut;
      tb_node_set_int (node, keys[axis][0], *start);
      tb_node_set_int (node, keys[axis][1], *length);
      if (*start != uncut)
        tb_node_set_int (node, keys[axis][2], glyph->offset[axis]);
    }
}

static int
read_metric (TbNode node, const char *name, GError **error)
{
  return (int) lround (tb_node_get_number (node, name, 0, -SIDE, SIDE, error));
}

static Glyph
read_glyph (Font *font, const GArray *pages, GHashTable *indices, TbNode node, GError **error)
{
  const GArray *faces = font->sprites->atlas_file->faces;
  g_autofree char *id = tb_node_dup_string (node, "id");
  g_autofree char *name = g_strconcat ("char ", id, NULL);
  int page_id = tb_node_get_int (node, "page", 0, 0, G_MAXINT, error);
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (indices, GINT_TO_POINTER (page_id)));
  const TbFontPage *page = &g_array_index (pages, TbFontPage, index ? index - 1 : 0);
  Glyph glyph = { .face = (int) faces->len };
  TbSprite sprite = { name };

  glyph.advance = read_metric (node, "xadvance", error);
  glyph.offset[0] = read_metric (node, "xoffset", error);
  glyph.offset[1] = read_metric (node, "yoffset", error);
  sprite.frame.width = tb_node_get_int (node, "width", -1, 0, SIDE, error);
  sprite.frame.height = tb_node_get_int (node, "height", -1, 0, SIDE, error);
  if (sprite.frame.width > 0 && sprite.frame.height > 0)
    {
      sprite.frame.x = tb_node_get_int (node, "x", -1, 0, SIDE, error);
      sprite.frame.y = tb_node_get_int (node, "y", -1, 0, SIDE, error);
      if (index == 0 && pages->len > 1)
        tb_atlas_file_fail (error, _ ("It is on page %d, which the font lacks"), page_id);
      if (page->is_region)
        move_into_region (page, node, &sprite.frame, &glyph);
    }
  tb_sprite_list_add (font->sprites, page->page, node, &sprite, NULL, error);
  if ((int) faces->len == glyph.face)
    glyph.face = -1;
  return glyph;
}

/* Sets the glyphs in the file's order. The map holds every line, and whatever reaches out of one. */
static void
set_lines (TbAtlasFile *atlas_file, const GArray *glyphs, int line_height)
{
  double total = 0;
  double pen[2] = { 0 };
  double low[2] = { 0 };
  double high[2] = { 0 };

  for (guint i = 0; i < glyphs->len; i++)
    total += g_array_index (glyphs, Glyph, i).advance;

  double length = MAX (LINE_LENGTH * line_height, sqrt (2 * MAX (total, 0) * line_height));
  for (guint i = 0; i < glyphs->len; i++)
    {
      const Glyph *glyph = &g_array_index (glyphs, Glyph, i);

      if (pen[0] > 0 && pen[0] + glyph->advance > length)
        {
          pen[0] = 0;
          pen[1] += line_height;
        }
      if (glyph->face >= 0)
        {
          TbFace *face = &g_array_index (atlas_file->faces, TbFace, glyph->face);

          face->x = pen[0] + glyph->offset[0];
          face->y = pen[1] + glyph->offset[1];
          low[0] = MIN (low[0], face->x);
          low[1] = MIN (low[1], face->y);
          high[0] = MAX (high[0], face->x + face->width);
          high[1] = MAX (high[1], face->y + face->height);
        }
      pen[0] += glyph->advance;
      high[0] = MAX (high[0], pen[0]);
      high[1] = MAX (high[1], pen[1] + line_height);
    }

  for (guint i = 0; i < atlas_file->faces->len; i++)
    {
      g_array_index (atlas_file->faces, TbFace, i).x -= low[0];
      g_array_index (atlas_file->faces, TbFace, i).y -= low[1];
    }
  for (int axis = 0; axis < 2; axis++)
    atlas_file->extent[axis] = high[axis] - low[axis];
  g_array_set_size (atlas_file->boxes, 0);
}

static gboolean
read_glyphs (Font *font, GError **error)
{
  TbAtlasFile *atlas_file = font->sprites->atlas_file;
  g_autoptr (GArray) pages = g_array_new (FALSE, FALSE, sizeof (TbFontPage));
  g_autoptr (GHashTable) indices = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) nodes = new_nodes (font, "chars", "char", MAX_GLYPHS + 1);
  g_autoptr (GArray) glyphs = g_array_new (FALSE, FALSE, sizeof (Glyph));
  int line_height = read_metric (font->common, "lineHeight", error);

  if (nodes->len > MAX_GLYPHS)
    return tb_atlas_file_fail (error, _ ("It has more than %d glyphs, which is the limit"), MAX_GLYPHS);
  if (*error || !read_pages (font, pages, indices, error))
    return FALSE;

  for (guint i = 0; i < nodes->len && !*error; i++)
    {
      Glyph glyph = read_glyph (font, pages, indices, g_array_index (nodes, TbNode, i), error);

      g_array_append_val (glyphs, glyph);
    }
  if (*error || !tb_atlas_file_end_pages (atlas_file, error))
    return FALSE;

  set_lines (atlas_file, glyphs, MAX (line_height, 1));

  /* The file has one size for all its pages. */
  for (guint i = 1; i < pages->len; i++)
    tb_regions_share_size (g_array_index (pages, TbFontPage, i).page->regions,
                           g_array_index (pages, TbFontPage, 0).page->regions);
  return TRUE;
}

static gboolean
read_font (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  Font *font = atlas_file->data = g_new0 (Font, 1);

  font->text = content->tree ? NULL : tb_font_text_new (content->text);
  font->sprites = tb_sprite_list_new (atlas_file, g_steal_pointer (&content->tree));

  g_autoptr (GArray) commons = new_nodes (font, NULL, "common", 1);
  if (commons->len == 0)
    return tb_atlas_file_fail (error, _ ("It is not a BMFont: it has no “common” line"));

  font->common = g_array_index (commons, TbNode, 0);
  if (tb_node_get_hint (font->common, "packed"))
    return tb_atlas_file_fail (
        error, _ ("Its glyphs are packed into separate colour channels; save the font without that"));

  g_string_append (atlas_file->note, _ ("BMFont"));
  return read_glyphs (font, error);
}

static gboolean
rewrite_font (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const Font *font = atlas_file->data;
  const TbSpriteList *sprites = font->sprites;
  const TbAtlas *used = &rewrite->atlases[g_array_index (sprites->nodes, TbSpriteNode, 0).page];

  if (font->text && strchr (rewrite->stem, '"'))
    return tb_atlas_file_fail (error,
                               _ ("A description cannot refer to a file of that name; choose another"));

  for (int axis = 0; axis < 2; axis++)
    if (tb_node_has (font->common, axis ? "scaleH" : "scaleW"))
      tb_node_set_int (font->common, axis ? "scaleH" : "scaleW", used->size[axis]);
  for (guint i = 0; i < font->page_nodes->len; i++)
    tb_node_set_string (g_array_index (font->page_nodes, TbNode, i), "file", rewrite->images[i]);
  for (guint i = 0; i < sprites->nodes->len; i++)
    {
      const TbSpriteNode *glyph = &g_array_index (sprites->nodes, TbSpriteNode, i);

      tb_sprite_node_move (glyph, glyph->node, rewrite);
    }
  if (!font->text)
    return tb_rewrite_add_tree (rewrite, rewrite->name, sprites->trees->pdata[0], error);

  g_autoptr (GBytes) contents = tb_font_text_encode (font->text);
  return rewrite->add_file (rewrite->name, contents, rewrite->data, error);
}

/* An atlas is never a font, so that a font's search for its page ends. */
static gboolean
recognises (const TbAtlasFileContent *content)
{
  gsize size = 0;
  const char *text = g_bytes_get_data (content->text, &size);

  if (content->tree)
    return content->tree->xml && tb_node_is (content->tree->root, "font")
           && g_strcmp0 (content->suffix, ".atlas") != 0;
  return g_strcmp0 (content->suffix, ".fnt") == 0 && !(size > 0 && text[0] == '<');
}

const TbAtlasFileFormat tb_bmfont_format = {
  .suffixes = { ".fnt", ".xml" },
  .recognises = recognises,
  .read = read_font,
  .rewrite = rewrite_font,
  .free_data = font_free,
  .names_image_loosely = TRUE,
};
