/* What a newcomer meets: the ways in, the sentence and its mark, before and after, and a small window. */
#include "app/session/tb-session-load.h"
#include "app/tb-window-state.h"
#include "runtime/tb-simulation.h"
#include "support/tb-test-draw.h"
#include "window/tb-test-window.h"

static gboolean
has_mark (TbWindow *window, const char *css_class)
{
  return gtk_widget_has_css_class (tb_test_window_find (window, "standing"), css_class);
}

static gboolean
says (TbWindow *window, const char *words)
{
  return strstr (tb_test_window_get_text (window, "summary"), words) != NULL;
}

static void
apply (TbWindow *window, const char *keys)
{
  g_assert_true (tb_session_apply (tb_window_get_session (window), keys));
  tb_test_window_settle (window);
}

static void
test_welcome (void)
{
  TbWindow *window = tb_test_window_new ("");

  tb_window_state_attach (window);
  g_assert_nonnull (tb_test_window_find (window, "learn"));
  g_assert_nonnull (tb_test_window_find (window, "fix-a-seam"));
  tb_test_window_click (window, "explore");
  g_assert_null (tb_test_window_find (window, "TbWelcome"));
  g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, >, 64);
  g_assert_true (says (window, "Minify: Trilinear →"));
  tb_test_window_close (window);

  window = tb_test_window_open ("");
  tb_window_state_attach (window);
  g_assert_null (tb_test_window_find (window, "TbWelcome"));
  tb_test_window_close (window);
}

static void
test_tick_means_all_is_well (void)
{
  TbWindow *window = tb_test_window_new ("sample:terrain");

  TB_TEST_WAIT_FOR (has_mark (window, "success"));

  /* Seams show at once, in the same view. */
  apply (window, "layout=split zoom=3");
  const TbResult *result = tb_test_window_settle (window);
  g_assert_nonnull (result->verdicts);
  g_assert_nonnull (result->pictures[TB_PICTURE_SEAMS]);
  g_assert_true (has_mark (window, "warning") && says (window, "Seams on") && says (window, "GPU"));

  TB_TEST_WAIT_FOR (tb_test_window_find (window, "fix"));
  tb_test_window_settle (window);
  tb_test_window_click (window, "fix");
  TB_TEST_WAIT_FOR (has_mark (window, "success"));
  g_assert_true (says (window, "No seams") && says (window, "GPU"));

  /* A person may mean these, so no diagnosis names them. Each comes with a way out. */
  static const char *const remarks[][2] = {
    { "layout=quad zoom=0.2 min-filter=nearest", "skip texels" },
    { "zoom=1 lod-bias=4", "blurred" },
    { "zoom=0.1 max-level=1", "skip texels" },
    { "layout=split tile-size=1024", "one tile" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (remarks); i++)
    {
      apply (window, remarks[i][0]);
      g_assert_true (says (window, remarks[i][1]) && !has_mark (window, "success"));
      tb_test_window_click (window, "fix");
      g_assert_false (says (window, remarks[i][1]));
    }

  /* These faults are in the ideal too, so no seam betrays them. */
  for (const char *const *source = (const char *[]){ "gallery:not-tileable", "gallery:alpha-fringe", NULL };
       *source; source++)
    {
      tb_session_open (tb_window_get_session (window), *source, NULL);
      tb_test_window_settle (window);
      tb_test_window_xdotool (window, "key alt+1");
      TB_TEST_WAIT_FOR (has_mark (window, "warning"));
    }
  tb_test_window_close (window);
}

/* At one texel to a pixel, only a shift has anything to change. */
static void
test_idle_simulation (void)
{
  TbWindow *window = tb_test_window_new ("sample:uv-grid --size=160x120");

  for (const TbSimulation *simulation = tb_simulations + 1; simulation->name; simulation++)
    {
      apply (window, "uv=0,0,1,1 zoom=1 tilt=0 rotate=0 wrap=clamp-to-edge mag-filter=nearest");
      gtk_widget_activate_action (GTK_WIDGET (window), "win.simulate", "s", simulation->name);
      if (tb_test_window_settle (window)->difference->max_error == 0)
        tb_test_window_click (window, "fix");
      g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, >, 0);
      g_assert_true (says (window, "simulated") && !has_mark (window, "success"));
    }
  tb_test_window_close (window);
}

static void
test_verdicts_follow_a_drag (void)
{
  TbWindow *window = tb_test_window_open ("sample:checker --anisotropy=4 --size=64x48");
  TbSession *session = tb_window_get_session (window);

  while (!tb_session_is_hurried (session))
    tb_session_apply (session, tb_session_get_scene (session)->tilt == 60 ? "tilt=61" : "tilt=60");
  g_assert_nonnull (tb_test_window_settle (window)->verdicts);
  tb_test_window_assert_fresh (window);
  tb_test_window_close (window);
}

/* Each side is what a new runtime draws for those keys, through the present camera. */
static void
assert_sides (TbWindow *window, const char *before, const char *after)
{
  const TbResult *result = tb_test_window_settle (window);
  const int *size = result->list->scene.size;

  for (int i = 0; i < 2; i++)
    {
      TbScene scene = tb_test_scene ("%s size=%dx%d", i ? after : before, size[0], size[1]);
      g_autoptr (TbRuntime) runtime = tb_runtime_new (TB_DEVICE_DEFAULT);
      g_autoptr (TbDrawList) list =
          tb_runtime_new_draw_list (runtime, result->request.document.source->asset, &scene, NULL, NULL);
      g_autoptr (TbImage) expected = tb_runtime_draw_reference (list, NULL);

      g_assert_cmpint (tb_test_image_distance (result->pictures[i], expected), ==, 0);
    }
}

static void
test_before_and_after (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --zoom=20");

  apply (window, "wrap=repeat");
  apply (window, "mag-filter=nearest");
  apply (window, "rotate=10");
  tb_test_window_xdotool (window, "key c");
  assert_sides (window, "zoom=20 rotate=10 wrap=repeat", "zoom=20 rotate=10 wrap=repeat mag-filter=nearest");
  g_assert_true (says (window, "Magnify: Linear → Nearest."));

  /* A held state outlasts any number of changes, and undo. */
  tb_test_window_click (window, "hold");
  g_assert_true (says (window, "same settings"));
  tb_test_window_xdotool (window, "key ctrl+z ctrl+z ctrl+z");
  assert_sides (window, "zoom=20 wrap=repeat mag-filter=nearest", "zoom=20");
  g_assert_true (says (window, "Wrap: Repeat → Clamp to edge; Magnify: Nearest → Linear."));

  gtk_widget_activate_action (GTK_WIDGET (window), "win.same-camera", NULL);
  assert_sides (window, "zoom=20 rotate=10 wrap=repeat mag-filter=nearest", "zoom=20");

  tb_test_window_click (window, "flip");
  g_assert_cmpint (tb_pane_get_picture (TB_PANE (tb_test_window_find (window, "TbPane"))), ==, 0);
  tb_test_window_click (window, "flip-now");
  g_assert_cmpint (tb_pane_get_picture (TB_PANE (tb_test_window_find (window, "TbPane"))), ==, 1);

  /* And another image. */
  tb_session_open (tb_window_get_session (window), "sample:checker", NULL);
  g_assert_cmpstr (tb_test_window_settle (window)->request.before.source->location, ==, "sample:texels");
  g_assert_true (says (window, "Image: "));

  tb_test_window_xdotool (window, "key c c");
  g_assert_nonnull (tb_test_window_settle (window)->verdicts);
  tb_test_window_close (window);
}

static void
test_cure_beside_fault (void)
{
  TbWindow *window = tb_test_window_new ("gallery:alpha-fringe");

  TB_TEST_WAIT_FOR (tb_test_window_settle (window)->request.is_before_cure);
  g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, >, 16);

  /* Once it is cured, the fault is the Before. */
  tb_test_window_click (window, "cure");
  const TbResult *result = tb_test_window_settle (window);
  g_assert_false (result->request.is_before_cure);
  g_assert_cmpint (result->request.before.scene.recipe.alpha, ==, TB_ALPHA_KEEP);
  tb_test_window_close (window);
}

/* The window lets its content overflow, so that is what would show a part that cannot shrink. */
static void
assert_fits (TbWindow *window)
{
  GtkWidget *bin = tb_test_window_find (window, "TbWidthBin");

  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, 720);
  g_assert_cmpint (gtk_widget_get_width (gtk_widget_get_first_child (bin)), ==, gtk_widget_get_width (bin));
  g_assert_cmpint (gtk_widget_get_height (gtk_widget_get_first_child (bin)), ==, gtk_widget_get_height (bin));
}

static void
test_small_window (void)
{
  static const char *const views[] = { "driver", "seams", "before-after", "pyramid",
                                       "levels", "space", "contact-sheet" };
  TbWindow *window = tb_test_window_new ("sample:terrain --layout=split");

  gtk_window_set_default_size (GTK_WINDOW (window), 720, 540);
  TB_TEST_WAIT_FOR (!tb_test_window_find (window, "TbControls"));
  g_assert_cmpint (tb_test_window_settle (window)->pictures[0]->width, >, 300);

  for (const char *const *key = (const char *[]){ "F9", "ctrl+i", NULL }; *key; key++)
    {
      tb_test_window_xdotool (window, "key %s", *key);
      g_assert_true (!tb_test_window_find (window, "TbControls")
                     != !tb_test_window_find (window, "TbInspector"));
      for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
        {
          gtk_widget_activate_action (GTK_WIDGET (window), "win.view", "s", views[i]);
          tb_test_window_settle (window);
          assert_fits (window);
        }
    }

  gtk_window_set_default_size (GTK_WINDOW (window), 1366, 768);
  TB_TEST_WAIT_FOR (tb_test_window_find (window, "TbControls")
                    && tb_test_window_find (window, "TbInspector"));
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/exploring/welcome", test_welcome);
  g_test_add_func ("/exploring/tick-means-all-is-well", test_tick_means_all_is_well);
  g_test_add_func ("/exploring/idle-simulation", test_idle_simulation);
  g_test_add_func ("/exploring/verdicts-follow-a-drag", test_verdicts_follow_a_drag);
  g_test_add_func ("/exploring/before-and-after", test_before_and_after);
  g_test_add_func ("/exploring/cure-beside-fault", test_cure_beside_fault);
  g_test_add_func ("/exploring/small-window", test_small_window);
  return g_test_run ();
}
