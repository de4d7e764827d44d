#include "lessons/tb-lesson-file.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "lessons/tb-lesson-text.h"

#define VERSION 2
#define MAX_STEPS 100
#define MAX_TEXT 600
#define MAX_LABEL 60
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

#define OPTIONAL(type, name, target) G_MARKUP_COLLECT_##type | G_MARKUP_COLLECT_OPTIONAL, name, target

/* What the opening or the recap says of its own picture. */
typedef struct
{
  gboolean has_scene, has_view;
} Aside;

typedef struct
{
  TbLesson *lesson;
  gboolean translates;
  gboolean has_begun;
  char *source; /* the lesson's, which its steps inherit, as they do its settings */
  TbLessonState start;
  TbLessonStep *step; /* the one that is being read, or the opening or the recap */
  Aside asides[2];

  /* The open elements that take text, outermost first: a term may stand amid the opening's. */
  int depth;
  char **targets[2];
  GString *texts[2];
} Reader;

/* The attributes of <step> that <answer> may change. */
#define STATE_ATTRIBUTES(a)                                                                                  \
  OPTIONAL (STRING, "scene", &(a).scene), OPTIONAL (STRING, "view", &(a).view),                              \
      OPTIONAL (STRING, "details", &(a).details), OPTIONAL (STRING, "pin", &(a).pin),                        \
      OPTIONAL (STRING, "gpu", &(a).gpu)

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
expect_text (Reader *reader, const char *element, char **target, GError **error)
{
  if (*target)
    return refuse (error, _ ("There is a second <%s>"), element);
  reader->targets[reader->depth] = target;
  g_string_truncate (reader->texts[reader->depth++], 0);
  return TRUE;
}

static gboolean
store_text (Reader *reader, const char *element, const char *raw, char **target, GError **error)
{
  gboolean is_code = g_str_equal (element, "code");
  int limit = g_strv_contains ((const char *[]){ "title", "choice", "term name", NULL }, element) ? MAX_LABEL
                                                                                                  : MAX_TEXT;
  g_autofree char *text = is_code ? tb_lesson_text_dup_code (raw) : tb_lesson_text_dup_prose (raw);

  if (*target && !*text)
    return TRUE;
  if (*target)
    return refuse (error, _ ("<%s> has text both in a <text> and outside it"), element);
  if (!*text || g_utf8_strlen (text, -1) > limit)
    return refuse (error, _ ("<%s> takes from 1 to %d characters"), element, limit);
  *target = g_strdup (reader->translates && !is_code ? _ (text) : text);
  return TRUE;
}

static gboolean
begin_lesson (Reader *reader, const char **names, const char **values, GError **error)
{
  const char *version = NULL;
  const char *source = NULL;
  const char *scene = NULL;
  guint64 number = 0;

  reader->has_begun = TRUE;
  if (!g_markup_collect_attributes ("lesson", names, values, error, G_MARKUP_COLLECT_STRING, "version",
                                    &version, OPTIONAL (STRING, "source", &source),
                                    OPTIONAL (STRING, "scene", &scene), G_MARKUP_COLLECT_INVALID))
    return FALSE;
  if (!g_ascii_string_to_unsigned (version, 10, 1, VERSION, &number, NULL))
    return refuse (error, _ ("Its format version is “%s”, and this Texelbench reads up to %d"), version,
                   VERSION);

  reader->source = g_strdup (source);
  reader->lesson->version = (int) number;
  return tb_lesson_state_read (&reader->start, &(TbLessonState){ .settings = (char[]){ "" } },
                               &(TbLessonAttributes){ .scene = scene }, error);
}

static gboolean
begin_step (Reader *reader, const char **names, const char **values, GError **error)
{
  TbLessonStep *step = reader->step = tb_lesson_step_new ();
  TbLessonAttributes given = { NULL };
  const char *source = NULL;
  const char *control = NULL;

  g_ptr_array_add (reader->lesson->steps, step);
  if (reader->lesson->recap)
    return refuse (error, _ ("<recap> comes after the last step"));
  if (reader->lesson->steps->len > MAX_STEPS)
    return refuse (error, _ ("A lesson has at most %d steps"), MAX_STEPS);
  if (!g_markup_collect_attributes (
          "step", names, values, error, STATE_ATTRIBUTES (given), OPTIONAL (STRING, "source", &source),
          OPTIONAL (STRING, "control", &control), OPTIONAL (BOOLEAN, "outlines", &step->outlines),
          G_MARKUP_COLLECT_INVALID))
    return FALSE;

  if (!(step->source = g_strdup (source ? source : reader->source)))
    return refuse (error, _ ("The step needs a source, unless <lesson> has one"));
  return (!control || tb_lesson_step_read_controls (step, control, error))
         && tb_lesson_state_read (&step->question, &reader->start, &given, error);
}

/* The opening or the recap. What it leaves unsaid is filled in once the steps are known. */
static gboolean
begin_aside (Reader *reader, const char *element, const char **names, const char **values, GError **error)
{
  gboolean is_opening = g_str_equal (element, "opening");
  TbLessonStep **slot = is_opening ? &reader->lesson->opening : &reader->lesson->recap;
  Aside *aside = &reader->asides[!is_opening];
  TbLessonAttributes given = { NULL };

  if (*slot)
    return refuse (error, _ ("There is a second <%s>"), element);

  TbLessonStep *step = reader->step = *slot = tb_lesson_step_new ();
  if (is_opening && reader->lesson->steps->len > 0)
    return refuse (error, _ ("<opening> comes before the first step"));
  if (!g_markup_collect_attributes (
          element, names, values, error, STATE_ATTRIBUTES (given), OPTIONAL (STRDUP, "source", &step->source),
          OPTIONAL (BOOLEAN, "outlines", &step->outlines), G_MARKUP_COLLECT_INVALID))
    return FALSE;

  *aside = (Aside){ .has_scene = step->source || given.scene, .has_view = given.view || given.gpu };
  return tb_lesson_state_read (&step->question, &reader->start, &given, error)
         && expect_text (reader, element, &step->question.text, error);
}

static gboolean
begin_term (Reader *reader, const char **names, const char **values, GError **error)
{
  TbLessonStep *step = reader->step;
  const char *name = NULL;

  if (!g_markup_collect_attributes ("term", names, values, error, G_MARKUP_COLLECT_STRING, "name", &name,
                                    G_MARKUP_COLLECT_INVALID))
    return FALSE;
  if (step->n_terms == TB_LESSON_MAX_TERMS)
    return refuse (error, _ ("A step or an opening has at most %d terms"), TB_LESSON_MAX_TERMS);

  TbLessonTerm *term = &step->terms[step->n_terms++];
  return store_text (reader, "term name", name, &term->name, error)
         && expect_text (reader, "term", &term->definition, error);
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
  TbLessonAttributes given = { NULL };

  return expect_text (reader, "answer", &step->answer.text, error)
         && g_markup_collect_attributes ("answer", names, values, error, STATE_ATTRIBUTES (given),
                                         G_MARKUP_COLLECT_INVALID)
         && tb_lesson_state_read (&step->answer, &step->question, &given, error);
}

/* Where the text goes of an element that has no attributes, or NULL. */
static char **
find_plain_text (Reader *reader, const char *place)
{
  if (g_str_equal (place, "lesson/title"))
    return &reader->lesson->title;
  if (g_str_equal (place, "step/question") || g_str_equal (place, "opening/text"))
    return &reader->step->question.text;
  return g_str_equal (place, "step/code") ? &reader->step->code : NULL;
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names, const char **values,
          gpointer data, GError **error)
{
  Reader *reader = data;
  const GSList *above = g_markup_parse_context_get_element_stack (context)->next;
  g_autofree char *place = g_strconcat (above ? above->data : "", "/", element, NULL);
  char **plain = find_plain_text (reader, place);

  if (g_str_equal (place, "/lesson") && !reader->has_begun)
    begin_lesson (reader, names, values, error);
  else if (g_str_equal (place, "lesson/step"))
    begin_step (reader, names, values, error);
  else if (g_str_equal (place, "step/choice"))
    begin_choice (reader, names, values, error);
  else if (g_str_equal (place, "step/answer"))
    begin_answer (reader, names, values, error);
  else if (g_str_equal (place, "lesson/opening") || g_str_equal (place, "lesson/recap"))
    begin_aside (reader, element, names, values, error);
  else if (g_str_equal (place, "step/term") || g_str_equal (place, "opening/term"))
    begin_term (reader, names, values, error);
  else if (plain)
    {
      if (g_markup_collect_attributes (element, names, values, error, G_MARKUP_COLLECT_INVALID, NULL))
        expect_text (reader, element, plain, error);
    }
  else if (above)
    refuse (error, _ ("<%s> does not belong in <%s>"), element, (const char *) above->data);
  else
    refuse (error, _ ("The file must hold one <lesson> and nothing else"));
}

static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
  Reader *reader = data;
  g_autofree char *piece = g_strndup (text, length);

  if (reader->depth > 0)
    g_string_append (reader->texts[reader->depth - 1], piece);
  else if (*g_strstrip (piece))
    refuse (error, _ ("Text belongs in an element such as <title>, <question> or <answer>"));
}

static gboolean
has_view (const TbLessonStep *step, TbLessonView view)
{
  return step->question.view == view || tb_lesson_step_get_last_state (step)->view == view;
}

static gboolean
end_step (Reader *reader, GError **error)
{
  TbLessonStep *step = reader->step;

  if (!step->question.text)
    return refuse (error, _ ("The step needs a <question>"));
  if (step->n_choices > 0 && (step->correct < 0 || !step->answer.text))
    return refuse (error, _ ("A step with choices needs an <answer>, and a choice with correct=\"true\""));
  if (step->n_controls == 0 && has_view (step, TB_LESSON_VIEW_CONTACT_SHEET))
    return refuse (error, _ ("A contact sheet needs a control, whose key it varies"));

  /* In version 1, a pin brings the inspector. */
  for (int i = 0; reader->lesson->version == 1 && i < 2; i++)
    {
      TbLessonState *state = i ? &step->answer : &step->question;

      if (state->has_pin && !state->details)
        state->details = "pixel";
    }
  return TRUE;
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *reader = data;

  if (reader->depth > 0)
    {
      reader->depth--;
      if (!store_text (reader, element, reader->texts[reader->depth]->str, reader->targets[reader->depth],
                       error))
        return;
    }
  if (g_strv_contains ((const char *[]){ "step", "opening", "recap", NULL }, element))
    end_step (reader, error);
}

/* Gives the opening or the recap what it left unsaid, from the step beside it. */
static void
complete_aside (Reader *reader, TbLessonStep *aside, Aside given, const TbLessonStep *step,
                const TbLessonState *state)
{
  TbLessonState *own = &aside->question;

  if (!aside->source)
    aside->source = g_strdup (given.has_scene && reader->source ? reader->source : step->source);
  if (given.has_scene)
    return;

  g_free (own->settings);
  own->settings = g_strdup (state->settings);
  aside->outlines |= step->outlines;
  if (given.has_view || state->view == TB_LESSON_VIEW_BEFORE_AFTER
      || state->view == TB_LESSON_VIEW_CONTACT_SHEET || state->view == TB_LESSON_VIEW_CODE)
    return;
  own->view = state->view;
  own->gpu = g_strdup (state->gpu);
}

static void
complete_asides (Reader *reader)
{
  TbLesson *lesson = reader->lesson;
  const TbLessonStep *first = lesson->steps->pdata[0];
  const TbLessonStep *last = lesson->steps->pdata[lesson->steps->len - 1];

  if (lesson->opening)
    complete_aside (reader, lesson->opening, reader->asides[0], first, &first->question);
  if (lesson->recap)
    complete_aside (reader, lesson->recap, reader->asides[1], last, tb_lesson_step_get_last_state (last));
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
  g_autoptr (GString) inner_text = g_string_new (NULL);
  Reader reader = { .lesson = lesson, .translates = translates, .texts = { text, inner_text } };

  lesson->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_lesson_step_free);

  gboolean is_read = read_all (&reader, xml, error);
  if (is_read)
    complete_asides (&reader);
  g_free (reader.source);
  g_free (reader.start.settings);
  return is_read ? g_steal_pointer (&lesson) : NULL;
}

int
tb_lesson_count_pages (const TbLesson *lesson)
{
  return (lesson->opening != NULL) + (int) lesson->steps->len + (lesson->recap != NULL);
}

TbLessonStep *
tb_lesson_get_page (const TbLesson *lesson, int page)
{
  int index = page - (lesson->opening != NULL);

  return index < 0                          ? lesson->opening
         : index < (int) lesson->steps->len ? lesson->steps->pdata[index]
                                            : lesson->recap;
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

  g_free (lesson->location);
  g_free (lesson->title);
  g_free (lesson->next);
  g_clear_pointer (&lesson->opening, tb_lesson_step_free);
  g_clear_pointer (&lesson->recap, tb_lesson_step_free);
  g_ptr_array_unref (lesson->steps);
}

void
tb_lesson_unref (TbLesson *lesson)
{
  g_atomic_rc_box_release_full (lesson, lesson_clear);
}
