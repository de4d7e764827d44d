/* What a lesson's panel tells of the picture: the pinned pixel's colour, and the details that a step asks
 * for.
 */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_LESSON_DETAILS (tb_lesson_details_get_type ())
G_DECLARE_FINAL_TYPE (TbLessonDetails, tb_lesson_details, TB, LESSON_DETAILS, TbView)

/* `name` is a TbLessonState's `details`, or NULL for the colour alone. */
void tb_lesson_details_show (TbLessonDetails *self, const char *name);
