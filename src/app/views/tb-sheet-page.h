/* A contact sheet laid out with its labels, for the screen and for a file. */
#pragma once

#include <gtk/gtk.h>

#include "runtime/tb-contact-sheet.h"

typedef struct
{
  GtkWidget *widget; /* gives the font and the scale */
  int width, height; /* in GTK's units */
  int columns, rows;
  int channel;
} TbSheetPage;

/* For `count` pictures of this aspect, filling the widget. */
void tb_sheet_page_init (TbSheetPage *page, GtkWidget *widget, int count, double aspect, int channel);

/* The device pixels that one picture may take. */
void tb_sheet_page_get_room (const TbSheetPage *page, int size[2]);

/* Cell `current` gets a tick; -1 is none. */
void tb_sheet_page_draw (const TbSheetPage *page, cairo_t *cr, const TbContactSheet *sheet, int current);

/* The page under a heading, at the screen's resolution. */
TbImage *tb_sheet_page_new_image (const TbSheetPage *page, const TbContactSheet *sheet, const char *heading);
