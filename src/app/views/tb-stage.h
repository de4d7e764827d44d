/* Lays out the panes, in whichever arrangement makes the pictures largest. */
#pragma once

#include "app/views/tb-pane.h"

#define TB_TYPE_STAGE (tb_stage_get_type ())
G_DECLARE_FINAL_TYPE (TbStage, tb_stage, TB, STAGE, TbView)

TbPane *tb_stage_get_pane (TbStage *self, int index);
