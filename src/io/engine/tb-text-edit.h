/* Changes to parts of a text that leave every other byte as it is. */
#pragma once

#include <glib.h>

typedef struct
{
  gsize start, end; /* in bytes */
} TbTextRange;

GArray *tb_text_edits_new (void);

/* Ranges must not overlap, except that a later edit of the same range replaces an earlier one. An empty
 * range is an insertion. */
void tb_text_edits_add (GArray *edits, TbTextRange range, const char *text);

GBytes *tb_text_edits_apply (GArray *edits, GBytes *text);
