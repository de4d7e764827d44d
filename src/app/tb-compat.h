/* Everything that depends on GTK's version. */
#pragma once

#include <gtk/gtk.h>

/* Device pixels to one of the widget's units. It may be fractional. */
double tb_compat_get_scale (GtkWidget *widget);
