/* Writes the lesson that is open as a web page. */
#pragma once

#include "app/actions/tb-action-context.h"

/* Asks where to. */
void tb_lesson_export_ask (TbActionContext *context);

/* Replaces a file that is in the way, as the dialog has asked about that. */
void tb_lesson_export_begin (TbActionContext *context, const char *path);
