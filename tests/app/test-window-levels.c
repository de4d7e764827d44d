/* The window with a project of several levels. */
#include "app/session/tb-session-load.h"
#include "support/tb-test-sheet.h"
#include "window/tb-test-window.h"

#define LEVEL(name, color)                                                                                   \
  "{ 'identifier': '" name "', 'pxWid': 2, 'pxHei': 2, '__bgColor': '" color "', 'layerInstances': [{ "      \
  "'__tilesetDefUid': 1, '__gridSize': 2, 'gridTiles': [{ 'px': [0, 0], 'src': [0, 0] }] }] }"

static void
assert_shown (TbWindow *window, const char *level, guint index, TbRgba background)
{
  tb_test_window_settle (window);

  const TbDocument *document = tb_session_get_document (tb_window_get_session (window));
  g_assert_cmpstr (document->source->level, ==, level);
  g_assert_cmpuint (
      gtk_drop_down_get_selected (GTK_DROP_DOWN (tb_test_window_find (window, "project-level"))), ==, index);
  g_assert_cmphex (document->scene.background, ==, background);
  g_assert_cmpint (document->scene.gutter, ==, 2);
}

static void
on_reloaded (const GError *error, gpointer count)
{
  g_assert_no_error (error);
  ++*(int *) count;
}

static void
test_choice (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();
  g_autofree char *path = g_shell_quote (tb_test_sheet_write (
      folder, "p.ldtk",
      "{ 'jsonVersion': '1.5.3', 'defs': { 'tilesets': [{ 'uid': 1, 'relPath': 'sheet.png', 'pxWid': 4, "
      "'pxHei': 2, 'tileGridSize': 2 }] }, 'levels': [" LEVEL ("A", "#010000") "," LEVEL (
          "B", "#020000") "," LEVEL ("C", "#030000") "] }"));
  g_autofree char *line = g_strconcat (path, " --level=B --gutter=2", NULL);
  TbWindow *window = tb_test_window_new (line);
  int n_reloads = 0;

  assert_shown (window, "B", 1, TB_RGBA (2, 0, 0, 255));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (tb_test_window_find (window, "project-level")), 2);
  assert_shown (window, "C", 2, TB_RGBA (3, 0, 0, 255));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.undo", NULL);
  assert_shown (window, "B", 1, TB_RGBA (2, 0, 0, 255));

  tb_session_reload (tb_window_get_session (window), TB_RELOAD_SOURCE, on_reloaded, &n_reloads);
  assert_shown (window, "B", 1, TB_RGBA (2, 0, 0, 255));
  g_assert_cmpint (n_reloads, ==, 1);
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-levels/choice", test_choice);
  return tb_test_run ();
}
