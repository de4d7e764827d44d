/* Lesson files: a title, and steps that each ask a question about a scene and then answer it. docs/lessons.md
 * has the format. Every text is plain, never markup. Any thread. */
#pragma once

#include "lessons/tb-lesson-step.h"

#define TB_LESSON_SUFFIX ".texlesson"
#define TB_LESSON_MAX_BYTES (1 << 20)

/* Counted, and immutable once it is open. */
typedef struct
{
  int version;
  char *location; /* NULL until tb_lesson_open() sets it */
  int number;     /* of a built-in lesson, or else 0 */
  char *title;

  /* Steps with only a question, which holds their text. Either may be NULL. */
  TbLessonStep *opening;
  TbLessonStep *recap;

  GPtrArray *steps; /* of TbLessonStep; at least one */
  char *next;       /* the location of the lesson that follows it, or NULL */
} TbLesson;

/* With `translates`, the texts are looked up in Texelbench's own catalogue. An error names the line. */
TbLesson *tb_lesson_file_parse (GBytes *xml, gboolean translates, GError **error);

/* The pages are the opening, the steps and the recap, from 0. */
int tb_lesson_count_pages (const TbLesson *lesson);
TbLessonStep *tb_lesson_get_page (const TbLesson *lesson, int page);

TbLesson *tb_lesson_ref (TbLesson *lesson);
void tb_lesson_unref (TbLesson *lesson);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbLesson, tb_lesson_unref)
