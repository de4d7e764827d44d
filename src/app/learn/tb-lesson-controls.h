/* The controls of one step of a lesson. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_LESSON_CONTROLS (tb_lesson_controls_get_type ())
G_DECLARE_FINAL_TYPE (TbLessonControls, tb_lesson_controls, TB, LESSON_CONTROLS, TbView)

/* It hides for a step that has none. */
void tb_lesson_controls_add_rows (TbLessonControls *self, const TbLessonStep *step);
