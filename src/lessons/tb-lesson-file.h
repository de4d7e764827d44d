/* Lesson files: a title, and steps that each ask a question about a scene and then answer it. docs/lessons.md
 * has the format. Every text is plain, never markup. Any thread. */
#pragma once

#include "io/tb-document.h"
#include "scene/tb-key.h"

#define TB_LESSON_SUFFIX ".texlesson"
#define TB_LESSON_MAX_BYTES (1 << 20)
#define TB_LESSON_MAX_CHOICES 4

/* What is on screen while a step asks, or once it has answered. */
typedef struct
{
  char *text;
  char *settings; /* scene keys, the lesson's own first */
  const char *view;
  const char *details; /* a page beside the pictures, or a section of the pixel's; may be NULL */
  gboolean has_pin;
  int pin[2];
  TbDocument document; /* empty until tb_lesson_open() fills it */
} TbLessonState;

typedef struct
{
  char *source;
  const TbKey *control; /* may be NULL */
  gboolean outlines;
  TbLessonState question;
  TbLessonState answer; /* its text is NULL in a step that has none */
  int n_choices;
  char *choices[TB_LESSON_MAX_CHOICES];
  int correct;
} TbLessonStep;

/* Counted, and immutable once it is open. */
typedef struct
{
  char *title;
  GPtrArray *steps; /* of TbLessonStep; at least one */
  char *next;       /* the location of the lesson that follows it, or NULL */
} TbLesson;

/* With `translates`, the texts are looked up in Texelbench's own catalogue. An error names the line. */
TbLesson *tb_lesson_file_parse (GBytes *xml, gboolean translates, GError **error);

TbLesson *tb_lesson_ref (TbLesson *lesson);
void tb_lesson_unref (TbLesson *lesson);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbLesson, tb_lesson_unref)
