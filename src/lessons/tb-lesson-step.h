/* One step of a lesson, and what the attributes of its elements mean. docs/lessons.md has the format. Every
 * text is plain, never markup. Any thread. */
#pragma once

#include "io/tb-document.h"
#include "scene/tb-key.h"

#define TB_LESSON_MAX_CHOICES 4
#define TB_LESSON_MAX_CONTROLS 3
#define TB_LESSON_MAX_TERMS 4

typedef enum
{
  TB_LESSON_VIEW_PICTURE,      /* the reference's, alone */
  TB_LESSON_VIEW_BEFORE_AFTER, /* the question's scene beside the present one */
  TB_LESSON_VIEW_SPACE,
  TB_LESSON_VIEW_CONTACT_SHEET, /* of the first control's key */
  TB_LESSON_VIEW_CODE,
  TB_LESSON_VIEW_DRIFT, /* the reference's picture, with the camera moving */
  TB_LESSON_VIEW_DRIVER,
  TB_LESSON_VIEW_SEAMS,
  TB_LESSON_VIEW_LEVELS,
  TB_LESSON_VIEW_PYRAMID,
} TbLessonView;

/* What is on screen while a step asks, or once it has answered. */
typedef struct
{
  char *text;
  char *settings; /* scene keys, the lesson's own first */
  TbLessonView view;
  const char *details; /* a page of the details, or a section of the pixel's; may be NULL */
  char *gpu;           /* the simulated GPU that stands in for the driver; may be NULL */
  gboolean has_pin;
  int pin[2];
  TbDocument document; /* empty until tb_lesson_open() fills it */
} TbLessonState;

typedef struct
{
  char *name;
  char *definition;
} TbLessonTerm;

typedef struct
{
  char *source;
  int n_controls;
  const TbKey *controls[TB_LESSON_MAX_CONTROLS];
  gboolean outlines;
  int n_terms;
  TbLessonTerm terms[TB_LESSON_MAX_TERMS];
  TbLessonState question;
  TbLessonState answer; /* its text is NULL in a step that has none */
  char *code;           /* lines without their common indent; may be NULL */
  int n_choices;
  char *choices[TB_LESSON_MAX_CHOICES];
  int correct;
} TbLessonStep;

/* As the file gives them. Any may be NULL. */
typedef struct
{
  const char *scene, *view, *details, *pin, *gpu;
} TbLessonAttributes;

TbLessonStep *tb_lesson_step_new (void);
void tb_lesson_step_free (TbLessonStep *step);

/* `names` are keys with spaces between. */
gboolean tb_lesson_step_read_controls (TbLessonStep *step, const char *names, GError **error);

/* The answer, or the question of a step that has none. */
const TbLessonState *tb_lesson_step_get_last_state (const TbLessonStep *step);

/* Makes `state` that of `before` with the attributes applied, and leaves its text alone. */
gboolean tb_lesson_state_read (TbLessonState *state, const TbLessonState *before,
                               const TbLessonAttributes *given, GError **error);
