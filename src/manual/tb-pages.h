/* The pages that list keys and commands. Each function appends a whole file. */
#pragma once

#include <glib.h>

void tb_pages_write_window_manual (GString *text);
void tb_pages_write_cli_manual (GString *text);
void tb_pages_write_keys_doc (GString *text);
void tb_pages_write_commands_doc (GString *text);
