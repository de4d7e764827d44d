#include "app/help/tb-help-page.h"

#include <md4c.h>

#include "app/help/tb-help-config.h"
#include "app/help/tb-help-resources.h"

typedef struct
{
  TbHelpPage *page;
  TbHelpBlock *block; /* that takes the text; NULL between blocks */
  GString *markup;    /* of the cell so far */
  GArray *numbers;    /* for each open list, its next number, or -1 if it has bullets */
  char *bullet;       /* for the next block */
  gboolean is_in_head;
} Parser;

static void
block_free (gpointer data)
{
  TbHelpBlock *block = data;

  g_free (block->bullet);
  g_free (block->target);
  g_string_free (block->text, TRUE);
  g_ptr_array_unref (block->cells);
  g_free (block);
}

static char *
dup_anchor (const char *heading)
{
  GString *anchor = g_string_new (NULL);

  for (const char *at = heading; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_unichar_isalnum (c) || c == ' ' || c == '-' || c == '_')
        g_string_append_unichar (anchor, c == ' ' ? '-' : g_unichar_tolower (c));
    }
  return g_string_free (anchor, FALSE);
}

static void
end_cell (Parser *parser)
{
  g_ptr_array_add (parser->block->cells, g_strchomp (g_strdup (parser->markup->str)));
  g_string_truncate (parser->markup, 0);
}

static void
end_block (Parser *parser)
{
  TbHelpBlock *block = parser->block;

  if (!block)
    return;
  if (block->cells->len == 0)
    end_cell (parser);
  if (block->kind == TB_BLOCK_HEADING)
    block->target = dup_anchor (block->text->str);
  if (block->kind == TB_BLOCK_HEADING && !parser->page->title)
    parser->page->title = block->text->str;
  parser->block = NULL;
}

static TbHelpBlock *
begin_block (Parser *parser, TbBlockKind kind)
{
  end_block (parser);
  parser->block = g_new (TbHelpBlock, 1);
  *parser->block =
      (TbHelpBlock){ kind, (int) parser->numbers->len, g_steal_pointer (&parser->bullet),
                     .text = g_string_new (NULL), .cells = g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (parser->page->blocks, parser->block);
  return parser->block;
}

/* A paragraph begins with its first word, since the items of a tight list have none of their own. */
static void
add_markup (Parser *parser, const char *markup)
{
  if (!parser->block)
    begin_block (parser, TB_BLOCK_PARAGRAPH);
  g_string_append (parser->markup, markup);
}

static void
begin_item (Parser *parser)
{
  int *number = &g_array_index (parser->numbers, int, parser->numbers->len - 1);

  g_free (parser->bullet);
  parser->bullet = *number < 0 ? g_strdup ("•") : g_strdup_printf ("%d.", (*number)++);
}

static int
on_enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Parser *parser = data;

  if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    {
      g_string_append (parser->block->text, parser->block->cells->len ? "\t" : "");
      return 0;
    }

  end_block (parser);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_append_vals (parser->numbers,
                         &(int){ type == MD_BLOCK_OL ? (int) ((MD_BLOCK_OL_DETAIL *) detail)->start : -1 },
                         1);
  else if (type == MD_BLOCK_LI)
    begin_item (parser);
  else if (type == MD_BLOCK_H)
    begin_block (parser, TB_BLOCK_HEADING)->level = (int) ((MD_BLOCK_H_DETAIL *) detail)->level;
  else if (type == MD_BLOCK_CODE)
    begin_block (parser, TB_BLOCK_CODE);
  else if (type == MD_BLOCK_THEAD || type == MD_BLOCK_TBODY)
    parser->is_in_head = type == MD_BLOCK_THEAD;
  else if (type == MD_BLOCK_TR)
    begin_block (parser, parser->is_in_head ? TB_BLOCK_TABLE_HEAD : TB_BLOCK_TABLE_ROW);
  return 0;
}

static int
on_leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Parser *parser = data;

  if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    end_cell (parser);
  else
    end_block (parser);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    g_array_set_size (parser->numbers, parser->numbers->len - 1);
  return 0;
}

static int
on_enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Parser *parser = data;

  if (type == MD_SPAN_IMG)
    {
      const MD_ATTRIBUTE *file = &((MD_SPAN_IMG_DETAIL *) detail)->src;

      begin_block (parser, TB_BLOCK_PICTURE)->target = g_strndup (file->text, file->size);
    }
  else if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *link = &((MD_SPAN_A_DETAIL *) detail)->href;
      g_autofree char *escaped = g_markup_escape_text (link->text, link->size);
      g_autofree char *tag = g_strdup_printf ("<a href=\"%s\">", escaped);

      add_markup (parser, tag);
    }
  else
    add_markup (parser, type == MD_SPAN_CODE     ? "<span face='monospace' size='92%' insert_hyphens='false'>"
                        : type == MD_SPAN_STRONG ? "<span weight='bold'>"
                                                 : "<span style='italic'>");
  return 0;
}

static int
on_leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  if (type == MD_SPAN_IMG)
    end_block (data);
  else
    add_markup (data, type == MD_SPAN_A ? "</a>" : "</span>");
  return 0;
}

static int
on_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Parser *parser = data;
  g_autofree char *plain = type == MD_TEXT_SOFTBR ? g_strdup (" ") : g_strndup (text, size);
  g_autofree char *escaped = g_markup_escape_text (plain, -1);

  /* The only HTML in the pages is comments. */
  if (type != MD_TEXT_HTML)
    {
      add_markup (parser, escaped);
      g_string_append (parser->block->text, plain);
    }
  return 0;
}

TbHelpPage *
tb_help_page_new (const char *name, const char *markdown, gsize length)
{
  static const MD_PARSER callbacks = { .flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLSPANS,
                                       .enter_block = on_enter_block,
                                       .leave_block = on_leave_block,
                                       .enter_span = on_enter_span,
                                       .leave_span = on_leave_span,
                                       .text = on_text };
  TbHelpPage *page = g_new0 (TbHelpPage, 1);
  g_autoptr (GString) markup = g_string_new (NULL);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (int));
  Parser parser = { page, .markup = markup, .numbers = numbers };

  page->name = g_strdup (name);
  page->blocks = g_ptr_array_new_with_free_func (block_free);
  md_parse (markdown, length, &callbacks, &parser);
  g_free (parser.bullet);
  if (!page->title)
    page->title = page->name;
  return page;
}

void
tb_help_page_free (TbHelpPage *page)
{
  g_ptr_array_unref (page->blocks);
  g_free (page->name);
  g_free (page);
}

GBytes *
tb_help_ref_file (const char *name)
{
  g_autofree char *path = g_strconcat ("/io/github/texelbench/help/", name, NULL);

  if (!tb_help_get_resource ())
    tb_help_register_resource ();
  return g_resource_lookup_data (tb_help_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

GPtrArray *
tb_help_dup_pages (void)
{
  g_auto (GStrv) names = g_strsplit (TB_HELP_PAGES, " ", -1);
  GPtrArray *pages = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_help_page_free);

  for (int i = 0; names[i]; i++)
    {
      g_autoptr (GBytes) bytes = tb_help_ref_file (names[i]);

      g_ptr_array_add (pages,
                       tb_help_page_new (names[i], g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
    }
  return pages;
}

TbHelpPlace
tb_help_follow_link (const GPtrArray *pages, const TbHelpPage *from, const char *link)
{
  g_auto (GStrv) parts = g_strsplit (link, "#", 2);
  const TbHelpPage *page = link[0] == '#' ? from : NULL;

  for (guint i = 0; !page && parts[0] && i < pages->len; i++)
    if (g_str_equal (((const TbHelpPage *) pages->pdata[i])->name, parts[0]))
      page = pages->pdata[i];
  if (!page || !parts[1])
    return (TbHelpPlace){ page };

  for (guint i = 0; i < page->blocks->len; i++)
    if (g_strcmp0 (((const TbHelpBlock *) page->blocks->pdata[i])->target, parts[1]) == 0)
      return (TbHelpPlace){ page, (int) i };
  return (TbHelpPlace){ NULL };
}
