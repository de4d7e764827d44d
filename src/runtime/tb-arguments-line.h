/* Lines for a shell. Any thread. */
#pragma once

#include <glib.h>

/* Adds a space and the word, quoted if a shell would take it for anything else. */
void tb_arguments_line_append (GString *line, const char *word);
