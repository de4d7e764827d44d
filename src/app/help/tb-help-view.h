/* One page of the manual as widgets, which scrolls. A link activates "help.follow" with its address. */
#pragma once

#include <adwaita.h>

#include "app/help/tb-help-page.h"

#define TB_TYPE_HELP_VIEW (tb_help_view_get_type ())
G_DECLARE_FINAL_TYPE (TbHelpView, tb_help_view, TB, HELP_VIEW, AdwBin)

GtkWidget *tb_help_view_new (const TbHelpPage *page);

/* Scrolls the block to the top, and marks it unless it is the first. */
void tb_help_view_show_block (TbHelpView *self, int block);

GtkAdjustment *tb_help_view_get_adjustment (TbHelpView *self);
