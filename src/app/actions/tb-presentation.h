/* The action win.present: full screen, with large text and fat pixels for the back of a room. */
#pragma once

#include "app/actions/tb-action-context.h"

void tb_presentation_install (TbActionContext *context, GtkWidget *header);

/* Returns whether there was a presentation to end. */
gboolean tb_presentation_end (TbActionContext *context);
