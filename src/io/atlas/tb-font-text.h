/* The text form of a BMFont, as the nodes that its XML form has. Each line is a tag and KEY=VALUE words. Its
 * bytes may be in any encoding that agrees with ASCII. */
#pragma once

#include "io/tb-tree.h"

typedef struct TbFontText TbFontText;

TbFontText *tb_font_text_new (GBytes *bytes);
void tb_font_text_free (TbFontText *text);

/* TbNodes for the lines that have the tag, or for the first `most` of them. They belong to the text. Ask once
 * for each tag. */
GArray *tb_font_text_new_nodes (TbFontText *text, const char *tag, guint most);

/* The bytes as they were, with each value that has been set in a node since. */
GBytes *tb_font_text_encode (const TbFontText *text);
