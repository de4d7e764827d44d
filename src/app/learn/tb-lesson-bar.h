/* Leads through the session's lesson: it sets each step's scene, points at its control, asks, and answers. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/details/tb-inspector.h"
#include "app/settings/tb-controls.h"

#define TB_TYPE_LESSON_BAR (tb_lesson_bar_get_type ())
G_DECLARE_FINAL_TYPE (TbLessonBar, tb_lesson_bar, TB, LESSON_BAR, TbView)

/* Adds the lesson actions to the bar's window, and lists the built-in lessons in `menu`. Call it before
 * anything else watches the window's close-request, which should see the person's own scene. */
void tb_lesson_bar_install (TbLessonBar *self, TbActionContext *context, TbControls *controls,
                            TbInspector *inspector, GMenu *menu);
