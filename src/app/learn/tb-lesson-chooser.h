/* The list of built-in lessons, with the person's progress in each. */
#pragma once

#include "app/actions/tb-action-context.h"

/* Adds win.lessons, which shows the list, and win.open-lesson, which asks for a lesson file. */
void tb_lesson_chooser_install (TbActionContext *context);
