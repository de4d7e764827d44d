/* The diagnosis of the view, kept up to date: each cause with its place and its cure, and the sweep. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_CAUSE_PAGE (tb_cause_page_get_type ())
G_DECLARE_FINAL_TYPE (TbCausePage, tb_cause_page, TB, CAUSE_PAGE, TbView)
