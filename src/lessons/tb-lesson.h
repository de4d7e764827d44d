/* The built-in lessons, and opening a lesson: reading it, loading its images and checking its scenes. */
#pragma once

#include "lessons/tb-lesson-file.h"
#include "runtime/tb-runtime.h"

#define TB_LESSON_PREFIX "lesson:"

/* The built-in lessons are numbered from 1, and each is at the location lesson:NUMBER. Any thread. */
int tb_lesson_count (void);
char *tb_lesson_dup_location (int number);

/* Its words, with no document opened. */
TbLesson *tb_lesson_read_built_in (int number, GError **error);

/* Whether it names a lesson, built in or in a file, rather than a source. */
gboolean tb_lesson_is_location (const char *location);

/* Every document of the lesson is valid and has a fixed size. Runs on the runtime's thread. */
TbLesson *tb_lesson_open (const char *location, TbRuntime *runtime, TbProgress *progress,
                          GCancellable *cancellable, GError **error);
