/* Runs one of the system's programs, such as a validator. */
#pragma once

#include <glib.h>

/* Asserts status 0 and silence on standard error, and returns standard output. If the program is not
 * installed, it skips the test and returns NULL. `argv` ends with NULL. */
char *tb_test_tool_run (const char *const *argv);
