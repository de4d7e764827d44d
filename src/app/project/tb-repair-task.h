/* Writes a fixed copy of a project from the window, and says what it did. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "project/tb-check.h"

/* Asks for the name of a new folder first. */
void tb_repair_task_ask (TbActionContext *context, TbProject *project, GPtrArray *checks);

/* Writes the project that was last asked about. With `force`, files of the same names are replaced. */
void tb_repair_task_begin (TbActionContext *context, const char *folder, gboolean force);
