/* The side panel that leads through a lesson: one page's words and controls, and the way to the next. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/views/tb-contact-sheet-view.h"

#define TB_TYPE_LESSON_PANEL (tb_lesson_panel_get_type ())
G_DECLARE_FINAL_TYPE (TbLessonPanel, tb_lesson_panel, TB, LESSON_PANEL, TbView)

/* Adds the lesson's actions to the window. The panel shows itself while the session has a lesson. */
void tb_lesson_panel_install (TbLessonPanel *self, TbActionContext *context,
                              TbContactSheetView *contact_sheet);
