#include "lessons/tb-lesson-file.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"

#define VERSION 1
#define MAX_STEPS 100
#define MAX_TEXT 600
#define MAX_LABEL 60
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define OPTIONAL(type, name, target) G_MARKUP_COLLECT_##type | G_MARKUP_COLLECT_OPTIONAL, name, target

static const char *const views[] = { "driver", "seams", "levels", "pyramid", NULL };
static const char *const pages[] = { "pixel", "footprint", "levels", "taps", "seams", "causes", NULL };

typedef struct
{
  TbLesson *lesson;
  gboolean translates;
  gboolean has_begun;
  char *source; /* the lesson's, which its steps inherit, as they do its settings */
  char *settings;
  TbLessonStep *step;

  char **target; /* where the text of the open element goes, if it takes any */
  GString *text;
} Reader;

/* The attributes of <step> that <answer> may change. */
typedef struct
{
  const char *scene, *view, *details, *pin;
} StateAttributes;

#define STATE_ATTRIBUTES(a)                                                                                  \
  OPTIONAL (STRING, "scene", &(a).scene), OPTIONAL (STRING, "view", &(a).view),                              \
      OPTIONAL (STRING, "details", &(a).details), OPTIONAL (STRING, "pin", &(a).pin)

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (TB_ERROR, TB_ERROR_FILE, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
read_name (const char *attribute, const char *value, const char *const *names, const char **result,
           GError **error)
{
  if (!value)
    return TRUE;
  for (const char *const *name = names; *name; name++)
    if (g_ascii_strcasecmp (*name, value) == 0)
      {
        *result = *name;
        return TRUE;
      }

  g_autofree char *list = g_strjoinv (", ", (char **) names);
  return refuse (error, _ ("%s cannot be “%s”; it is one of %s"), attribute, value, list);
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
  return state->has_pin
         || refuse (error, _ ("pin cannot be “%s”; it is a pixel’s x and y, such as 12,40"), value);
}

/* Trying the keys now lets the error name their line. */
static gboolean
check_settings (const char *settings, GError **error)
{
  TbScene scratch;

  tb_scene_init (&scratch);
  return tb_scene_set_all (&scratch, settings, error);
}

static gboolean
read_state (TbLessonState *state, const TbLessonState *before, const StateAttributes *given, GError **error)
{
  *state = *before;
  state->text = NULL;
  state->settings = g_strjoin (" ", before->settings, given->scene, NULL);
  return check_settings (state->settings, error)
         && read_name ("view", given->view, views, &state->view, error)
         && read_name ("details", given->details, pages, &state->details, error)
         && (!given->pin || read_pin (state, given->pin, error));
}

static gboolean
expect_text (Reader *reader, const char *element, char **target, GError **error)
{
  if (*target)
    return refuse (error, _ ("There is a second <%s>"), element);
  reader->target = target;
  g_string_truncate (reader->text, 0);
  return TRUE;
}

static gboolean
begin_lesson (Reader *reader, const char **names, const char **values, GError **error)
{
  const char *version = NULL;
  const char *source = NULL;
  const char *scene = NULL;

  reader->has_begun = TRUE;
  if (!g_markup_collect_attributes ("lesson", names, values, error, G_MARKUP_COLLECT_STRING, "version",
                                    &version, OPTIONAL (STRING, "source", &source),
                                    OPTIONAL (STRING, "scene", &scene), G_MARKUP_COLLECT_INVALID))
    return FALSE;
  if (!g_ascii_string_to_unsigned (version, 10, 1, VERSION, NULL, NULL))
    return refuse (error, _ ("Its format version is “%s”, and this Texelbench reads up to %d"), version,
                   VERSION);

  reader->source = g_strdup (source);
  reader->settings = g_strdup (scene ? scene : "");
  return check_settings (reader->settings, error);
}

static gboolean
begin_step (Reader *reader, const char **names, const char **values, GError **error)
{
  TbLessonStep *step = reader->step = g_new0 (TbLessonStep, 1);
  StateAttributes given = { NULL };
  const char *source = NULL;
  const char *control = NULL;

  step->correct = -1;
  g_ptr_array_add (reader->lesson->steps, step);
  if (reader->lesson->steps->len > MAX_STEPS)
    return refuse (error, _ ("A lesson has at most %d steps"), MAX_STEPS);
  if (!g_markup_collect_attributes (
          "step", names, values, error, STATE_ATTRIBUTES (given), OPTIONAL (STRING, "source", &source),
          OPTIONAL (STRING, "control", &control), OPTIONAL (BOOLEAN, "outlines", &step->outlines),
          G_MARKUP_COLLECT_INVALID))
    return FALSE;

  if (!(step->source = g_strdup (source ? source : reader->source)))
    return refuse (error, _ ("The step needs a source, unless <lesson> has one"));
  if (control && !(step->control = tb_key_find (control, error)))
    return FALSE;
  if (control && !tb_key_has_control (step->control))
    return refuse (error, _ ("There is no control for “%s” among the settings"), control);
  return read_state (&step->question, &(TbLessonState){ .settings = reader->settings, .view = views[0] },
                     &given, error);
}

static gboolean
begin_choice (Reader *reader, const char **names, const char **values, GError **error)
{
  TbLessonStep *step = reader->step;
  gboolean is_correct = FALSE;

  if (!g_markup_collect_attributes ("choice", names, values, error,
                                    OPTIONAL (BOOLEAN, "correct", &is_correct), G_MARKUP_COLLECT_INVALID))
    return FALSE;
  if (step->n_choices == TB_LESSON_MAX_CHOICES)
    return refuse (error, _ ("A step has at most %d choices"), TB_LESSON_MAX_CHOICES);
  if (is_correct && step->correct >= 0)
    return refuse (error, _ ("Only one choice can be correct"));

  if (is_correct)
    step->correct = step->n_choices;
  return expect_text (reader, "choice", &step->choices[step->n_choices++], error);
}

static gboolean
begin_answer (Reader *reader, const char **names, const char **values, GError **error)
{
  TbLessonStep *step = reader->step;
  StateAttributes given = { NULL };

  return expect_text (reader, "answer", &step->answer.text, error)
         && g_markup_collect_attributes ("answer", names, values, error, STATE_ATTRIBUTES (given),
                                         G_MARKUP_COLLECT_INVALID)
         && read_state (&step->answer, &step->question, &given, error);
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names, const char **values,
          gpointer data, GError **error)
{
  Reader *reader = data;
  const GSList *above = g_markup_parse_context_get_element_stack (context)->next;
  g_autofree char *place = g_strconcat (above ? above->data : "", "/", element, NULL);
  gboolean is_title = g_str_equal (place, "lesson/title");

  if (g_str_equal (place, "/lesson") && !reader->has_begun)
    begin_lesson (reader, names, values, error);
  else if (g_str_equal (place, "lesson/step"))
    begin_step (reader, names, values, error);
  else if (g_str_equal (place, "step/choice"))
    begin_choice (reader, names, values, error);
  else if (g_str_equal (place, "step/answer"))
    begin_answer (reader, names, values, error);
  else if (is_title || g_str_equal (place, "step/question"))
    {
      if (g_markup_collect_attributes (element, names, values, error, G_MARKUP_COLLECT_INVALID, NULL))
        expect_text (reader, element, is_title ? &reader->lesson->title : &reader->step->question.text,
                     error);
    }
  else if (above)
    refuse (error, _ ("<%s> does not belong in <%s>"), element, (const char *) above->data);
  else
    refuse (error, _ ("The file must hold one <lesson> and nothing else"));
}

/* Runs of white space become one space, as they do for xgettext. */
static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *reader = data;
  GString *line = reader->text;

  for (gsize i = 0; i < length; i++)
    if (g_ascii_isspace (text[i]))
      {
        if (line->len > 0 && line->str[line->len - 1] != ' ')
          g_string_append_c (line, ' ');
      }
    else if (reader->target)
      g_string_append_c (line, text[i]);
    else
      {
        refuse (error, _ ("Text belongs in <title>, <question>, <choice> or <answer>"));
        return;
      }
}

static void
end_text (Reader *reader, const char *element, GError **error)
{
  const char *text = g_strchomp (reader->text->str);
  int limit = g_str_equal (element, "title") || g_str_equal (element, "choice") ? MAX_LABEL : MAX_TEXT;

  if (!*text || g_utf8_strlen (text, -1) > limit)
    refuse (error, _ ("<%s> takes from 1 to %d characters"), element, limit);
  else
    *reader->target = g_strdup (reader->translates ? _ (text) : text);
  reader->target = NULL;
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *reader = data;
  const TbLessonStep *step = reader->step;

  if (reader->target)
    end_text (reader, element, error);
  else if (!g_str_equal (element, "step"))
    return;
  else if (!step->question.text)
    refuse (error, _ ("The step needs a <question>"));
  else if (step->n_choices > 0 && (step->correct < 0 || !step->answer.text))
    refuse (error, _ ("A step with choices needs an <answer>, and a choice with correct=\"true\""));
}

static void
state_clear (TbLessonState *state)
{
  g_free (state->text);
  g_free (state->settings);
  tb_document_clear (&state->document);
}

static void
step_free (gpointer data)
{
  TbLessonStep *step = data;

  g_free (step->source);
  state_clear (&step->question);
  state_clear (&step->answer);
  for (int i = 0; i < step->n_choices; i++)
    g_free (step->choices[i]);
  g_free (step);
}

static gboolean
read_all (Reader *reader, GBytes *xml, GError **error)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (
      &parser, G_MARKUP_TREAT_CDATA_AS_TEXT | G_MARKUP_PREFIX_ERROR_POSITION, reader, NULL);
  gsize length = 0;
  const char *text = g_bytes_get_data (xml, &length);
  gsize skip = strlen (BYTE_ORDER_MARK);

  if (!g_utf8_validate_len (text, length, NULL))
    return refuse (error, _ ("It is not UTF-8 text; save it as UTF-8"));
  if (length < skip || memcmp (text, BYTE_ORDER_MARK, skip) != 0)
    skip = 0;
  if (length > skip
      && !(g_markup_parse_context_parse (context, text + skip, (gssize) (length - skip), error)
           && g_markup_parse_context_end_parse (context, error)))
    return FALSE;
  return (reader->lesson->title && reader->lesson->steps->len > 0)
         || refuse (error, _ ("A lesson needs a <title> and at least one <step>"));
}

TbLesson *
tb_lesson_file_parse (GBytes *xml, gboolean translates, GError **error)
{
  g_autoptr (TbLesson) lesson = g_atomic_rc_box_new0 (TbLesson);
  g_autoptr (GString) text = g_string_new (NULL);
  Reader reader = { .lesson = lesson, .translates = translates, .text = text };

  lesson->steps = g_ptr_array_new_with_free_func (step_free);

  gboolean is_read = read_all (&reader, xml, error);
  g_free (reader.source);
  g_free (reader.settings);
  return is_read ? g_steal_pointer (&lesson) : NULL;
}

TbLesson *
tb_lesson_ref (TbLesson *lesson)
{
  return g_atomic_rc_box_acquire (lesson);
}

static void
lesson_clear (gpointer data)
{
  TbLesson *lesson = data;

  g_free (lesson->title);
  g_free (lesson->next);
  g_ptr_array_unref (lesson->steps);
}

void
tb_lesson_unref (TbLesson *lesson)
{
  g_atomic_rc_box_release_full (lesson, lesson_clear);
}
