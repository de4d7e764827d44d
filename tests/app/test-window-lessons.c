/* Lessons in the real window. test-lessons.c checks what they say. */
#include "lessons/tb-lesson.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"
#include "window/tb-test-window.h"

static void
activate (TbWindow *window, const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, parameter);
  tb_test_window_settle (window);
}

static void
assert_shows (TbWindow *window, const TbLessonState *state)
{
  TbSession *session = tb_window_get_session (window);
  TbPixel pin = tb_session_get_pinned (session);

  g_assert_true (tb_document_equal (&tb_session_get_result (session)->request.document, &state->document));
  g_assert_cmpint (pin.is_set, ==, state->has_pin);
  g_assert_true (!pin.is_set || (pin.x == state->pin[0] && pin.y == state->pin[1]));
}

static void
test_every_step (void)
{
  int first = MAX (tb_lesson_count () - tb_test_count_cases (tb_lesson_count ()), 0) + 1;
  g_autofree char *line = g_strdup_printf ("lesson:%d", first);
  TbWindow *window = tb_test_window_new (line);
  TbSession *session = tb_window_get_session (window);

  for (int number = first; number <= tb_lesson_count (); number++)
    {
      g_autoptr (TbLesson) lesson = tb_lesson_ref (tb_session_get_lesson (session));
      g_autofree char *title = tb_lesson_dup_title (number);

      g_assert_cmpstr (tb_test_window_get_text (window, "lesson-title"), ==, title);
      for (guint i = 0; i < lesson->steps->len; i++)
        {
          const TbLessonStep *step = lesson->steps->pdata[i];

          assert_shows (window, &step->question);
          g_assert_cmpstr (tb_test_window_get_text (window, "lesson-question"), ==, step->question.text);
          g_assert_true (
              gtk_widget_has_css_class (tb_test_window_find (window, step->controls[0]->name), "pointed"));

          activate (window, "lesson-advance", NULL);
          assert_shows (window, &step->answer);
          g_assert_true (
              g_str_has_suffix (tb_test_window_get_text (window, "lesson-answer"), step->answer.text));

          /* The whole frame has room, with the inspector open. */
          GtkWidget *pane = tb_test_window_find (window, "TbPane");
          TB_TEST_WAIT_FOR (!pane
                            || (gtk_widget_get_width (pane) >= 291 && gtk_widget_get_height (pane) >= 195));
          activate (window, "lesson-advance", NULL);
        }
    }
  g_assert_null (tb_session_get_lesson (session));
  tb_test_window_close (window);
}

static void
test_own_scene_comes_back (void)
{
  TbWindow *window = tb_test_window_new ("sample:checker --tilt=30");
  TbSession *session = tb_window_get_session (window);
  g_auto (TbDocument) own = { 0 };

  tb_session_apply (session, "rotate=12");
  tb_test_window_click (window, "levels");
  tb_document_assign (&own, tb_session_get_document (session));

  activate (window, "open-location", g_variant_new_bytestring ("lesson:4"));
  g_assert_false (tb_session_can_undo (session, -1));
  tb_test_window_xdotool (window, "key Return");
  g_assert_true (
      g_str_has_prefix (tb_test_window_get_text (window, "lesson-answer"), "Not quite. Answer: Grey."));
  tb_test_window_xdotool (window, "key Next key Next key Next key Prior");
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-count"), ==, "Step 2 of 5");
  tb_test_window_xdotool (window, "key Tab key Return");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "lesson-answer"), "Right:"));

  activate (window, "open-location", g_variant_new_bytestring ("lesson:6"));
  tb_test_window_click (window, "lesson-close");
  g_assert_null (tb_test_window_find (window, "lesson-question"));
  g_assert_true (tb_document_equal (tb_session_get_document (session), &own));
  g_assert_cmpint (tb_session_get_display_options (session)->view, ==, TB_VIEW_KIND_LEVELS);
  tb_session_undo (session, -1);
  g_assert_cmpfloat (tb_session_get_scene (session)->rotate, ==, 0);
  tb_session_undo (session, 1);

  /* An image opened in a lesson ends it, takes none of its keys, and is one undo from the person's scene. */
  activate (window, "open-location", g_variant_new_bytestring ("lesson:6"));
  activate (window, "open-location", g_variant_new_bytestring ("sample:texels"));
  g_assert_null (tb_session_get_lesson (session));
  g_assert_cmpint (tb_session_get_scene (session)->sampler.min_filter, ==, own.scene.sampler.min_filter);
  tb_session_undo (session, -1);
  g_assert_true (tb_document_equal (tb_session_get_document (session), &own));
  tb_test_window_close (window);
}

static void
test_teachers_file (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *good =
      tb_test_folder_write (folder, "good.texlesson",
                            "<lesson version='1' source='sample:texels'><title>A_&amp;</title>"
                            "<step><question>&lt;b>One&lt;/b></question>"
                            "<choice correct='true'>&lt;i>%s</choice><answer>&amp;lt;</answer></step>"
                            "<step><question>Two</question></step></lesson>");
  const char *bad = tb_test_folder_write (folder, "bad.texlesson", "<lesson version='9'/>");
  TbWindow *window = tb_test_window_new (good);

  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-title"), ==, "A_&");
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-question"), ==, "<b>One</b>");
  tb_test_window_click (window, "lesson-choices");
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-answer"), ==, "Right: <i>%s. &lt;");
  tb_test_window_click (window, "lesson-next");

  activate (window, "open-location", g_variant_new_bytestring (bad));
  TB_TEST_WAIT_FOR (strstr (tb_test_window_get_text (window, "message"), "“bad.texlesson”"));
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-question"), ==, "Two");
  tb_test_window_click (window, "lesson-next");
  g_assert_null (tb_session_get_lesson (tb_window_get_session (window)));
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-lessons/own-scene-comes-back", test_own_scene_comes_back);
  g_test_add_func ("/window-lessons/teachers-file", test_teachers_file);
  g_test_add_func ("/window-lessons/every-step", test_every_step);
  return g_test_run ();
}
