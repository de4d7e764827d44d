#pragma once

#include <adwaita.h>

/* Parses the command line, opens a window and returns the exit status once it has closed. */
int tb_application_main (char **argv);

/* Loads the styles and icons. GTK must be initialised. */
void tb_application_set_up_display (void);
