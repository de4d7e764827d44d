/* Says what Texelbench is, and offers three ways in. Taking any, or opening anything, hides it. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_WELCOME (tb_welcome_get_type ())
G_DECLARE_FINAL_TYPE (TbWelcome, tb_welcome, TB, WELCOME, TbView)
