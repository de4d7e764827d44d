/* The window starts and draws under a headless Weston. */
#include <signal.h>

#include "support/tb-test-folder.h"
#include "window/tb-test-window.h"

static void
test_starts (void)
{
  TbWindow *window = tb_test_window_open ("sample:uv-grid --layout=split");

  g_assert_cmpstr (G_OBJECT_TYPE_NAME (gdk_display_get_default ()), ==, "GdkWaylandDisplay");
  g_assert_nonnull (tb_test_window_settle (window)->verdicts);
  tb_test_window_assert_fresh (window);
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *socket = tb_test_folder_get_path (folder, "wayland");
  g_autofree char *runtime = g_path_get_dirname (socket);

  g_setenv ("XDG_RUNTIME_DIR", runtime, TRUE);
  g_setenv ("WAYLAND_DISPLAY", "wayland", TRUE);
  g_setenv ("GDK_BACKEND", "wayland", TRUE);

  /* With a time limit, so that it also ends if this program does not get to end it. */
  g_autoptr (GSubprocess) weston =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "timeout", "200", "weston", "--no-config", "--backend=headless-backend.so",
                        "--use-pixman", "--socket=wayland", "--width=1280", "--height=720", NULL);
  g_assert_nonnull (weston);
  TB_TEST_WAIT_FOR (g_file_test (socket, G_FILE_TEST_EXISTS));

  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/wayland/starts", test_starts);
  int status = g_test_run ();

  g_subprocess_send_signal (weston, SIGTERM);
  g_subprocess_wait (weston, NULL, NULL);
  return status;
}
