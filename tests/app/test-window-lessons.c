/* Lessons in the real window. test-lessons.c checks what they say. */
#include "app/learn/tb-lesson-export.h"
#include "app/learn/tb-lesson-progress.h"
#include "app/session/tb-session-load.h"
#include "lessons/tb-lesson.h"
#include "support/tb-test-folder.h"
#include "window/tb-test-window.h"

static void
activate (TbWindow *window, const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, parameter);
  tb_test_window_settle (window);
}

static void
assert_text (gpointer root, const char *name, const char *text)
{
  g_assert_cmpstr (tb_test_window_get_text (root, name), ==, text);
}

static void
forget_progress (void)
{
  for (int number = 1; number <= tb_lesson_count (); number++)
    tb_lesson_progress_set (&(TbLesson){ .number = number }, (TbLessonProgress){ 0 });
}

static void
test_own_scene_comes_back (void)
{
  TbWindow *window = tb_test_window_new ("sample:checker --tilt=30");
  TbSession *session = tb_window_get_session (window);
  g_auto (TbDocument) own = { 0 };

  tb_session_apply (session, "rotate=12");
  activate (window, "view", g_variant_new_string ("levels"));
  tb_document_assign (&own, tb_session_get_document (session));

  activate (window, "open-location", g_variant_new_bytestring ("lesson:4"));
  g_assert_false (tb_session_can_undo (session, -1));

  /* This one begins with a drift, which must end with it. */
  tb_session_open_lesson (session, "lesson:6");
  TB_TEST_WAIT_FOR (tb_test_window_find (window, "lesson-drift"));
  activate (window, "lesson-close", NULL);
  g_assert_null (tb_test_window_find (window, "lesson-question"));
  g_assert_true (tb_document_equal (tb_session_get_document (session), &own));
  g_assert_cmpint (tb_session_get_display_options (session)->view, ==, TB_VIEW_KIND_LEVELS);
  tb_session_undo (session, -1);
  g_assert_cmpfloat (tb_session_get_scene (session)->rotate, ==, 0);
  tb_session_undo (session, 1);

  /* An image opened in a lesson ends it, takes none of its keys, and is one undo from the person's scene. */
  activate (window, "open-location", g_variant_new_bytestring ("lesson:5"));
  activate (window, "open-location", g_variant_new_bytestring ("sample:texels"));
  g_assert_null (tb_session_get_lesson (session));
  g_assert_cmpint (tb_session_get_scene (session)->sampler.min_filter, ==, own.scene.sampler.min_filter);
  tb_session_undo (session, -1);
  g_assert_true (tb_document_equal (tb_session_get_document (session), &own));
  tb_test_window_close (window);
}

static void
test_version_1_file (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *good = tb_test_folder_write (folder, "good.texlesson",
                                           "<lesson version='1' source='sample:texels'><title>A_&amp;</title>"
                                           "<step><question>&lt;b>One&lt;/b></question>"
                                           "<choice correct='true'>&lt;i>%s</choice><answer pin='9,9' "
                                           "scene='mag-filter=nearest'>&amp;lt;</answer></step>"
                                           "<step><question>Two</question></step></lesson>");
  const char *bad = tb_test_folder_write (folder, "bad.texlesson", "<lesson version='9'/>");
  TbWindow *window = tb_test_window_new (good);

  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-title"), ==, "A_&");
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-question"), ==, "<b>One</b>");
  assert_text (window, "lesson-place", "Step 1 of 2");
  g_assert_cmpint (tb_session_get_display_options (tb_window_get_session (window))->arrangement, ==,
                   TB_ARRANGE_ONE);
  g_assert_nonnull (tb_test_window_find (tb_test_window_find (window, "lesson-controls"), "mag-filter"));
  tb_test_window_click (window, "lesson-choices");
  assert_text (window, "lesson-verdict", "Right: <i>%s");
  assert_text (window, "lesson-answer", "&lt;");
  g_assert_nonnull (tb_test_window_find (tb_test_window_find (window, "TbLessonPanel"), "TbInspector"));
  tb_test_window_click (window, "lesson-next");

  const char *page = tb_test_folder_write (folder, "page.html", "old");
  g_autofree char *html = NULL;
  tb_lesson_export_begin (tb_window_get_context (window), page);
  TB_TEST_WAIT_FOR (strstr (tb_test_window_get_text (window, "message"), "Saved “page.html”"));
  g_assert_true (g_file_get_contents (page, &html, NULL, NULL));
  g_assert_nonnull (strstr (html, "&lt;b&gt;One"));

  activate (window, "open-location", g_variant_new_bytestring (bad));
  TB_TEST_WAIT_FOR (strstr (tb_test_window_get_text (window, "message"), "“bad.texlesson”"));
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-question"), ==, "Two");
  tb_test_window_click (window, "lesson-next");
  g_assert_null (tb_session_get_lesson (tb_window_get_session (window)));
  tb_test_window_close (window);
}

static gboolean
is_in_sight (TbWindow *window, const char *name)
{
  GtkWidget *widget = tb_test_window_find (window, name);
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  GtkWidget *frame = viewport ? viewport : GTK_WIDGET (window);
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (widget, frame, &bounds) && bounds.origin.y >= 0
         && bounds.origin.y + bounds.size.height <= (float) gtk_widget_get_height (frame);
}

#define WORDS "Many words, and many more of them, so that this text takes up several lines of a narrow panel."
#define TERM "<term name='&lt;u>'>" WORDS "</term>"

static void
test_small_window (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbWindow *window = tb_test_window_new (tb_test_folder_write (
      folder, "long.texlesson",
      "<lesson version='2' source='sample:texels'><title>T</title><opening>O</opening>"
      "<step control='wrap layout zoom' pin='9,9' details='taps'>" TERM TERM TERM TERM "<question>" WORDS
      "</question>"
      "<choice>A</choice><choice correct='true'>B</choice><answer scene='rotate=7'>" WORDS "</answer></step>"
      "<step details='seams' scene='layout=split'><question>Q</question><code>f (a &lt; b);</code></step>"
      "<step details='causes' view='code' control='alpha'><question>Q</question></step></lesson>"));
  TbSession *session = tb_window_get_session (window);

  tb_test_window_resize (window, 720, 540);
  tb_test_window_xdotool (window, "key Return");
  g_assert_true (is_in_sight (window, "lesson-terms") && is_in_sight (window, "lesson-next"));
  g_assert_false (is_in_sight (window, "lesson-choices"));
  tb_test_window_xdotool (window, "key Return");
  assert_text (window, "lesson-verdict", "Not quite. Answer: B");
  TB_TEST_WAIT_FOR (is_in_sight (window, "lesson-answer"));

  tb_session_tell (session, "A message", NULL);
  tb_test_window_xdotool (window, "key Next");
  TB_TEST_WAIT_FOR (!tb_test_window_find (window, "message"));
  assert_text (window, "lesson-code", "f (a < b);");
  g_assert_null (tb_test_window_find (window, "lesson-controls"));
  g_assert_nonnull (tb_test_window_find (window, "TbSeamPage"));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), ==, 720);

  /* The way to see Alpha's effect is another image, which would end the lesson. */
  activate (window, "lesson-next", NULL);
  g_assert_nonnull (tb_test_window_find (window, "reason"));
  g_assert_null (tb_test_window_find (window, "show-effect"));
  tb_test_window_xdotool (window, "key Prior key Prior key Tab key Return");
  assert_text (window, "lesson-verdict", "Right: B");
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), ==, 720);

  /* Page Down answers, even where it could scroll. */
  activate (window, "lesson-reset", NULL);
  tb_test_window_xdotool (window, "key Next");
  assert_text (window, "lesson-verdict", "Answer: B");

  /* The scene goes on in the whole bench. */
  activate (window, "lesson-explore", NULL);
  g_assert_null (tb_session_get_lesson (session));
  g_assert_cmpfloat (tb_session_get_scene (session)->rotate, ==, 7);
  g_assert_cmpint (tb_session_get_display_options (session)->arrangement, ==, TB_ARRANGE_SIDE_BY_SIDE);
  tb_test_window_close (window);
}

static void
test_progress (void)
{
  forget_progress ();

  TbWindow *window = tb_test_window_new ("lesson:2");
  TbSession *session = tb_window_get_session (window);

  while (tb_session_get_lesson (session)->number == 2 && !tb_session_is_loading (session))
    g_action_group_activate_action (G_ACTION_GROUP (window), "lesson-next", NULL);
  TB_TEST_WAIT_FOR (tb_session_get_lesson (session)->number == 3);

  g_autofree char *place = g_strdup_printf ("Step 2 of %u", tb_session_get_lesson (session)->steps->len);
  activate (window, "lesson-next", NULL);
  activate (window, "lesson-next", NULL);
  tb_test_window_close (window);

  window = tb_test_window_new ("sample:texels");
  tb_test_window_click (window, "lessons");
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));

  GtkWindow *chooser = tb_test_window_find_other (window);
  assert_text (tb_test_window_find (chooser, "lesson:2"), "lesson-status", "Finished");
  assert_text (tb_test_window_find (chooser, "lesson:3"), "lesson-status", place);
  gtk_widget_activate (tb_test_window_find (chooser, "lesson:3"));
  tb_test_window_settle (window);
  g_assert_null (tb_test_window_find_other (window));
  assert_text (window, "lesson-place", place);
  activate (window, "lesson-restart", NULL);
  assert_text (window, "lesson-place", "Introduction");
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-lessons/own-scene-comes-back", test_own_scene_comes_back);
  g_test_add_func ("/window-lessons/version-1-file", test_version_1_file);
  g_test_add_func ("/window-lessons/small-window", test_small_window);
  g_test_add_func ("/window-lessons/progress", test_progress);
  return g_test_run ();
}
