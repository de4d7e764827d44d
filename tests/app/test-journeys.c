/* Three new users, each from launch to what they came for, with real clicks and keys. */
#include "app/actions/tb-export-actions.h"
#include "io/tb-output.h"
#include "samples/tb-sample.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"
#include "window/tb-test-window.h"

static const TbScene *
get_scene (TbWindow *window)
{
  return tb_session_get_scene (tb_window_get_session (window));
}

/* Takes a lesson, tries what it asks, and then looks at a pixel of their own choosing. */
static void
test_student (void)
{
  TbWindow *window = tb_test_window_new ("");

  g_action_group_activate_action (G_ACTION_GROUP (window), "open-location",
                                  g_variant_new_bytestring ("lesson:8"));
  tb_test_window_settle (window);
  tb_test_window_click (window, "lesson-next");
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "lesson-question"), "Set Zoom to 0.25"));

  tb_test_window_type (window, "zoom", "0.25");
  g_assert_cmpfloat (get_scene (window)->zoom, ==, 0.25);
  tb_test_window_click (window, "lesson-choices");
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "lesson-answer"), "4×4 texels"));

  tb_test_window_click (window, "lesson-next");
  g_assert_cmpstr (tb_test_window_get_text (window, "lesson-place"), ==, "Step 2 of 5");
  tb_test_window_click (window, "lesson-close");
  g_assert_cmpstr (tb_session_get_document (tb_window_get_session (window))->source->location, ==,
                   "sample:terrain");

  tb_test_window_click (window, "TbPane");
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "pixel-title"), "Pixel "));
  tb_test_window_assert_fresh (window);
  tb_test_window_close (window);
}

/* Has a sheet of tiles as a PNG, and lines between them in the game. */
static void
test_game_developer (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) sheet = tb_sample_find ("tile-set", NULL)->generate ();
  const char *path = tb_test_folder_get_path (folder, "Tiles für Level 1.PNG");
  TbWindow *window = tb_test_window_new ("");

  g_assert_true (tb_output_write_picture (sheet, path, NULL, NULL));
  tb_session_open (tb_window_get_session (window), path, NULL);
  tb_test_window_settle (window);
  g_assert_true (g_str_has_prefix (
      tb_test_window_get_text (tb_test_window_find (window, "TbAtlasPreview"), "cells"), "Cells of 16×16"));
  g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, >, 16);

  g_assert_nonnull (tb_test_window_find (window, "atlas-neighbor"));
  tb_test_window_click (window, "cure");
  g_assert_cmpint (get_scene (window)->gutter, ==, 1);
  g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, <=, 1);
  g_assert_null (tb_test_window_find (window, "atlas-neighbor"));

  tb_test_window_xdotool (window, "key ctrl+z");
  g_assert_nonnull (tb_test_window_find (window, "atlas-neighbor"));
  tb_test_window_close (window);
}

/* Has a sheet whose grid cannot be told from its art. */
static void
test_doubtful_grid (void)
{
  TbWindow *window = tb_test_window_new ("sample:terrain --layout=atlas --zoom=4");

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "causes");
  TB_TEST_WAIT_FOR (tb_test_window_find (window, "atlas-neighbor"));
  g_assert_null (tb_test_window_find (window, "cure"));
  g_assert_null (tb_test_window_find (window, "fix-all"));

  tb_test_window_settle (window);
  tb_test_window_click (window, "confirm-grid");
  TB_TEST_WAIT_FOR (tb_test_window_find (window, "cure"));
  g_assert_false (get_scene (window)->cell_auto);
  g_assert_null (tb_test_window_find (window, "confirm-grid"));

  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *place = g_path_get_dirname (tb_test_folder_get_path (folder, "sheet.png"));
  const TbExportKind *kind = tb_export_kinds;

  while (kind->holds != TB_HOLDS_SHEET)
    kind++;
  tb_export_actions_begin (tb_window_get_context (window), kind,
                           tb_test_folder_get_path (folder, "sheet.png"), FALSE);
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));
  g_assert_nonnull (
      strstr (adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (tb_test_window_find_other (window))), place));
  gtk_window_destroy (tb_test_window_find_other (window));
  tb_test_window_close (window);
}

/* Has a map wider than any texture, and wants to know how far its tiles must overlap. */
static void
test_huge_map (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) map = tb_test_image_new_noise (17000, 48, FALSE, 1);
  const char *path = tb_test_folder_get_path (folder, "map.png");
  g_autofree char *line = g_strdup_printf ("'%s' --tile-size=64", path);

  g_assert_true (tb_output_write_picture (map, path, NULL, NULL));
  TbWindow *window = tb_test_window_new (line);
  g_assert_cmpint (get_scene (window)->layout, ==, TB_LAYOUT_SPLIT);
  g_assert_nonnull (tb_test_window_settle (window)->verdicts);

  tb_test_window_click (window, "seams");
  tb_test_window_click (window, "TbPane");

  /* An overlap of 2^k is exact through level k, and no further. */
  tb_test_window_click (window, "overlap-4-level-3");
  g_assert_cmpint (get_scene (window)->overlap, ==, 4);
  g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, >, 2);

  /* The advice is for a zoom of 1/8, which reads level 3. */
  tb_test_window_point (window, tb_test_window_find (tb_test_window_find (window, "advice"), "GtkButton"),
                        0.5, 0.5);
  tb_test_window_xdotool (window, "click 1");
  g_assert_cmpint (get_scene (window)->overlap, ==, 8);
  g_assert_cmpint (tb_test_window_settle (window)->difference->max_error, <=, 1);
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/journeys/student", test_student);
  g_test_add_func ("/journeys/game-developer", test_game_developer);
  g_test_add_func ("/journeys/doubtful-grid", test_doubtful_grid);
  g_test_add_func ("/journeys/huge-map", test_huge_map);
  return g_test_run ();
}
