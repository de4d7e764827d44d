/* Shows the progress of a load that takes a while, with a button that cancels it. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_LOAD_CARD (tb_load_card_get_type ())
G_DECLARE_FINAL_TYPE (TbLoadCard, tb_load_card, TB, LOAD_CARD, TbView)
