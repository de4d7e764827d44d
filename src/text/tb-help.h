/* The parts of --help that both programs print. */
#pragma once

#include "scene/tb-key.h"

/* The options of TbArguments; for describing, not for parsing. */
extern const GOptionEntry tb_help_common_options[];

/* The entries of the help, which the manual pages share: something to type, and its translated meaning. */
typedef void (*TbHelpFunc) (gpointer data, const char *term, const char *text);
void tb_help_list_options (const GOptionEntry *entries, TbHelpFunc func, gpointer data);
void tb_help_list_keys (TbKeyGroup group, TbHelpFunc func, gpointer data);
void tb_help_list_samples (TbHelpFunc func, gpointer data);
void tb_help_list_gallery (TbHelpFunc func, gpointer data);

/* The column where an entry's text begins. */
#define TB_HELP_INDENT 22

/* One entry of a list: a term, and its text wrapped in a column beside or below it. */
void tb_help_append_entry (GString *help, const char *term, const char *text);

void tb_help_append_options (GString *help, const GOptionEntry *entries);

/* The options of TbArguments, every scene key, and the samples. */
void tb_help_append_common (GString *help);
