/* One page of a lesson as it is read, from top to bottom: terms, question, controls, choices, answer and
 * code. Its buttons activate win.lesson-answer. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_LESSON_NO_CHOICE (-1)

#define TB_TYPE_LESSON_SHEET (tb_lesson_sheet_get_type ())
G_DECLARE_FINAL_TYPE (TbLessonSheet, tb_lesson_sheet, TB, LESSON_SHEET, TbView)

/* It shows the question. With `is_opening`, the terms follow the text that leads up to them.
 *
 * Each page takes a new sheet, as GTK 4.8 measures a box wrongly that gained wrapping labels while hidden. */
TbLessonSheet *tb_lesson_sheet_new (TbSession *session, const TbLessonStep *step, gboolean is_opening);

void tb_lesson_sheet_answer (TbLessonSheet *self, const TbLessonStep *step, int choice);
