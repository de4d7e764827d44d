/* Runs every step of every built-in lesson, and holds its words to the engine. */
#include <math.h>

#include "lessons/tb-lesson.h"
#include "runtime/tb-simulation.h"
#include "support/tb-test-claim.h"
#include "support/tb-test-draw.h"

static const struct
{
  const char *pattern;
  const char *digits;
} number_words[] = {
  { "three", "3" },    { "four", "4" },         { "five", "5" },       { "six", "6" },
  { "seven", "7" },    { "eight", "8" },        { "nine", "9" },       { "ten", "10" },
  { "sixteen", "16" }, { "half(way)?", "0.5" }, { "quarter", "0.25" },
};

static char *
dup_lesson_path (int number)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "..", "data", "lessons", NULL);
  g_autofree char *prefix = g_strdup_printf ("%02d-", number);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    if (g_str_has_prefix (name, prefix))
      return g_build_filename (folder, name, NULL);
  return NULL;
}

static TbLesson *
open_lesson (int number)
{
  g_autofree char *location = tb_lesson_dup_location (number);
  g_autoptr (GError) error = NULL;
  TbLesson *lesson = tb_lesson_open (location, tb_test_get_runtime (), NULL, NULL, &error);

  g_assert_no_error (error);
  return lesson;
}

static void
replace_all (char **text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autofree char *before = *text;

  *text = g_regex_replace_literal (regex, before, -1, 0, replacement, 0, NULL);
}

/* The first number in the text that is not among `checked`, or NULL. Those in names are not quantities. */
static char *
dup_unchecked_number (const char *text, const GArray *checked)
{
  g_autofree char *plain = g_strdup (text);

  replace_all (&plain, "\\b(OpenGL|ES|WebGL) \\d(\\.\\d)?|\\b[A-Z]+\\d+\\w*(, alpha 8)?|\\b[23]D\\b", "");
  replace_all (&plain, "−(?=\\d)", "-");
  for (gsize i = 0; i < G_N_ELEMENTS (number_words); i++)
    {
      g_autofree char *pattern = g_strdup_printf ("\\b%s\\b", number_words[i].pattern);
      replace_all (&plain, pattern, number_words[i].digits);
    }

  /* Every second piece is a number. */
  g_auto (GStrv) pieces = g_regex_split_simple ("(-?\\d+(?:\\.\\d+)?%?)", plain, 0, 0);
  for (guint i = 1; i < g_strv_length (pieces); i += 2)
    {
      double number = g_ascii_strtod (pieces[i], NULL) / (g_str_has_suffix (pieces[i], "%") ? 100 : 1);
      gboolean is_checked = FALSE;

      for (guint n = 0; n < checked->len; n++)
        is_checked |= fabs (g_array_index (checked, double, n) - number) < 1e-9;
      if (!is_checked)
        return g_strdup (pieces[i]);
    }
  return NULL;
}

static void
report (guint step, const char *what, char *fault)
{
  if (!fault)
    return;
  g_test_message ("Step %u: %s%s", step + 1, what, fault);
  g_test_fail ();
  g_free (fault);
}

/* The answer differs from the question only in the step's controls. The question names each that changes, and
 * what it becomes if that is a choice. */
static void
check_controls (const TbLessonStep *step, guint index)
{
  const TbScene *before = &step->question.document.scene;
  const TbScene *after = &step->answer.document.scene;

  for (const TbKey *key = tb_keys; key->name; key++)
    {
      gboolean is_control = FALSE;

      if (key->flags & TB_KEY_BOTH_AXES)
        continue;
      for (int c = 0; c < step->n_controls; c++)
        is_control |= step->controls[c] == key;
      if (is_control == tb_key_equal (key, before, after))
        report (index, "the controls and the answer's changes differ in ", g_strdup (key->name));
      if (!is_control)
        continue;

      if (!strstr (step->question.text, key->label))
        report (index, "the question does not name ", g_strdup (key->label));
      if (key->type == TB_KEY_CHOICE)
        {
          const char *value = key->choices[(int) tb_key_get_number (key, after, 0)].label;

          if (!strstr (step->question.text, value) && !strstr (step->choices[step->correct], value))
            report (index, "the question does not name ", g_strdup (value));
        }
    }
}

/* No page may accuse a correct driver, or a simulated one that is meant to be correct. The details show
 * only the pin's verdict. */
static void
check_driver (const TbLessonStep *page, guint index)
{
  g_autoptr (GArray) unused = g_array_new (FALSE, FALSE, sizeof (double));
  const TbLessonState *states[] = { &page->question, page->answer.text ? &page->answer : NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (states) && states[i]; i++)
    {
      const TbLessonState *state = states[i];
      gboolean shows_frame = state->view == TB_LESSON_VIEW_DRIVER || state->view == TB_LESSON_VIEW_LEVELS;
      g_autofree char *claim =
          g_strconcat (i ? "answer" : "question", shows_frame ? " gpu.outside=0" : " gpu.is-outside=0", NULL);

      if ((shows_frame || state->details)
          && !(state->gpu && tb_simulations[tb_simulation_find (state->gpu, NULL)].is_fault))
        report (index, "in the window", tb_test_claims_check (page, claim, unused));
    }
}

/* Adds the numbers that it checks to `all_checked`. */
static void
check_step (const TbLessonStep *step, guint index, const char *xml, GArray *all_checked)
{
  g_auto (GStrv) pieces = g_regex_split_simple ("<\\?check\\s(.*?)\\?>", xml, G_REGEX_DOTALL, 0);
  g_autoptr (GArray) checked = g_array_new (FALSE, FALSE, sizeof (double));

  /* Wrong choices are meant to be wrong. */
  g_autofree char *text = g_strjoin (" ", step->question.text, step->answer.text,
                                     step->n_choices ? step->choices[step->correct] : NULL, NULL);

  g_assert_nonnull (step->answer.text);
  check_controls (step, index);
  check_driver (step, index);

  for (guint i = 1; i < g_strv_length (pieces); i += 2)
    report (index, "claims", tb_test_claims_check (step, pieces[i], checked));
  g_assert_cmpuint (checked->len, >, 0);
  report (index, "nothing checks the number ", dup_unchecked_number (text, checked));
  g_array_append_vals (all_checked, checked->data, checked->len);
}

static void
test_lesson (gconstpointer number)
{
  g_autoptr (TbLesson) lesson = open_lesson (GPOINTER_TO_INT (number));
  g_autofree char *path = dup_lesson_path (GPOINTER_TO_INT (number));
  g_autoptr (GArray) checked = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree char *xml = NULL;

  g_assert_true (g_file_get_contents (path, &xml, NULL, NULL));
  g_auto (GStrv) steps = g_strsplit (xml, "<step", -1);
  g_assert_cmpuint (g_strv_length (steps), ==, lesson->steps->len + 1);
  for (guint i = 0; i < lesson->steps->len; i++)
    check_step (lesson->steps->pdata[i], i, steps[i + 1], checked);

  g_autofree char *ends = g_strjoin (" ", lesson->opening->question.text, lesson->recap->question.text, NULL);
  report (lesson->steps->len, "no step checks the opening's or the recap's ",
          dup_unchecked_number (ends, checked));
  check_driver (lesson->opening, 0);
  check_driver (lesson->recap, lesson->steps->len);
}

static void
test_checks_can_fail (void)
{
  static const char *const false_claims[] = {
    "s=0.2", "s<0.2", "taps<1", "nonsense=1", "+zoom=nonsense", "s"
  };
  g_autoptr (TbLesson) lesson = open_lesson (1);
  g_autoptr (GArray) checked = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize i = 0; i < G_N_ELEMENTS (false_claims); i++)
    {
      g_autofree char *fault = tb_test_claims_check (lesson->steps->pdata[1], false_claims[i], checked);
      g_assert_nonnull (fault);
    }

  g_autofree char *none = dup_unchecked_number ("RGB565 in OpenGL 1.2 gives 0.2, or 20%, and 1.", checked);
  g_autofree char *negative = dup_unchecked_number ("It is 1, not −0.2.", checked);
  g_autofree char *word = dup_unchecked_number ("Four texels", checked);
  g_assert_null (none);
  g_assert_cmpstr (negative, ==, "-0.2");
  g_assert_cmpstr (word, ==, "4");
}

static void
assert_extracted (const char *template, const char *text)
{
  g_autofree char *entry = g_strdup_printf ("\nmsgid \"%s\"\n", text);

  if (!strstr (template, entry))
    g_test_fail_printf ("xgettext does not extract “%s”", text);
}

static void
test_extraction (void)
{
  g_autofree char *xgettext = g_find_program_in_path ("xgettext");
  g_autofree char *po = g_test_build_filename (G_TEST_DIST, "..", "po", NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "GETTEXTDATADIRS", po, TRUE);
  const char *argv[] = { xgettext, "--from-code=UTF-8", "--no-wrap", "-D", "..",
                         "-f",     "POTFILES",          "-o",        "-",  NULL };
  g_autofree char *template = NULL;

  if (!xgettext)
    {
      g_test_skip ("xgettext is not installed");
      return;
    }

  g_assert_true (g_spawn_sync (po, (char **) argv, environment, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               &template, NULL, NULL, NULL));
  for (int number = 1; number <= tb_lesson_count (); number++)
    {
      g_autoptr (TbLesson) lesson = open_lesson (number);

      assert_extracted (template, lesson->title);
      for (int page = 0; page < tb_lesson_count_pages (lesson); page++)
        {
          const TbLessonStep *step = tb_lesson_get_page (lesson, page);

          assert_extracted (template, step->question.text);
          assert_extracted (template, tb_lesson_step_get_last_state (step)->text);
          for (int t = 0; t < step->n_terms; t++)
            {
              assert_extracted (template, step->terms[t].name);
              assert_extracted (template, step->terms[t].definition);
            }
          for (int c = 0; c < step->n_choices; c++)
            assert_extracted (template, step->choices[c]);
        }
    }
}

static void
test_every_file_is_built_in (void)
{
  g_autofree char *beyond = dup_lesson_path (tb_lesson_count () + 1);

  g_assert_null (beyond);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  for (int number = 1; number <= tb_lesson_count (); number++)
    {
      g_autofree char *name = g_strdup_printf ("/lessons/%d", number);
      g_test_add_data_func (name, GINT_TO_POINTER (number), test_lesson);
    }
  g_test_add_func ("/lessons/checks-can-fail", test_checks_can_fail);
  g_test_add_func ("/lessons/extraction", test_extraction);
  g_test_add_func ("/lessons/every-file-is-built-in", test_every_file_is_built_in);
  return tb_test_run ();
}
