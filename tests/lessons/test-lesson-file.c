/* A teacher's lesson file: what it may say, and one clear line for what it may not. */
#include "lessons/tb-lesson.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-folder.h"

#define LESSON(steps) "<lesson version='2' source='sample:texels'>\n<title>T</title>\n" steps "</lesson>"
#define STEP(attributes, more) "<step " attributes "><question>Q</question>" more "</step>"
#define CHOICE "<choice>A</choice>"
#define TERM "<term name='N'>D</term>"
#define CORRECT "<choice correct='true'>B</choice>"

static TbLesson *
open_text (TbTestFolder *folder, const char *xml, GError **error)
{
  return tb_lesson_open (tb_test_folder_write (folder, "class/mine.texlesson", xml), tb_test_get_runtime (),
                         NULL, NULL, error);
}

static void
test_version_1 (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GError) error = NULL;

  tb_test_folder_write (
      folder, "class/scenes/floor.texscene",
      "[Texelbench]\nversion=1\nimage=sample:checker\n[Scene]\ntilt=70\nzoom=9\nsize=64x48\n");

  g_autoptr (TbLesson) lesson = open_text (
      folder,
      "\xef\xbb\xbf<?xml version='1.0'?><lesson version='1' source='sample:texels' scene='zoom=2'>"
      "<title>Mine</title><!-- a remark -->"
      "<step control='wrap-s' scene='rotate=5' pin='3, 4' view='seams' outlines='true'>"
      "<question>\n  Is &lt;b>a &amp;\r\n\tb&lt;/b> <![CDATA[<i>100%s</i>]]>? </question>" CHOICE CORRECT
      "<answer scene='zoom=3' details='seams'>Yes</answer></step>"
      "<step source='scenes/floor.texscene'><question>Look</question></step>" STEP ("", "") "</lesson>",
      &error);
  g_assert_no_error (error);

  const TbLessonStep *first = lesson->steps->pdata[0];
  g_assert_cmpstr (first->question.text, ==, "Is <b>a & b</b> <i>100%s</i>?");
  g_assert_cmpstr (first->controls[0]->name, ==, "wrap-s");
  g_assert_cmpint (first->n_controls, ==, 2);
  g_assert_cmpstr (first->controls[1]->name, ==, "zoom");
  g_assert_cmpstr (first->choices[first->correct], ==, "B");
  g_assert_true (first->outlines && first->answer.document.is_size_fixed);
  g_assert_cmpfloat (first->question.document.scene.zoom, ==, 2);
  g_assert_cmpfloat (first->answer.document.scene.zoom, ==, 3);
  g_assert_cmpfloat (first->answer.document.scene.rotate, ==, 5);
  g_assert_cmpint (first->answer.document.scene.size[0], ==, 288);
  g_assert_cmpint (first->answer.pin[1], ==, 4);
  g_assert_cmpint (first->answer.view, ==, TB_LESSON_VIEW_SEAMS);
  g_assert_cmpstr (first->question.details, ==, "pixel");
  g_assert_cmpstr (first->answer.details, ==, "seams");

  const TbLessonStep *second = lesson->steps->pdata[1];
  g_assert_null (second->answer.text);
  g_assert_cmpint (second->question.view, ==, TB_LESSON_VIEW_PICTURE);
  g_assert_null (second->question.document.path);
  g_assert_cmpfloat (second->question.document.scene.tilt, ==, 70);
  g_assert_cmpfloat (second->question.document.scene.zoom, ==, 2);
  g_assert_cmpint (second->question.document.scene.size[0], ==, 64);

  const TbLessonStep *third = lesson->steps->pdata[2];
  g_assert_cmpfloat (third->question.document.scene.rotate, ==, 0);
  g_assert_true (third->question.document.source == first->question.document.source);
  g_assert_null (lesson->next);
}

static void
test_version_2 (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TbLesson) lesson = open_text (
      folder,
      LESSON ("<opening>Before <term name=' Mip  level'>A\n copy</term> and after</opening>"
              "<step control=' wrap  layout overlap' scene='zoom=2' pin='1,2' view='drift'>" TERM
              "<question>Q</question><code>\r\n    if (a &lt; b)\r\n      f ();  \n\n    g ();\n  </code>"
              "<answer scene='layout=split' view='before-after' details='taps'>A</answer></step>"
              "<recap>R</recap>"),
      &error);
  g_assert_no_error (error);

  const TbLessonStep *step = tb_lesson_get_page (lesson, 1);
  g_assert_cmpint (tb_lesson_count_pages (lesson), ==, 3);
  g_assert_cmpstr (step->code, ==, "if (a < b)\n  f ();\n\ng ();");
  g_assert_cmpint (step->n_controls, ==, 3);
  g_assert_cmpstr (step->controls[1]->name, ==, "layout");
  g_assert_cmpstr (step->terms[0].definition, ==, "D");
  g_assert_null (step->question.details);

  const TbLessonStep *opening = tb_lesson_get_page (lesson, 0);
  g_assert_cmpstr (opening->question.text, ==, "Before and after");
  g_assert_cmpstr (opening->terms[0].name, ==, "Mip level");
  g_assert_cmpstr (opening->terms[0].definition, ==, "A copy");
  g_assert_cmpint (opening->question.view, ==, TB_LESSON_VIEW_DRIFT);
  g_assert_false (opening->question.has_pin);
  g_assert_true (tb_document_equal (&opening->question.document, &step->question.document));

  const TbLessonStep *recap = tb_lesson_get_page (lesson, 2);
  g_assert_cmpint (recap->question.view, ==, TB_LESSON_VIEW_PICTURE);
  g_assert_true (tb_document_equal (&recap->question.document, &step->answer.document));

  g_autoptr (TbLesson) own = open_text (
      folder,
      LESSON ("<opening scene='tilt=9'><text>O</text>" TERM "</opening>" STEP ("scene='rotate=5'", "")),
      &error);
  g_assert_no_error (error);
  g_assert_cmpstr (own->opening->question.text, ==, "O");
  g_assert_cmpfloat (own->opening->question.document.scene.tilt, ==, 9);
  g_assert_cmpfloat (own->opening->question.document.scene.rotate, ==, 0);
}

static void
assert_refused (TbTestFolder *folder, const char *xml, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (open_text (folder, xml, &error));
  g_assert_true (g_str_has_prefix (error->message, "Cannot open the lesson “mine.texlesson”: "));
  g_assert_null (strchr (error->message, '\n'));
  if (!strstr (error->message, cause))
    g_test_fail_printf ("“%s” lacks “%s”", error->message, cause);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "needs a <title>" },
    { "\xff", "not UTF-8" },
    { "Hello", "line 1" },
    { "<html/>", "one <lesson>" },
    { LESSON (STEP ("", "")) "<lesson version='1'/>", "one <lesson>" },
    { "<lesson/>", "version" },
    { "<lesson version='3'/>", "reads up to 2" },
    { "<lesson version='1'><title>T</title>" STEP ("", "") "</lesson>", "needs a source" },
    { LESSON (""), "at least one <step>" },
    { LESSON ("<title>U</title>"), "second <title>" },
    { LESSON ("<step/>"), "needs a <question>" },
    { LESSON ("<step>Why?</step>"), "Text belongs in" },
    { LESSON ("<step><question> </question></step>"), "from 1 to 600" },
    { LESSON (STEP ("", "<answer>A <b>B</b></answer>")), "<b> does not belong in <answer>" },
    { LESSON (STEP ("", "<answer>A & B</answer>")), "&amp;" },
    { LESSON (STEP ("", "<answer>A</answer><answer>B</answer>")), "second <answer>" },
    { LESSON (STEP ("", CHOICE "<answer>A</answer>")), "correct=" },
    { LESSON (STEP ("", CORRECT)), "needs an <answer>" },
    { LESSON (STEP ("", CORRECT CORRECT)), "Only one" },
    { LESSON (STEP ("", CHOICE CHOICE CHOICE CHOICE CORRECT)), "at most 4" },
    { LESSON (STEP ("colour='red'", "")), "colour" },
    { LESSON (STEP ("scene='zoom=big'", "")), "line 3" },
    { LESSON (STEP ("scene='min-lod=2 max-lod=1'", "")), "Step 1: min-lod" },
    { LESSON (STEP ("view='a&#10;b'", "")), "driver, seams" },
    { LESSON (STEP ("pin='-1,2'", "")), "“-1,2”" },
    { LESSON (STEP ("", "") STEP ("", "<answer pin='288,0'>A</answer>")), "Step 2: The pin 288,0" },
    { LESSON (STEP ("control='speed'", "")), "speed" },
    { LESSON (STEP ("control='zoom tilt rotate pan'", "")), "at most 3 controls" },
    { LESSON (STEP ("gpu='voodoo'", "")), "voodoo" },
    { LESSON (STEP ("view='contact-sheet'", "")), "needs a control" },
    { LESSON (STEP ("", TERM TERM TERM TERM TERM)), "at most 4 terms" },
    { LESSON (STEP ("", "<term>A</term>")), "name" },
    { LESSON (STEP ("", "<code>a</code><code>b</code>")), "second <code>" },
    { LESSON (STEP ("", "") "<opening>A</opening>"), "before the first step" },
    { LESSON ("<opening>" TERM "</opening>"), "<opening> takes from 1" },
    { LESSON ("<opening>A<text>B</text></opening>"), "both in a <text> and outside" },
    { LESSON ("<opening><term name='A'>" TERM "</term></opening>"), "does not belong in <term>" },
    { LESSON ("<recap>A</recap>" STEP ("", "")), "after the last step" },
    { LESSON (STEP ("", "") "<recap source='absent.png'>A</recap>"), "<recap>: " },
    { LESSON (STEP ("control='overlap'", "")), "no effect" },
    { LESSON (STEP ("source='absent.png'", "")), "absent.png" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (folder, cases[i][0], cases[i][1]);
}

static void
test_limits (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *huge = g_strnfill (TB_LESSON_MAX_BYTES + 1, ' ');
  g_autofree char *wordy = g_strdup_printf (LESSON (STEP ("", "<answer>%0601d</answer>")), 0);
  g_autoptr (GString) many = g_string_new ("<lesson version='1' source='sample:texels'>");
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 101; i++)
    g_string_append (many, STEP ("", ""));
  assert_refused (folder, huge, "at most 1 MiB");
  assert_refused (folder, wordy, "from 1 to 600");
  assert_refused (folder, many->str, "at most 100 steps");

  g_assert_null (tb_lesson_open ("lesson:16", tb_test_get_runtime (), NULL, NULL, &error));
  g_assert_nonnull (strstr (error->message, "from 1 to 15"));
}

static void
test_every_truncation (void)
{
  static const char whole[] = LESSON (STEP ("pin='1,2'", CHOICE CORRECT "<answer scene='zoom=2'>λ</answer>"));

  for (gsize length = 0; length < sizeof whole; length++)
    {
      g_autoptr (GBytes) xml = g_bytes_new (whole, length);
      g_autoptr (GError) error = NULL;
      g_autoptr (TbLesson) lesson = tb_lesson_file_parse (xml, FALSE, &error);

      g_assert_cmpint (lesson != NULL, ==, length == strlen (whole));
      g_assert_true (lesson || error);
    }
}

static void
test_manual_example (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *manual = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "..", "docs", "lessons.md", NULL),
                                      &manual, NULL, NULL));

  g_auto (GStrv) pieces = g_regex_split_simple ("```xml\n(.*?)```", manual, G_REGEX_DOTALL, 0);
  g_autoptr (TbLesson) lesson = open_text (folder, pieces[1], &error);
  g_assert_no_error (error);
  g_assert_nonnull (lesson);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson-file/version-1", test_version_1);
  g_test_add_func ("/lesson-file/version-2", test_version_2);
  g_test_add_func ("/lesson-file/refusals", test_refusals);
  g_test_add_func ("/lesson-file/limits", test_limits);
  g_test_add_func ("/lesson-file/every-truncation", test_every_truncation);
  g_test_add_func ("/lesson-file/manual-example", test_manual_example);
  return tb_test_run ();
}
