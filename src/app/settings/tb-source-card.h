/* What is open: its name, its size, which of its levels is shown, and what a person must know about it. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SOURCE_CARD (tb_source_card_get_type ())
G_DECLARE_FINAL_TYPE (TbSourceCard, tb_source_card, TB, SOURCE_CARD, TbView)
