/* A student takes every built-in lesson in the real window, with its own controls and buttons. test-lessons.c
 * checks what the lessons say. */
#include "app/learn/tb-lesson-progress.h"
#include "app/views/tb-contact-sheet-view.h"
#include "app/views/tb-pane.h"
#include "app/views/tb-space-plot.h"
#include "lessons/tb-lesson.h"
#include "support/tb-test-scene.h"
#include "window/tb-test-control.h"

typedef struct
{
  TbWindow *window;
  TbSession *session;
  const TbLesson *lesson;
  int page;
  GHashTable *measured; /* views and frame sizes */
} Student;

static void
require (const Student *student, gboolean holds, const char *fault, const char *subject)
{
  g_autofree char *place = tb_lesson_progress_dup_place (student->lesson, student->page);

  if (holds)
    return;
  g_test_message ("Lesson %d, %s: %s%s", student->lesson->number, place, fault, subject);
  g_test_fail ();
}

static GtkWidget *
find (const Student *student, const char *name)
{
  return tb_test_window_find (student->window, name);
}

static void
press (GtkWidget *button)
{
  g_assert_true (button && gtk_widget_get_mapped (button) && gtk_widget_is_sensitive (button));
  g_signal_emit_by_name (button, "clicked");
}

/* A drifting scene would never stay equal to the lesson's. */
static void
stop_drift (const Student *student, const TbLessonState *state)
{
  GtkWidget *check = find (student, "lesson-drift");

  g_assert_cmpint (check != NULL, ==, state->view == TB_LESSON_VIEW_DRIFT);
  if (!check)
    return;
  g_assert_true (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)));
  gtk_widget_activate (check);
  g_assert_false (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)));
}

static TbResult *
ref_result (const Student *student)
{
  TB_TEST_WAIT_FOR (tb_session_is_settled (student->session));
  return tb_result_ref (tb_session_get_result (student->session));
}

static int
count_levels (const TbResult *result)
{
  return tb_texture_set_get (result->list->textures, result->list->patches[0].texture)->n_levels;
}

static gboolean
looks_the_same (const TbResult *a, const TbResult *b)
{
  for (int i = 0; i < 2; i++)
    if (tb_test_image_distance (a->pictures[i], b->pictures[i]) > 0)
      return FALSE;
  return TRUE;
}

static double
get_area (GtkWidget *widget)
{
  return (double) gtk_widget_get_width (widget) * gtk_widget_get_height (widget);
}

/* Only the frames count, and not the ground around them. */
static double
get_picture_area (const Student *student, TbLessonView view)
{
  double area = 0;

  if (view == TB_LESSON_VIEW_CODE || view == TB_LESSON_VIEW_PYRAMID)
    return get_area (find (student, view == TB_LESSON_VIEW_CODE ? "TbCodePage" : "TbPyramidView"));
  if (view == TB_LESSON_VIEW_CONTACT_SHEET)
    {
      TbContactSheetView *sheet = TB_CONTACT_SHEET_VIEW (find (student, "TbContactSheetView"));

      TB_TEST_WAIT_FOR (tb_contact_sheet_view_get_picture_area (sheet) > 0);
      return tb_contact_sheet_view_get_picture_area (sheet);
    }

  for (GtkWidget *pane = gtk_widget_get_first_child (find (student, "TbStage")); pane;
       pane = gtk_widget_get_next_sibling (pane))
    if (gtk_widget_get_mapped (pane))
      {
        graphene_size_t size = tb_pane_get_picture_size (TB_PANE (pane));

        area += (double) size.width * size.height;
      }
  return area;
}

/* Two squares side by side cannot cover half of the window, so each must have over a quarter of its width. */
static void
check_space (const Student *student)
{
  GtkWidget *view = find (student, "TbSpaceView");
  int least = gtk_widget_get_width (GTK_WIDGET (student->window)) * 28 / 100;

  TB_TEST_WAIT_FOR (tb_space_plot_get_texture_width (TB_SPACE_PLOT (find (student, "TbSpacePlot"))) >= least);
  require (student,
           tb_pane_get_picture_size (TB_PANE (tb_test_window_find (view, "TbPane"))).width >= (float) least,
           "the frame is small", "");
  g_assert_null (strstr (tb_test_window_get_text (view, "footprint"), "λ"));
}

static void
check_room (const Student *student, const TbLessonState *state)
{
  GtkWidget *inspector = tb_test_window_find (find (student, "TbLessonPanel"), "TbInspector");

  if (inspector)
    {
      GtkScrollable *viewport = GTK_SCROLLABLE (tb_test_window_find (inspector, "GtkViewport"));
      GtkAdjustment *down = gtk_scrollable_get_vadjustment (viewport);

      require (student, gtk_adjustment_get_page_size (down) >= gtk_adjustment_get_upper (down),
               "the details are cut short", "");
    }
  if (state->view == TB_LESSON_VIEW_SPACE)
    {
      check_space (student);
      return;
    }

  double share = get_picture_area (student, state->view) / get_area (GTK_WIDGET (student->window));
  g_autofree char *percent = g_strdup_printf ("%.0f%%", 100 * share);

  require (student, share >= 0.5, "the pictures have only ", percent);
}

static void
check_state (const Student *student, const TbLessonState *state)
{
  g_autoptr (TbResult) result = ref_result (student);
  TbPixel pin = tb_session_get_pinned (student->session);

  g_assert_true (tb_document_equal (&result->request.document, &state->document));
  g_assert_cmpint (pin.is_set, ==, state->has_pin);
  g_assert_true (!pin.is_set || (pin.x == state->pin[0] && pin.y == state->pin[1]));
  g_assert_cmpint (find (student, "lesson-pixel") != NULL, ==, state->has_pin);
  g_assert_cmpint (result->request.compare.simulation > 0, ==, state->gpu != NULL);
  if (state->view == TB_LESSON_VIEW_PICTURE && tb_draw_list_get_completeness (result->list) != TB_COMPLETE)
    g_assert_cmpstr (tb_test_window_get_text (find (student, "TbStage"), "remark"), ==, "Incomplete texture");

  /* Nothing else bears on the room, and laying out takes most of this test's time. */
  const int *size = state->document.scene.size;
  if (!g_hash_table_add (student->measured, g_strdup_printf ("%d %dx%d", state->view, size[0], size[1])))
    return;
  tb_test_window_wait_for_layout (student->window);
  check_room (student, state);
}

static void
move_controls (const Student *student, const TbLessonStep *step)
{
  const TbScene *goal = &step->answer.document.scene;
  g_autoptr (TbResult) before = ref_result (student);

  for (int i = 0; i < step->n_controls; i++)
    {
      const TbKey *key = step->controls[i];
      GtkWidget *row = tb_test_window_find (find (student, "lesson-controls"), key->name);

      require (student, row && tb_test_control_move (student->session, row, key, goal), "cannot set ",
               key->name);
    }
  for (const TbKey *key = tb_keys; key->name; key++)
    require (student, tb_key_equal (key, tb_session_get_scene (student->session), goal),
             "only the answer changes ", key->name);

  g_autoptr (TbResult) after = ref_result (student);
  gboolean has_changed = step->question.view == TB_LESSON_VIEW_PYRAMID
                             ? count_levels (before) != count_levels (after)
                             : !looks_the_same (before, after);
  require (student, has_changed || tb_scene_equal (&step->question.document.scene, goal),
           "the controls change nothing in the picture", "");
}

static void
answer (const Student *student, const TbLessonStep *step)
{
  GtkWidget *button = step->n_choices > 0 ? gtk_widget_get_first_child (find (student, "lesson-choices"))
                                          : find (student, "lesson-reveal");

  g_assert_null (find (student, "lesson-answer"));
  g_assert_null (find (student, "lesson-code"));
  for (int i = 0; i < step->correct; i++)
    button = gtk_widget_get_next_sibling (button);
  press (button);
  stop_drift (student, &step->answer);

  g_assert_true (step->n_choices == 0
                 || g_str_has_prefix (tb_test_window_get_text (student->window, "lesson-verdict"), "Right:"));
  g_assert_cmpstr (tb_test_window_get_text (student->window, "lesson-answer"), ==, step->answer.text);
  g_assert_cmpstr (tb_test_window_get_text (student->window, "lesson-code"), ==,
                   step->code ? step->code : "");
  check_state (student, &step->answer);
}

static void
take_lesson (Student *student)
{
  g_assert_cmpstr (tb_test_window_get_text (student->window, "lesson-title"), ==, student->lesson->title);

  /* The first page may have drifted while the lesson loaded. */
  g_action_group_activate_action (G_ACTION_GROUP (student->window), "lesson-reset", NULL);
  for (student->page = 0; student->page < tb_lesson_count_pages (student->lesson); student->page++)
    {
      const TbLessonStep *step = tb_lesson_get_page (student->lesson, student->page);

      stop_drift (student, &step->question);
      g_assert_cmpstr (tb_test_window_get_text (student->window, "lesson-question"), ==, step->question.text);
      check_state (student, &step->question);
      if (step->answer.text)
        {
          move_controls (student, step);
          answer (student, step);
        }
      press (find (student, "lesson-next"));
    }
  g_assert_true (tb_lesson_progress_get (student->lesson).is_finished);
}

static void
test_every_step (void)
{
  int first = MAX (tb_lesson_count () - tb_test_count_cases (tb_lesson_count ()), 0) + 1;
  g_autofree char *line = g_strdup_printf ("lesson:%d", first);
  g_autoptr (GHashTable) measured = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Student student = { tb_test_window_open (line), .measured = measured };

  student.session = tb_window_get_session (student.window);
  tb_test_window_resize (student.window, 1366, 768);
  for (int number = first; number <= tb_lesson_count (); number++)
    {
      TB_TEST_WAIT_FOR (tb_session_get_lesson (student.session)->number == number);

      g_autoptr (TbLesson) lesson = tb_lesson_ref (tb_session_get_lesson (student.session));
      student.lesson = lesson;
      take_lesson (&student);
    }
  g_assert_null (tb_session_get_lesson (student.session));
  tb_test_window_close (student.window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-student/every-step", test_every_step);
  return g_test_run ();
}
