/* A thin progress bar that shows while a query is running, once it has run for a moment. */
#pragma once

#include "app/session/tb-query.h"

#define TB_TYPE_QUERY_BAR (tb_query_bar_get_type ())
G_DECLARE_FINAL_TYPE (TbQueryBar, tb_query_bar, TB, QUERY_BAR, AdwBin)

/* Call it whenever the query may have started. */
void tb_query_bar_watch (TbQueryBar *self, const TbQuery *query);
