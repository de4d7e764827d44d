/* Puts a lesson's pictures on the stage. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "app/views/tb-contact-sheet-view.h"

/* Sets the view that `state` asks for, which is the step's question or answer. It leaves the scene alone. */
void tb_lesson_display_show (TbActionContext *context, TbContactSheetView *contact_sheet,
                             const TbLessonStep *step, const TbLessonState *state);

/* Undoes what the session does not bring back by itself when a lesson ends. */
void tb_lesson_display_end (TbActionContext *context, TbContactSheetView *contact_sheet);
