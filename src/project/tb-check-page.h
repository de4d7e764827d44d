/* A project's checks as one HTML page that needs no other file. Any thread. */
#pragma once

#include "project/tb-check.h"

/* It shows the crops of checks made with TB_CHECK_CROPS. */
GBytes *tb_check_page_new (const TbProject *project, const GPtrArray *checks);

/* Whether the file is such a page. */
gboolean tb_check_page_is_at (const char *path);
