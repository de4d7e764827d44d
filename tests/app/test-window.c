/* The window's habits, one at a time. test-journeys.c strings them together. */
#include <math.h>

#include "app/views/tb-pane.h"
#include "io/tb-output.h"
#include "io/tb-scene-file.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"
#include "window/tb-test-window.h"

static const TbScene *
get_scene (TbWindow *window)
{
  return tb_session_get_scene (tb_window_get_session (window));
}

static const TbSource *
get_source (TbWindow *window)
{
  return tb_session_get_document (tb_window_get_session (window))->source;
}

static void
test_first_launch (void)
{
  TbWindow *window = tb_test_window_new ("");
  const TbResult *result = tb_test_window_settle (window);
  GtkWidget *pane = tb_test_window_find (window, "TbPane");

  g_assert_cmpstr (get_source (window)->location, ==, "sample:terrain");
  for (int i = 0; i < TB_PICTURE_SEAMS; i++)
    {
      g_assert_cmpint (result->pictures[i]->width, ==, gtk_widget_get_width (pane));
      g_assert_cmpint (result->pictures[i]->height, ==, gtk_widget_get_height (pane));
    }
  g_assert_cmpint (gtk_widget_get_width (pane), >, 300);
  g_assert_true (
      g_str_has_prefix (tb_test_window_get_text (window, "summary"), "The GPU follows the specification"));
  tb_test_window_close (window);
}

static void
test_overlap_moves_all_pictures (void)
{
  TbWindow *window = tb_test_window_new ("sample:noise --zoom=3");

  tb_test_window_click (window, "split");
  g_assert_cmpint (get_scene (window)->layout, ==, TB_LAYOUT_SPLIT);
  tb_test_window_type (window, "zoom", "3");

  g_autoptr (TbResult) before = tb_result_ref (tb_test_window_settle (window));
  GtkWidget *slider = tb_test_window_find (tb_test_window_find (window, "overlap"), "GtkScale");
  tb_test_window_point (window, slider, 0.1, 0.5);
  tb_test_window_xdotool (window,
                          "mousedown 1 mousemove_relative 10 0 sleep 0.05 mousemove_relative 20 0 mouseup 1");

  g_assert_cmpint (get_scene (window)->overlap, >, 0);
  tb_test_window_assert_fresh (window);
  for (int i = 0; i < TB_N_PICTURES; i++)
    g_assert_cmpint (
        tb_test_image_distance (before->pictures[i], tb_test_window_settle (window)->pictures[i]), >, 0);
  tb_test_window_close (window);
}

static TbPoint
see_hovered (TbWindow *window)
{
  TbPixel pixel = tb_session_get_hovered (tb_window_get_session (window));
  TbPoint point;

  g_assert_true (pixel.is_set);
  g_assert_true (tb_camera_unproject (&tb_test_window_settle (window)->list->camera,
                                      (TbPoint){ pixel.x, pixel.y }, &point));
  return point;
}

static void
test_camera_and_undo (void)
{
  TbWindow *window = tb_test_window_new ("sample:uv-grid --zoom=2");

  tb_test_window_point (window, tb_test_window_find (window, "TbPane"), 0.3, 0.3);
  TbPoint before = see_hovered (window);
  tb_test_window_xdotool (window, "click --repeat 4 --delay 10 4");
  g_assert_cmpfloat (get_scene (window)->zoom, ==, 4);
  g_assert_cmpfloat (hypot (see_hovered (window).x - before.x, see_hovered (window).y - before.y), <, 0.5);

  tb_test_window_xdotool (window, "key 0");
  g_assert_true (get_scene (window)->zoom_fit);
  tb_test_window_xdotool (window, "key 1");
  g_assert_cmpfloat (get_scene (window)->zoom, ==, 1);

  TbScene unmoved = *get_scene (window);
  tb_test_window_xdotool (window, "mousedown 1 mousemove_relative 40 20 mouseup 1");
  g_assert_cmpfloat (get_scene (window)->pan[0], ==, unmoved.pan[0] - 40);
  g_assert_cmpfloat (get_scene (window)->pan[1], ==, unmoved.pan[1] - 20);
  tb_test_window_xdotool (window, "key ctrl+z");
  g_assert_true (tb_scene_equal (get_scene (window), &unmoved));
  tb_test_window_xdotool (window, "key ctrl+shift+z");
  g_assert_cmpfloat (get_scene (window)->pan[0], ==, unmoved.pan[0] - 40);

  tb_test_window_xdotool (window, "mousedown 3 mousemove_relative -- 0 -50 mouseup 3");
  g_assert_cmpfloat (get_scene (window)->tilt, >, 5);
  tb_test_window_assert_fresh (window);
  tb_test_window_close (window);
}

static void
test_pin (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --size=4x4 --mag-filter=nearest");
  TbSession *session = tb_window_get_session (window);
  TbRgba texel = tb_image_get_row (get_source (window)->image, 2)[2];
  g_autofree char *value = g_strdup_printf ("%d %d %d 255", tb_rgba_channel (texel, 0),
                                            tb_rgba_channel (texel, 1), tb_rgba_channel (texel, 2));

  tb_test_window_point (window, tb_test_window_find (window, "TbPane"), 0.53, 0.53);
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "readout"), value));
  tb_test_window_xdotool (window, "click 1");
  g_assert_cmpstr (tb_test_window_get_text (window, "pixel-title"), ==, "Pixel 2, 2");
  tb_test_window_xdotool (window, "key Left Up Up Up");
  g_assert_cmpstr (tb_test_window_get_text (window, "pixel-title"), ==, "Pixel 1, 0");
  tb_test_window_xdotool (window, "key Escape");
  g_assert_false (tb_session_get_pinned (session).is_set);
  tb_test_window_close (window);
}

/* Opening the inspector narrows the panes, and must not change the frame that the pixel is in. */
static void
test_worst_pixel_holds_the_frame (void)
{
  TbWindow *window = tb_test_window_new ("sample:noise --tilt=60");
  g_autoptr (TbResult) before = tb_result_ref (tb_test_window_settle (window));

  tb_test_window_xdotool (window, "key j");
  g_assert_nonnull (tb_test_window_find (window, "TbInspector"));
  g_assert_cmpint (tb_test_image_distance (before->pictures[0], tb_test_window_settle (window)->pictures[0]),
                   ==, 0);

  TbPixel pinned = tb_session_get_pinned (tb_window_get_session (window));
  g_assert_cmpint (tb_difference_get_row (before->difference, pinned.y)[pinned.x], ==,
                   before->difference->max_error);
  tb_test_window_close (window);
}

static void
test_ways_of_looking (void)
{
  TbWindow *window = tb_test_window_new ("sample:checker");
  const TbDisplayOptions *display = tb_session_get_display_options (tb_window_get_session (window));
  TbPane *pane = TB_PANE (tb_test_window_find (window, "TbPane"));

  tb_test_window_xdotool (window, "key space");
  g_assert_cmpint (tb_pane_get_picture (pane), ==, 0);
  g_assert_cmpint (get_scene (window)->size[0], >, 900);
  tb_test_window_xdotool (window, "key space");
  g_assert_cmpint (tb_pane_get_picture (pane), ==, 1);

  tb_test_window_click (window, "wipe");
  tb_test_window_point (window, GTK_WIDGET (pane), 0.5, 0.3);
  tb_test_window_xdotool (window, "mousedown 1 mousemove_relative 200 0 mouseup 1");
  g_assert_cmpfloat (display->wipe, >, 0.65);
  g_assert_cmpfloat (get_scene (window)->pan[0], ==, 0);

  tb_test_window_xdotool (window, "key g o");
  g_assert_cmpint (display->compare.channel, ==, 1);
  g_assert_true (display->outlines);
  tb_test_window_xdotool (window, "key g keydown ctrl click --repeat 7 --delay 10 4 keyup ctrl");
  g_assert_cmpint (display->compare.channel, ==, TB_ALL_CHANNELS);
  g_assert_cmpint (display->loupe, ==, 64);
  g_assert_true (get_scene (window)->zoom_fit);
  tb_test_window_close (window);
}

static void
test_bad_input_changes_nothing (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbWindow *window = tb_test_window_new ("sample:checker --layout=split --tile-size=64");
  TbScene before = *get_scene (window);

  tb_test_window_type (window, "overlap", "64");
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "message"), "less than tile-size"));
  tb_test_window_type (window, "tilt", "steep");
  TB_TEST_WAIT_FOR (strstr (tb_test_window_get_text (window, "message"), "steep"));

  tb_session_open (tb_window_get_session (window), tb_test_folder_write (folder, "<b>&.png", "not an image"),
                   NULL);
  TB_TEST_WAIT_FOR (strstr (tb_test_window_get_text (window, "message"), "<b>&.png"));
  g_assert_cmpstr (get_source (window)->location, ==, "sample:checker");
  g_assert_true (tb_scene_equal (get_scene (window), &before));
  g_assert_false (tb_session_can_undo (tb_window_get_session (window), -1));

  /* Undo in an entry is the scene's, not the text's. */
  tb_test_window_type (window, "overlap", "2");
  tb_test_window_xdotool (window, "key ctrl+z");
  g_assert_cmpint (get_scene (window)->overlap, ==, 0);
  tb_test_window_close (window);
}

static void
test_reload (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) first = tb_test_image_new_noise (8, 8, FALSE, 1);
  g_autoptr (TbImage) second = tb_test_image_new_noise (8, 8, FALSE, 2);
  const char *path = tb_test_folder_get_path (folder, "art.png");
  g_autofree char *line = g_strdup_printf ("'%s' --zoom=5 --pan=1,2", path);

  g_assert_true (tb_output_write_picture (first, path, NULL, NULL));
  TbWindow *window = tb_test_window_new (line);

  tb_test_folder_write (folder, "art.png", "\x89PNG\r\n\x1a\n");
  TB_TEST_WAIT_FOR (tb_session_is_loading (tb_window_get_session (window)));
  tb_test_window_settle (window);
  g_assert_cmpint (tb_test_image_distance (get_source (window)->image, first), ==, 0);

  g_assert_true (tb_output_write_picture (second, path, NULL, NULL));
  TB_TEST_WAIT_FOR (tb_test_image_distance (get_source (window)->image, second) == 0);
  g_assert_cmpfloat (get_scene (window)->zoom, ==, 5);
  tb_test_window_assert_fresh (window);
  tb_test_window_close (window);
}

static void
test_unsaved_changes (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path =
      tb_test_folder_write (folder, "a.texscene", "[Texelbench]\nversion=1\nimage=sample:texels\n");
  g_autofree char *line = g_shell_quote (path);
  TbWindow *window = tb_test_window_new (line);
  g_auto (TbDocument) saved = { 0 };

  tb_test_window_type (window, "rotate", "30");
  gtk_window_close (GTK_WINDOW (window));
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));
  gtk_window_close (tb_test_window_find_other (window));
  tb_test_window_settle (window);

  /* Opening something else asks too, and goes on once the scene is saved. */
  tb_session_open (tb_window_get_session (window), "sample:checker", NULL);
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (tb_test_window_find_other (window)), "save");
  gtk_window_destroy (tb_test_window_find_other (window));
  TB_TEST_WAIT_FOR (g_str_equal (get_source (window)->location, "sample:checker"));
  g_assert_true (tb_scene_file_load (&saved, path, NULL, NULL, NULL, NULL));
  g_assert_cmpfloat (saved.scene.rotate, ==, 30);
  tb_test_window_close (window);
}

static void
test_moved_image (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) image = tb_test_image_new_noise (8, 8, FALSE, 1);
  const char *found = tb_test_folder_get_path (folder, "elsewhere/art.png");
  TbWindow *window = tb_test_window_new ("sample:texels");

  g_assert_true (tb_output_write_picture (image, found, NULL, NULL));
  tb_session_open (tb_window_get_session (window),
                   tb_test_folder_write (folder, "a.texscene",
                                         "[Texelbench]\nversion=1\nimage=art.png\n[Scene]\nrotate=12\n"),
                   NULL);
  TB_TEST_WAIT_FOR (strstr (tb_test_window_get_text (window, "message"), "art.png"));

  tb_session_find_image (tb_window_get_session (window), found);
  tb_test_window_settle (window);
  g_assert_cmpint (tb_test_image_distance (get_source (window)->image, image), ==, 0);
  g_assert_cmpfloat (get_scene (window)->rotate, ==, 12);
  g_assert_true (tb_session_has_unsaved_changes (tb_window_get_session (window)));
  tb_test_window_close (window);
}

/* What the person set goes with them to the next image, and what the first view set does not. */
static void
test_settings_carry_over (void)
{
  TbWindow *window = tb_test_window_new ("");

  tb_session_apply (tb_window_get_session (window), "mag-filter=nearest");
  tb_session_open (tb_window_get_session (window), "sample:texels", NULL);
  tb_test_window_settle (window);

  TbScene expected = tb_test_scene ("mag-filter=nearest size=%dx%d", get_scene (window)->size[0],
                                    get_scene (window)->size[1]);
  g_assert_true (tb_scene_equal (get_scene (window), &expected));
  tb_test_window_close (window);
}

/* Colour under no alpha survives only if nothing on the way premultiplies. */
static void
test_copy_and_paste (void)
{
  TbWindow *window = tb_test_window_new ("sample:leaves --size=40x30 --blend=off");
  g_autoptr (TbImage) copied = tb_image_ref (tb_test_window_settle (window)->pictures[1]);

  g_action_group_activate_action (G_ACTION_GROUP (window), "copy-picture", g_variant_new_int32 (1));
  tb_test_window_xdotool (window, "key ctrl+v");
  TB_TEST_WAIT_FOR (!get_source (window)->location);
  g_assert_cmpint (tb_test_image_distance (get_source (window)->image, copied), ==, 0);
  tb_test_window_close (window);
}

static void
test_frame_from_elsewhere (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbWindow *window = tb_test_window_new ("sample:uv-grid");
  const TbImage *reference = tb_test_window_settle (window)->pictures[1];
  g_autoptr (TbImage) frame = tb_image_new (reference->width, reference->height);
  const char *path = tb_test_folder_get_path (folder, "shot.png");

  for (int y = 0; y < frame->height; y++)
    memcpy (tb_image_get_row (frame, y), tb_image_get_row (reference, y), frame->width * sizeof (TbRgba));
  tb_image_get_row (frame, 100)[200] ^= TB_RGBA (0, 0, 0, 128);
  g_assert_true (tb_output_write_picture (frame, path, NULL, NULL));

  /* It comes into sight, whatever was showing. */
  tb_test_window_xdotool (window, "key alt+2 d");
  tb_session_open_frame (tb_window_get_session (window), path);
  tb_test_window_xdotool (window, "sleep 0");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "summary"), "1 pixel is outside"));
  tb_test_window_xdotool (window, "key j");
  g_assert_cmpstr (tb_test_window_get_text (window, "pixel-title"), ==, "Pixel 200, 100");
  tb_test_window_close (window);
}

static TbWindow *
find_second_window (TbWindow *first)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link; link = link->next)
    if (TB_IS_WINDOW (link->data) && link->data != first)
      return link->data;
  return NULL;
}

static void
test_other_windows (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels");

  for (const char *const *action = (const char *[]){ "shortcuts", "about", "gallery", NULL }; *action;
       action++)
    {
      g_action_group_activate_action (G_ACTION_GROUP (window), *action, NULL);
      TB_TEST_WAIT_FOR (tb_test_window_find_other (window));
      gtk_window_destroy (tb_test_window_find_other (window));
    }

  g_action_group_activate_action (G_ACTION_GROUP (window), "report-card", NULL);
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window)
                    && tb_test_window_find (tb_test_window_find_other (window), "wrap-repeat"));
  gtk_widget_activate (tb_test_window_find (tb_test_window_find_other (window), "wrap-repeat"));

  /* The row's scene has a window of its own, and the person's stays. */
  TB_TEST_WAIT_FOR (find_second_window (window));
  TbWindow *other = find_second_window (window);
  TB_TEST_WAIT_FOR (tb_session_get_result (tb_window_get_session (other)));
  g_assert_nonnull (tb_test_window_settle (other)->verdicts);
  g_assert_cmpint (get_scene (other)->sampler.wrap[0], ==, TB_WRAP_REPEAT);
  tb_test_window_assert_fresh (other);
  tb_test_window_close (other);
  g_assert_cmpint (get_scene (window)->sampler.wrap[0], ==, TB_WRAP_CLAMP_TO_EDGE);
  g_assert_cmpstr (get_source (window)->location, ==, "sample:texels");
  tb_test_window_close (window);
}

static void
test_no_driver (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --device=30");
  const TbResult *result = tb_test_window_settle (window);

  g_assert_null (result->pictures[0]);
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "summary"), "no device 30"));
  tb_test_window_assert_fresh (window);
  tb_test_window_xdotool (window, "key Return");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "pixel-title"), "Pixel"));
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window/first-launch", test_first_launch);
  g_test_add_func ("/window/overlap-moves-all-pictures", test_overlap_moves_all_pictures);
  g_test_add_func ("/window/camera-and-undo", test_camera_and_undo);
  g_test_add_func ("/window/pin", test_pin);
  g_test_add_func ("/window/worst-pixel-holds-the-frame", test_worst_pixel_holds_the_frame);
  g_test_add_func ("/window/ways-of-looking", test_ways_of_looking);
  g_test_add_func ("/window/bad-input-changes-nothing", test_bad_input_changes_nothing);
  g_test_add_func ("/window/reload", test_reload);
  g_test_add_func ("/window/unsaved-changes", test_unsaved_changes);
  g_test_add_func ("/window/moved-image", test_moved_image);
  g_test_add_func ("/window/settings-carry-over", test_settings_carry_over);
  g_test_add_func ("/window/copy-and-paste", test_copy_and_paste);
  g_test_add_func ("/window/frame-from-elsewhere", test_frame_from_elsewhere);
  g_test_add_func ("/window/other-windows", test_other_windows);
  g_test_add_func ("/window/no-driver", test_no_driver);
  return g_test_run ();
}
