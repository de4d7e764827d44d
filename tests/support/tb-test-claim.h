/* The claims that a lesson makes, as its <?check …?> lines state them, measured on the engine.
 * docs/lessons.md lists the words. */
#pragma once

#include "lessons/tb-lesson-file.h"

/* Runs one line, starting from the step's answer, or its question if it has none. Returns what did not hold,
 * or NULL. The numbers that the line checked are appended to `numbers`, as doubles. */
char *tb_test_claims_check (const TbLessonStep *step, const char *line, GArray *numbers);
