#include "manual/tb-page-writer.h"

static void
append_markdown (GString *out, const char *text)
{
  for (const char *c = text; *c; c++)
    {
      if (strchr ("\\`*_<[|", *c))
        g_string_append_c (out, '\\');
      g_string_append_c (out, *c);
    }
}

/* groff_char(7). The zero-width \& keeps a leading full stop from being a request. */
static void
append_roff (GString *out, const char *text)
{
  g_string_append (out, "\\&");
  for (const char *c = text; *c; c = g_utf8_next_char (c))
    if (*c == '-')
      g_string_append (out, "\\-");
    else if (*c == '\\')
      g_string_append (out, "\\e");
    else if (*c == '\'' || *c == '"')
      g_string_append (out, *c == '"' ? "\\(dq" : "\\(aq");
    else if (g_utf8_get_char (c) > 127)
      g_string_append_printf (out, "\\[u%04X]", g_utf8_get_char (c));
    else
      g_string_append_c (out, *c);
}

static void
add (TbPageWriter *page, const char *markdown_start, const char *roff_start, const char *text,
     const char *markdown_end)
{
  gboolean is_roff = page->format == TB_PAGE_ROFF;

  g_string_append (page->text, is_roff ? roff_start : markdown_start);
  (is_roff ? append_roff : append_markdown) (page->text, text);
  g_string_append (page->text, is_roff ? "\n" : markdown_end);
  page->is_in_list = FALSE;
}

void
tb_page_writer_add_heading (TbPageWriter *page, int depth, const char *text)
{
  g_autofree char *upper = g_ascii_strup (text, -1);

  if (depth == 1)
    add (page, "\n## ", ".SH ", page->format == TB_PAGE_ROFF ? upper : text, "\n");
  else
    add (page, "\n### ", ".SS ", text, "\n");
}

void
tb_page_writer_add_paragraph (TbPageWriter *page, const char *text)
{
  add (page, "\n", ".PP\n", text, "\n");
}

void
tb_page_writer_add_command (TbPageWriter *page, const char *line)
{
  if (page->format == TB_PAGE_ROFF)
    add (page, NULL, ".PP\n.B ", line, NULL);
  else
    g_string_append_printf (page->text, "\n    %s\n", line);
  page->is_in_list = FALSE;
}

void
tb_page_writer_add_entry (TbPageWriter *page, const char *term, const char *text)
{
  if (page->format == TB_PAGE_ROFF)
    add (page, NULL, ".TP\n.B ", term, NULL);
  else
    {
      g_autoptr (GString) cell = g_string_new (term);

      /* In a table a bar ends the cell, even inside code. */
      g_string_replace (cell, "|", "\\|", 0);
      g_string_append_printf (page->text, "%s| `%s` | ",
                              page->is_in_list ? "" : "\n| | Meaning |\n|---|---|\n", cell->str);
    }
  add (page, "", "", text, " |\n");
  page->is_in_list = TRUE;
}
