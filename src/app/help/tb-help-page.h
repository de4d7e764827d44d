/* A page of the manual: the Markdown of docs/, as a list of blocks. Immutable. */
#pragma once

#include <glib.h>

typedef enum
{
  TB_BLOCK_HEADING,
  TB_BLOCK_PARAGRAPH,
  TB_BLOCK_CODE,
  TB_BLOCK_TABLE_HEAD, /* it begins a table */
  TB_BLOCK_TABLE_ROW,
  TB_BLOCK_PICTURE,
} TbBlockKind;

typedef struct
{
  TbBlockKind kind;
  int level;        /* of a heading, from 1; of any other block, how many lists it is in */
  char *bullet;     /* if it begins an item of a list */
  char *target;     /* a heading's anchor, as GitHub spells it, or a picture's file */
  GString *text;    /* plain, with a tab between cells; a picture's description */
  GPtrArray *cells; /* Pango markup with links: one for each cell of a row, else just one */
} TbHelpBlock;

typedef struct
{
  char *name;        /* of its file */
  const char *title; /* its first heading */
  GPtrArray *blocks;
} TbHelpPage;

TbHelpPage *tb_help_page_new (const char *name, const char *markdown, gsize length);
void tb_help_page_free (TbHelpPage *page);

/* The pages that are compiled in, in order; and one of their pictures, or NULL. Main thread only. */
GPtrArray *tb_help_dup_pages (void);
GBytes *tb_help_ref_file (const char *name);

typedef struct
{
  const TbHelpPage *page;
  int block;
} TbHelpPlace;

/* Follows a link such as "seams.md#cube-maps" or "#bounds". Its page is NULL if the manual has no such place.
 */
TbHelpPlace tb_help_follow_link (const GPtrArray *pages, const TbHelpPage *from, const char *link);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbHelpPage, tb_help_page_free)
