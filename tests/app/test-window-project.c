/* A folder in the window, and the engine that the window remembers. */
#include "app/project/tb-asset-list.h"
#include "app/project/tb-repair-task.h"
#include "app/session/tb-session-load.h"
#include "app/tb-window-state.h"
#include "io/tb-output.h"
#include "samples/tb-sample.h"
#include "support/tb-test-folder.h"
#include "window/tb-test-window.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

static const char *
write_sample (TbTestFolder *folder, const char *name, const char *sample)
{
  g_autoptr (TbImage) image = tb_sample_find (sample, NULL)->generate ();
  const char *path = tb_test_folder_get_path (folder, name);

  g_assert_true (tb_output_write_picture (image, path, NULL, NULL));
  return path;
}

static const TbDocument *
get_document (TbWindow *window)
{
  return tb_session_get_document (tb_window_get_session (window));
}

static void
wait_for_checks (TbWindow *window)
{
  TB_TEST_WAIT_FOR (
      tb_test_window_find (window, "TbAssetList")
      && !tb_asset_list_is_checking (TB_ASSET_LIST (tb_test_window_find (window, "TbAssetList"))));
  tb_test_window_settle (window);
}

static float
get_top (TbWindow *window, const char *name)
{
  graphene_rect_t bounds;

  g_assert_true (
      gtk_widget_compute_bounds (tb_test_window_find (window, name), GTK_WIDGET (window), &bounds));
  return bounds.origin.y;
}

static void
test_folder (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *line = g_strdup_printf ("'%s' --engine=love", tb_test_folder_get_path (folder, "game"));
  g_autofree char *copy = g_strdup (tb_test_folder_get_path (folder, "copy"));

  write_sample (folder, "game/a <b>&.png", "texels");
  write_sample (folder, "game/tiles.png", "tile-set");
  tb_test_folder_write (folder, "game/broken.png", "no image");
  tb_test_folder_write (
      folder, "game/z.tsx",
      "<tileset name='z' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>");

  /* The worst comes first, and opens with its fault in view. */
  TbWindow *window = tb_test_window_new (line);
  wait_for_checks (window);
  g_assert_cmpfloat (get_top (window, "z.tsx"), <, get_top (window, "broken.png"));
  g_assert_cmpfloat (get_top (window, "broken.png"), <, get_top (window, "a <b>&.png"));
  g_assert_null (tb_test_window_find (window, "tiles.png"));
  TB_TEST_WAIT_FOR (tb_test_window_find (window, "atlas-neighbor"));
  g_assert_cmpstr (get_document (window)->source->name, ==, "z.tsx");
  g_assert_nonnull (tb_test_window_find (window, "steps"));

  tb_test_window_click (window, "broken.png");
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "message"), "broken.png"));
  tb_test_window_click (window, "a <b>&.png");
  g_assert_cmpstr (get_document (window)->source->name, ==, "a <b>&.png");

  /* As the button does, once the desktop's dialog has named a folder. */
  g_autoptr (TbProject) project = tb_project_new (
      (const char *[]){ tb_test_folder_get_path (folder, "game"), NULL }, NULL, NULL, NULL, NULL);
  g_autoptr (GPtrArray) checks = tb_project_check (project, 0, NULL, NULL, NULL, NULL);
  g_assert_nonnull (tb_test_window_find (window, "repair"));
  tb_repair_task_write (tb_window_get_context (window), project, checks, copy);
  TB_TEST_WAIT_FOR (ADW_IS_MESSAGE_DIALOG (tb_test_window_find_other (window)));
  gtk_window_destroy (tb_test_window_find_other (window));

  tb_session_open (tb_window_get_session (window), copy, NULL);
  wait_for_checks (window);
  g_assert_cmpfloat (get_top (window, "broken.png"), <, get_top (window, "z.tsx"));

  tb_test_window_click (window, "close-assets");
  g_assert_nonnull (tb_test_window_find (window, "TbControls"));
  tb_test_window_close (window);
}

/* With no engine, art is taken as premultiplied, so its fringe is only a risk. */
static void
test_risk (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *line = g_shell_quote (tb_test_folder_get_path (folder, "game"));

  write_sample (folder, "game/leaves.png", "leaves");
  TbWindow *window = tb_test_window_new (line);
  wait_for_checks (window);

  GtkWidget *button = tb_test_window_find (window, "other");
  while (
      !strstr (gtk_label_get_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button)))), "straight alpha"))
    g_assert_nonnull ((button = gtk_widget_get_next_sibling (button)));
  g_signal_emit_by_name (button, "clicked");
  TB_TEST_WAIT_FOR (tb_test_window_find (window, "alpha-fringe"));
  tb_test_window_close (window);
}

static void
test_engine_is_remembered (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *line = g_shell_quote (write_sample (folder, "a.png", "texels"));
  const TbEngine *raylib = tb_engine_find ("raylib", NULL);
  TbWindow *window = tb_test_window_new (line);
  TbSession *session = tb_window_get_session (window);
  g_auto (TbArguments) arguments = { 0 };

  tb_window_state_attach (window);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (tb_test_window_find (window, "engine")),
                              raylib - tb_engines + 1);
  g_assert_cmpint (get_document (window)->scene.sampler.wrap[0], ==, TB_WRAP_REPEAT);

  tb_session_open (session, write_sample (folder, "b.png", "texels"), NULL);
  tb_test_window_settle (window);
  g_assert_true (get_document (window)->engine.engine == raylib);

  /* A project that names its own engine has that, and none of the other's settings. */
  tb_test_folder_write (folder, "own/project.godot", "config_version=5\n");
  tb_session_open (session, write_sample (folder, "own/c.png", "texels"), NULL);
  tb_test_window_settle (window);
  g_assert_cmpstr (get_document (window)->engine.engine->name, ==, "godot");
  g_assert_cmpint (get_document (window)->scene.sampler.wrap[0], ==, TB_WRAP_CLAMP_TO_EDGE);
  tb_test_window_close (window);

  tb_arguments_init (&arguments);
  tb_window_state_recall_engine (&arguments);
  g_assert_true (arguments.usual_engine.engine == raylib);
}

/* Phaser multisamples, and has no centroid to offer. The third click is the desktop's dialog's. */
static void
test_sheet_to_fixed_files (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *line =
      g_strdup_printf ("'%s' --engine=phaser --zoom=2.3", write_sample (folder, "tiles.png", "tile-set"));
  TbWindow *window = tb_test_window_new (line);

  TB_TEST_WAIT_FOR (tb_test_window_find (window, "fix"));
  g_assert_null (tb_test_window_find (window, "export-changes"));
  tb_test_window_settle (window);
  tb_test_window_click (window, "fix");
  g_assert_false (get_document (window)->scene.centroid);

  /* GTK's own dialog leaks, so leaks are looked for now and not at the end. This case comes last. */
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
  tb_test_window_click (window, "export-changes");
  g_assert_nonnull (g_object_get_data (G_OBJECT (window), "tb-file-chooser"));
  g_object_set_data (G_OBJECT (window), "tb-file-chooser", NULL);
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/project/folder", test_folder);
  g_test_add_func ("/project/risk", test_risk);
  g_test_add_func ("/project/engine-is-remembered", test_engine_is_remembered);
  g_test_add_func ("/project/sheet-to-fixed-files", test_sheet_to_fixed_files);
  return g_test_run ();
}
