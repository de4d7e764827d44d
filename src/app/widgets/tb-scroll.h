/* Scrolls a widget into view in the viewport that holds it, once it has been laid out. */
#pragma once

#include <gtk/gtk.h>

/* As little as shows it with some room above and below. */
void tb_scroll_into_view (GtkWidget *widget);

/* As far as brings it to the top. */
void tb_scroll_to_top (GtkWidget *widget);
