/* Runs texelbench-cli as a person's script would. A test that uses it lists `cli_exe` under `needs`. */
#pragma once

#include <json-glib/json-glib.h>

#include "support/tb-test-folder.h"

/* Each runs in `folder`. `line` is split as a shell would split it, and may start with NAME=VALUE words. */

/* Asserts the exit status and silence on standard error. Returns standard output. */
char *tb_test_cli_run (TbTestFolder *folder, const char *line, int status);

/* The same with --json. */
JsonObject *tb_test_cli_run_json (TbTestFolder *folder, const char *line, int status);

/* Asserts status 2, no output, and one line on standard error that contains `cause`. */
void tb_test_cli_assert_fails (TbTestFolder *folder, const char *line, const char *cause);
