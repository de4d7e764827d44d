/* Writes plain text as a page, in Markdown or for man. Nothing in the text is taken as markup. */
#pragma once

#include <glib.h>

typedef enum
{
  TB_PAGE_MARKDOWN,
  TB_PAGE_ROFF,
} TbPageFormat;

typedef struct
{
  GString *text;
  TbPageFormat format;
  gboolean is_in_list;
} TbPage;

/* `depth` is 1 for a section, and 2 for a part of one. */
void tb_page_add_heading (TbPage *page, int depth, const char *text);
void tb_page_add_paragraph (TbPage *page, const char *text);
void tb_page_add_command (TbPage *page, const char *line);

/* One entry of a list. `term` is something to type. */
void tb_page_add_entry (TbPage *page, const char *term, const char *text);
