/* The action win.present: full screen, with large text and fat pixels for the back of a room. */
#pragma once

#include "app/tb-window.h"

void tb_presentation_install (TbWindow *window);

/* Returns whether there was a presentation to end. */
gboolean tb_presentation_end (TbWindow *window);
