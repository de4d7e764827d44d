/* What the two files of a key's row share. */
#pragma once

#include "app/settings/tb-key-row.h"

struct _TbKeyRow
{
  GtkGrid parent;

  TbSession *session;
  const TbKey *key;
  gboolean is_updating;

  /* A row has those that its key's type needs. */
  GtkWidget *control; /* a drop-down, a switch, a slider or a colour button */
  GtkWidget *word;    /* a check box */
  GtkWidget *varies;  /* made once an asset needs it */
  GtkWidget *entries[TB_KEY_MAX_NUMBERS];
  GtkWidget *corner_labels[TB_KEY_MAX_NUMBERS / 2];
  char *given[TB_KEY_MAX_NUMBERS]; /* what each entry was given, to tell whether it has been edited */
  GtkWidget *note;

  /* Swapping two coordinates passes through a quad with no area. The entries keep what was typed, and this
   * label says so, for as long as the scene stays `halfway_from`. */
  GtkWidget *halfway;
  TbScene halfway_from;
};

double tb_key_row_get_number (TbKeyRow *self, int index);
void tb_key_row_set_number (TbKeyRow *self, int index, double number, gconstpointer gesture);
void tb_key_row_set_text (TbKeyRow *self, const char *text);
GtkWidget *tb_key_row_add_widget (TbKeyRow *self, GtkWidget *widget, const char *name, int column, int row,
                                  int span);
void tb_key_row_add_word (TbKeyRow *self, int column, int span);

/* In tb-key-row-entries.c. */
void tb_key_row_add_entry (TbKeyRow *self, int index, const char *name, int column, int row);
void tb_key_row_add_pairs (TbKeyRow *self, GtkSizeGroup *labels);
void tb_key_row_update_entries (TbKeyRow *self, const TbScene *scene);
