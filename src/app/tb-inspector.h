/* The pinned pixel, followed from its coordinates to its verdict. */
#pragma once

#include "app/tb-view.h"

#define TB_TYPE_INSPECTOR (tb_inspector_get_type ())
G_DECLARE_FINAL_TYPE (TbInspector, tb_inspector, TB, INSPECTOR, TbView)
