/* What the check and fix commands share. */
#pragma once

#include "cli/tb-command.h"
#include "project/tb-check.h"

/* Lists and checks the invocation's paths, with progress on a terminal. The checks hold their project. */
GPtrArray *tb_checking_run (TbInvocation *invocation, const char *excluded, TbCheckFlags flags,
                            TbProject **project, GError **error);

/* Adds the check's fields to `json`, and to the text a line for each finding and whatever was not looked at.
 */
void tb_checking_add (TbInvocation *invocation, JsonObject *json, const TbCheck *check);

/* Ends a check's answer with what to type next: --engine, and the fix command if that has a cure to write. */
void tb_checking_add_next_steps (TbInvocation *invocation, const GPtrArray *checks);
