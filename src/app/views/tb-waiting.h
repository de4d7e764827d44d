/* While a frame is slow in coming, says so over the pictures and dims what is out of date. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_WAITING (tb_waiting_get_type ())
G_DECLARE_FINAL_TYPE (TbWaiting, tb_waiting, TB, WAITING, TbView)
