/* The two lines under the pictures: what they show, and the pixel under the pointer. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_CAPTION (tb_caption_get_type ())
G_DECLARE_FINAL_TYPE (TbCaption, tb_caption, TB, CAPTION, TbView)
