/* Runs texelbench-cli as a person's script would. A test that uses it lists `cli_exe` under `needs`. */
#pragma once

#include <json-glib/json-glib.h>

#include "support/tb-test-folder.h"

const char *tb_test_cli_get_path (void);

/* Each runs in `folder`. `line` is split as a shell would split it, and may start with NAME=VALUE words. */

/* Asserts the exit status and silence on standard error. Returns standard output. */
char *tb_test_cli_run (TbTestFolder *folder, const char *line, int status);

/* The same, but standard error may say something, which goes to `errors`. */
char *tb_test_cli_run_noting (TbTestFolder *folder, const char *line, int status, char **errors);

/* The same as the first, with --json. */
JsonObject *tb_test_cli_run_json (TbTestFolder *folder, const char *line, int status);

/* Asserts status 2, no output, and one line on standard error that contains `cause`. */
void tb_test_cli_assert_fails (TbTestFolder *folder, const char *line, const char *cause);
