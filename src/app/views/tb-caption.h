/* The sentence under the pictures, with a mark for how things stand and a button that cures what is wrong. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_CAPTION (tb_caption_get_type ())
G_DECLARE_FINAL_TYPE (TbCaption, tb_caption, TB, CAPTION, TbView)

/* In a narrow window it takes a third line. */
void tb_caption_set_narrow (TbCaption *self, gboolean is_narrow);

/* While the causes are on screen, it has no button that leads to them. */
void tb_caption_set_explained (TbCaption *self, gboolean is_explained);
