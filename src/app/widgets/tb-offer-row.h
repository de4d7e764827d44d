/* A sentence, and perhaps a button that sets scene keys. With no sentence it hides. */
#pragma once

#include <gtk/gtk.h>

#define TB_TYPE_OFFER_ROW (tb_offer_row_get_type ())
G_DECLARE_FINAL_TYPE (TbOfferRow, tb_offer_row, TB, OFFER_ROW, GtkBox)

void tb_offer_row_set (TbOfferRow *self, const char *sentence, const char *label, const char *settings);

/* Makes any button one that sets keys; with no settings it hides. */
void tb_offer_button_set (GtkWidget *button, const char *label, const char *settings);
