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
  gboolean fills; /* a picture fills its room, even if that takes a fraction */
} TbContactPage;

/* For `count` pictures of this aspect, filling the widget. */
void tb_contact_page_init (TbContactPage *page, GtkWidget *widget, int count, double aspect, int channel);

/* The device pixels that one picture may take. */
void tb_contact_page_get_room (const TbContactPage *page, int size[2]);

/* In GTK's units. With no picture, the whole room. */
TbPoint tb_contact_page_get_picture_size (const TbContactPage *page, const TbImage *picture);

/* Cell `current` gets a tick; -1 is none. */
void tb_contact_page_draw (const TbContactPage *page, cairo_t *cr, const TbContactSheet *sheet, int current);

/* The page under a heading, at the screen's resolution. */
TbImage *tb_contact_page_new_image (const TbContactPage *page, const TbContactSheet *sheet,
                                    const char *heading);
