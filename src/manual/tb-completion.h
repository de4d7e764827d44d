/* Each appends a script for bash-completion. */
#pragma once

#include <glib.h>

void tb_completion_write_window (GString *script);
void tb_completion_write_cli (GString *script);
