/* The parts of --help that both programs print. */
#pragma once

#include <glib.h>

/* The column where an entry's text begins. */
#define TB_HELP_INDENT 22

/* One entry of a list: a term, and its text wrapped in a column beside or below it. */
void tb_help_append_entry (GString *help, const char *term, const char *text);

void tb_help_append_options (GString *help, const GOptionEntry *entries);

/* The options of TbArguments, every scene key, and the samples. */
void tb_help_append_common (GString *help);
