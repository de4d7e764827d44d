/* Finds words in the manual. */
#pragma once

#include "app/help/tb-help-page.h"

/* A TbHelpPlace for each block that has the beginnings of all the words, whatever their case. Those that the
 * words name come first: a heading, or a row by its first cell. */
GArray *tb_help_search (const GPtrArray *pages, const char *words);

/* The heading that a place is under. */
const char *tb_help_place_get_section (TbHelpPlace place);
