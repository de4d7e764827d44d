/* White space in a lesson file's text. Any thread. */
#pragma once

#include <glib.h>

/* Each run becomes one space, as it does for xgettext, and there is none at the ends. */
char *tb_lesson_text_dup_prose (const char *raw);

/* Keeps the line breaks, without the blank lines at the ends and the indent that all lines share. */
char *tb_lesson_text_dup_code (const char *raw);
