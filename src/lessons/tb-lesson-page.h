/* A lesson as one HTML page that needs nothing else: its pictures, questions and controls. Runs on the
 * runtime's thread. */
#pragma once

#include "lessons/tb-lesson.h"

#define TB_LESSON_PAGE_SUFFIX ".html"

/* A lesson is refused past these: the side of a frame, its questions' and answers' frames together, and the
 * size of the page. */
#define TB_LESSON_PAGE_MAX_SIDE 2048
#define TB_LESSON_PAGE_MAX_MEGAPIXELS 32
#define TB_LESSON_PAGE_MAX_MEGABYTES 32

/* `lesson` comes from tb_lesson_open(). `progress` and `cancellable` may be NULL. */
GBytes *tb_lesson_page_render (const TbLesson *lesson, TbRuntime *runtime, TbProgress *progress,
                               GCancellable *cancellable, GError **error);

/* Writes all of it or nothing. Without `force`, a file in the way is G_IO_ERROR_EXISTS: ask, and run it
 * again. `location` is where the lesson was opened from. Neither that nor any of its images is ever replaced.
 */
gboolean tb_lesson_page_write (const TbLesson *lesson, const char *location, const char *path, gboolean force,
                               TbRuntime *runtime, TbProgress *progress, GCancellable *cancellable,
                               GError **error);

/* A name to propose for the file, made from the title. Any thread. */
char *tb_lesson_page_dup_name (const TbLesson *lesson);
