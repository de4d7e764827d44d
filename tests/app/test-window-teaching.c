/* The views for teaching, the presentation mode, and what one window leaves to the next. */
#include "app/tb-window-state.h"
#include "app/views/tb-contact-sheet-view.h"
#include "app/widgets/tb-paint.h"
#include "window/tb-test-window.h"

static const TbScene *
get_scene (TbWindow *window)
{
  return tb_session_get_scene (tb_window_get_session (window));
}

static GtkWidget *
wait_for_widget (TbWindow *window, const char *name)
{
  TB_TEST_WAIT_FOR (tb_test_window_find (window, name)
                    && gtk_widget_get_width (tb_test_window_find (window, name)) > 0);
  tb_test_window_settle (window);
  return tb_test_window_find (window, name);
}

static void
test_corners (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --layout=quad");
  int stage_width = get_scene (window)->size[0];
  int stage_height = get_scene (window)->size[1];

  tb_test_window_xdotool (window, "key alt+4");

  GtkWidget *plot = wait_for_widget (window, "texture-space");
  gtk_widget_grab_focus (plot);
  tb_test_window_xdotool (window, "key Tab Tab shift+Right Up");
  TB_TEST_WAIT_FOR (get_scene (window)->corners[5] != 1);

  g_autofree char *moved = tb_scene_dup_keys (get_scene (window), "corners");
  g_assert_cmpstr (moved, ==, "corners=0,0,1,0,1.5,1.05,0,1");
  tb_test_window_click (window, "reset-corners");
  TB_TEST_WAIT_FOR (get_scene (window)->corners_auto);

  /* Inside the quad, a drag takes all four corners along. */
  tb_test_window_point (window, plot, 0.5, 0.5);
  tb_test_window_xdotool (window, "mousedown 1 mousemove_relative 20 0 mousemove_relative 20 0 mouseup 1");
  TB_TEST_WAIT_FOR (!get_scene (window)->corners_auto);
  g_assert_cmpfloat (get_scene (window)->corners[0], >, 0);
  g_assert_cmpfloat_with_epsilon (get_scene (window)->corners[2], get_scene (window)->corners[0] + 1, 1e-9);
  g_assert_cmpfloat (get_scene (window)->corners[1], ==, 0);

  tb_test_window_xdotool (window, "key alt+1");
  TB_TEST_WAIT_FOR (get_scene (window)->size[0] == stage_width
                    && get_scene (window)->size[1] == stage_height);
  tb_test_window_close (window);
}

static void
test_contact_sheet (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --layout=quad --uv=-1,-1,2,2");

  tb_test_window_xdotool (window, "key alt+5");
  wait_for_widget (window, "wrap=repeat");
  tb_test_window_click (window, "wrap=repeat");
  TB_TEST_WAIT_FOR (get_scene (window)->sampler.wrap[1] == TB_WRAP_REPEAT);
  tb_test_window_xdotool (window, "key Tab Return");
  TB_TEST_WAIT_FOR (get_scene (window)->sampler.wrap[1] == TB_WRAP_MIRRORED_REPEAT);

  TbContactSheetView *view = TB_CONTACT_SHEET_VIEW (tb_test_window_find (window, "TbContactSheetView"));
  tb_contact_sheet_view_choose_key (view, tb_key_find ("mag-filter", NULL));
  tb_contact_sheet_view_set_shows_controls (view, FALSE);
  wait_for_widget (window, "mag-filter=nearest");
  g_assert_null (tb_test_window_find (window, "sheet-key"));
  tb_test_window_close (window);
}

static const char *
get_tooltip (TbWindow *window, const char *name)
{
  return gtk_widget_get_tooltip_text (wait_for_widget (window, name));
}

/* A BC1 block of 4×4 texels takes 8 bytes, however few it holds. */
static void
test_mip_levels (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --layout=quad");

  gtk_widget_activate_action (GTK_WIDGET (window), "win.view", "s", "pyramid");
  g_assert_cmpstr (get_tooltip (window, "mip-1"), ==, "Level 1, 2×2, 16 bytes");
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "mip-key"), "84 bytes as RGBA8: 31% more"));
  g_assert_null (tb_test_window_find (window, "mip-3"));
  g_assert_null (tb_test_window_find (window, "own-size"));

  tb_test_window_click (window, "mip-1");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "mip-key"), "Level 1 is 2×2 texels"));
  tb_test_window_xdotool (window, "key Tab Return");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "mip-key"), "Level 2 is 1×1 texels"));
  tb_test_window_click (window, "own-size");

  tb_test_window_click (window, "mip-all");
  tb_test_window_point (window, tb_test_window_find (window, "mip-picture"), 0.45, 0.45);
  tb_test_window_xdotool (window, "click 1");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "mip-key"), "Level 0 is 4×4 texels"));

  tb_session_apply (tb_window_get_session (window), "format=bc1");
  tb_test_window_settle (window);
  g_assert_cmpstr (get_tooltip (window, "mip-2"), ==, "Level 2, 1×1, 8 bytes");
  g_assert_cmpstr (get_tooltip (window, "mip-all"), ==, "All levels, 24 bytes");

  tb_session_apply (tb_window_get_session (window), "format=rgba8 layout=cube");
  tb_test_window_settle (window);
  g_assert_cmpstr (get_tooltip (window, "mip-0"), ==, "Level 0, 4×4, 64 bytes");
  tb_test_window_close (window);
}

static void
test_presentation (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels");
  int width = get_scene (window)->size[0];

  tb_test_window_xdotool (window, "key F5");
  TB_TEST_WAIT_FOR (get_scene (window)->size[0] < width / 2);
  g_assert_true (gtk_widget_has_css_class (GTK_WIDGET (window), "presenting"));
  tb_test_window_settle (window);

  /* The inspector takes room, but must not change the pixel that it explains. */
  int fat_width = get_scene (window)->size[0];
  tb_test_window_xdotool (window, "key Return");
  wait_for_widget (window, "TbInspector");
  g_assert_cmpint (get_scene (window)->size[0], ==, fat_width);
  tb_test_window_xdotool (window, "key Escape Escape");
  TB_TEST_WAIT_FOR (get_scene (window)->size[0] > width / 2);
  g_assert_false (gtk_widget_has_css_class (GTK_WIDGET (window), "presenting"));
  tb_test_window_close (window);
}

static void
test_presenting_a_lesson (void)
{
  TbWindow *window = tb_test_window_new ("lesson:1");

  tb_test_window_resize (window, 1280, 720);

  GtkWidget *question = tb_test_window_find (window, "lesson-question");
  int line = tb_paint_get_line_height (question);

  tb_test_window_xdotool (window, "key F5");
  TB_TEST_WAIT_FOR (!tb_test_window_find (window, "TbHeader"));
  g_assert_cmpint (tb_paint_get_line_height (question), >, line);
  g_assert_cmpfloat (tb_pane_get_picture_size (TB_PANE (tb_test_window_find (window, "TbPane"))).height, >,
                     600);
  tb_test_window_click (window, "lesson-close");
  g_assert_nonnull (tb_test_window_find (window, "TbHeader"));
  tb_test_window_close (window);
}

static void
test_state (void)
{
  TbWindow *first = tb_test_window_new ("sample:texels");

  tb_window_state_attach (first);
  tb_test_window_xdotool (first, "key F9");
  TB_TEST_WAIT_FOR (!tb_test_window_find (first, "TbControls"));
  gtk_window_set_default_size (GTK_WINDOW (first), 1300, 800);
  tb_test_window_close (first);

  TbWindow *second = tb_test_window_new ("sample:texels");
  int size[2];

  tb_window_state_attach (second);
  gtk_window_get_default_size (GTK_WINDOW (second), &size[0], &size[1]);
  g_assert_cmpint (size[0], ==, 1300);
  g_assert_cmpint (size[1], ==, 800);
  g_assert_null (tb_test_window_find (second, "TbControls"));
  tb_test_window_close (second);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window/corners", test_corners);
  g_test_add_func ("/window/contact-sheet", test_contact_sheet);
  g_test_add_func ("/window/mip-levels", test_mip_levels);
  g_test_add_func ("/window/presentation", test_presentation);
  g_test_add_func ("/window/presenting-a-lesson", test_presenting_a_lesson);
  g_test_add_func ("/window/state", test_state);
  return g_test_run ();
}
