/* Writes a fixed copy of a project from the window, and says what it did. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "project/tb-check.h"

/* Asks for the name of a new folder first. */
void tb_repair_task_ask (TbActionContext *context, TbProject *project, GPtrArray *checks);

/* The same with the folder already named. */
void tb_repair_task_write (TbActionContext *context, TbProject *project, GPtrArray *checks,
                           const char *folder);
