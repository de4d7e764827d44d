/* Holds the window's content, and lets the window shrink below what that asks for. The signal width-changed
 * then gives the content its chance to fold. It comes outside of allocation, so it may change widgets. */
#pragma once

#include <gtk/gtk.h>

#define TB_TYPE_WIDTH_BIN (tb_width_bin_get_type ())
G_DECLARE_FINAL_TYPE (TbWidthBin, tb_width_bin, TB, WIDTH_BIN, GtkWidget)
