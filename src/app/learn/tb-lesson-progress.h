/* How far the person has come in each built-in lesson, kept in the settings. */
#pragma once

#include "lessons/tb-lesson-file.h"

typedef struct
{
  int page; /* to resume at */
  gboolean is_finished;
} TbLessonProgress;

/* A lesson from a file has none, and setting it does nothing. */
TbLessonProgress tb_lesson_progress_get (const TbLesson *lesson);
void tb_lesson_progress_set (const TbLesson *lesson, TbLessonProgress progress);

/* "Step 2 of 5", or what the page is if it is no step. */
char *tb_lesson_progress_dup_place (const TbLesson *lesson, int page);
