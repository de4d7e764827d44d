/* The scene's sampler as source code, live, with the lines that have just changed marked. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_CODE_PAGE (tb_code_page_get_type ())
G_DECLARE_FINAL_TYPE (TbCodePage, tb_code_page, TB, CODE_PAGE, TbView)
