/* Where a page of a font is: in an image of its own, or as in a libGDX skin, in a region of an atlas. */
#pragma once

#include "io/atlas/tb-sprite-list.h"

typedef struct
{
  TbPage *page;
  gboolean is_region;
  TbRectangle region; /* in the atlas's image */
  int origin[2];      /* where the font's (0, 0) lies there: outside the region, if that was trimmed */
} TbFontPage;

/* Adds the page that the font calls `file`, which may be NULL. If no image has that name, it is the region of
 * that name or of the font's, in an atlas beside the font. */
gboolean tb_font_page_init (TbFontPage *font_page, TbAtlasFile *font, const char *file, GError **error);
