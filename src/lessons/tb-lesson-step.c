#include "lessons/tb-lesson-step.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "runtime/tb-simulation.h"

static const char *const views[] = {
  [TB_LESSON_VIEW_PICTURE] = "picture",
  [TB_LESSON_VIEW_BEFORE_AFTER] = "before-after",
  [TB_LESSON_VIEW_SPACE] = "space",
  [TB_LESSON_VIEW_CONTACT_SHEET] = "contact-sheet",
  [TB_LESSON_VIEW_CODE] = "code",
  [TB_LESSON_VIEW_DRIFT] = "drift",
  [TB_LESSON_VIEW_DRIVER] = "driver",
  [TB_LESSON_VIEW_SEAMS] = "seams",
  [TB_LESSON_VIEW_LEVELS] = "levels",
  [TB_LESSON_VIEW_PYRAMID] = "pyramid",
  NULL,
};
static const char *const pages[] = { "pixel", "footprint", "levels", "taps", "seams", "causes", NULL };

TbLessonStep *
tb_lesson_step_new (void)
{
  TbLessonStep *step = g_new0 (TbLessonStep, 1);

  step->correct = -1;
  return step;
}

static void
state_clear (TbLessonState *state)
{
  g_free (state->text);
  g_free (state->settings);
  g_free (state->gpu);
  tb_document_clear (&state->document);
}

void
tb_lesson_step_free (TbLessonStep *step)
{
  g_free (step->source);
  g_free (step->code);
  state_clear (&step->question);
  state_clear (&step->answer);
  for (int i = 0; i < step->n_choices; i++)
    g_free (step->choices[i]);
  for (int i = 0; i < step->n_terms; i++)
    {
      g_free (step->terms[i].name);
      g_free (step->terms[i].definition);
    }
  g_free (step);
}

gboolean
tb_lesson_step_read_controls (TbLessonStep *step, const char *names, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (names, " \t\r\n", -1);

  for (char **word = words; *word; word++)
    {
      if (!**word)
        continue;
      if (step->n_controls == TB_LESSON_MAX_CONTROLS)
        {
          g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("A step has at most %d controls"),
                       TB_LESSON_MAX_CONTROLS);
          return FALSE;
        }
      if (!(step->controls[step->n_controls++] = tb_key_find (*word, error)))
        return FALSE;
    }
  return TRUE;
}

const TbLessonState *
tb_lesson_step_get_last_state (const TbLessonStep *step)
{
  return step->answer.text ? &step->answer : &step->question;
}

/* The index of `value` among the names, or -1. */
static int
find_name (const char *attribute, const char *value, const char *const *names, GError **error)
{
  for (int i = 0; names[i]; i++)
    if (g_ascii_strcasecmp (names[i], value) == 0)
      return i;

  g_autofree char *list = g_strjoinv (", ", (char **) names);
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("%s cannot be “%s”; it is one of %s"), attribute, value,
               list);
  return -1;
}

static gboolean
read_pin (TbLessonState *state, const char *value, GError **error)
{
  g_auto (GStrv) numbers = g_strsplit (value, ",", -1);

  state->has_pin = g_strv_length (numbers) == 2;
  for (int axis = 0; state->has_pin && axis < 2; axis++)
    {
      guint64 number = 0;

      state->has_pin =
          g_ascii_string_to_unsigned (g_strstrip (numbers[axis]), 10, 0, TB_MAX_FRAME_SIDE, &number, NULL);
      state->pin[axis] = (int) number;
    }
  if (!state->has_pin)
    g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                 _ ("pin cannot be “%s”; it is a pixel’s x and y, such as 12,40"), value);
  return state->has_pin;
}

gboolean
tb_lesson_state_read (TbLessonState *state, const TbLessonState *before, const TbLessonAttributes *given,
                      GError **error)
{
  char *text = state->text;
  TbScene scratch;
  int index = 0;

  *state = *before;
  state->text = text;
  state->settings = g_strjoin (" ", before->settings, given->scene, NULL);
  state->gpu = g_strdup (given->gpu ? given->gpu : before->gpu);

  /* Trying the keys now lets the error name their line. */
  tb_scene_init (&scratch);
  if (!tb_scene_set_all (&scratch, state->settings, error))
    return FALSE;

  if (given->gpu && tb_simulation_find (given->gpu, error) < 0)
    return FALSE;
  if (given->view)
    {
      if ((index = find_name ("view", given->view, views, error)) < 0)
        return FALSE;
      state->view = index;
    }
  else if (given->gpu && state->view == TB_LESSON_VIEW_PICTURE)
    state->view = TB_LESSON_VIEW_DRIVER;

  if (given->details)
    {
      if ((index = find_name ("details", given->details, pages, error)) < 0)
        return FALSE;
      state->details = pages[index];
    }
  return !given->pin || read_pin (state, given->pin, error);
}
