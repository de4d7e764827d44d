/* What the pointer, the wheel, a pinch and the arrow keys do on a pane. */
#pragma once

#include "app/views/tb-pane.h"

void tb_pane_input_attach (TbPane *pane);

/* One step of the loupe, up (1) or down (-1), about the pinned pixel if there is one. */
void tb_pane_input_step_loupe (TbSession *session, int direction);
