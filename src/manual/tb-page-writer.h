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
} TbPageWriter;

/* `depth` is 1 for a section, and 2 for a part of one. */
void tb_page_writer_add_heading (TbPageWriter *page, int depth, const char *text);
void tb_page_writer_add_paragraph (TbPageWriter *page, const char *text);
void tb_page_writer_add_command (TbPageWriter *page, const char *line);

/* One entry of a list. `term` is something to type. */
void tb_page_writer_add_entry (TbPageWriter *page, const char *term, const char *text);
