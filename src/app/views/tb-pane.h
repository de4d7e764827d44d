/* One picture of the result, or two with a wipe between them, with its name and the marks on its pixels. */
#pragma once

#include "app/views/tb-canvas.h"
#include "app/widgets/tb-view.h"

/* In place of a picture's index: the first left of the wipe, and the second right of it. */
#define TB_PANE_WIPE (-1)

#define TB_TYPE_PANE (tb_pane_get_type ())
G_DECLARE_FINAL_TYPE (TbPane, tb_pane, TB, PANE, TbView)

void tb_pane_set_picture (TbPane *self, int picture);
int tb_pane_get_picture (TbPane *self);

/* FALSE while there is no result. */
gboolean tb_pane_get_viewport (TbPane *self, TbViewport *viewport);

/* How much of the pane the picture covers, in GTK's units. */
graphene_size_t tb_pane_get_picture_size (TbPane *self);

/* From the widget's coordinates to a position in the frame. There must be a result. */
TbPoint tb_pane_to_frame (TbPane *self, double x, double y);

/* Makes a frame that follows the window take this pane's size. Not while allocating. */
void tb_pane_size_frame (TbPane *self);

/* Brings the chip that says how the frame is enlarged up to date with the pane's size. Likewise. */
void tb_pane_show_scale (TbPane *self);
