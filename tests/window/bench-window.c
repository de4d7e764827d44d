/* Times the real window through a script. It asserts nothing, and is run by `build-aux/bench-window`, which
 * passes on the names of the parts to run. */
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

/* It needs stdio.h first. */
#include <jpeglib.h>

#include "io/image/tb-image-file.h"
#include "io/tb-output.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"
#include "window/tb-bench-drag.h"

#define LARGE_WIDTH 21600
#define LARGE_HEIGHT 10800

static const char *program;

static const TbBenchDrag turning = { "rotate", 0, 0.5, 720 };

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
run_until (const gboolean *flag)
{
  while (!*flag)
    g_main_context_iteration (NULL, TRUE);
}

static void
sleep_in_loop (guint ms)
{
  gboolean is_over = FALSE;

  g_timeout_add (ms, set_flag, &is_over);
  run_until (&is_over);
}

static void
wait_for_paint (GtkWidget *window)
{
  gboolean is_painted = FALSE;
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_flag), &is_painted);

  gtk_widget_queue_draw (window);
  run_until (&is_painted);
  g_signal_handler_disconnect (clock, handler);
}

/* Runs this program again as a child, and returns how long that took. */
static double
time_child (const char *task, const char *argument)
{
  double start = tb_bench_get_ms (CLOCK_MONOTONIC);
  g_autoptr (GSubprocess) child =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, program, "child", task, argument, NULL);

  g_assert_true (g_subprocess_wait_check (child, NULL, NULL));
  return tb_bench_get_ms (CLOCK_MONOTONIC) - start;
}

/* It ends as soon as it has painted an empty window or the first picture. */
static int
run_child (const char *task, const char *line)
{
  GtkWidget *window =
      g_str_equal (task, "empty") ? adw_window_new () : GTK_WIDGET (tb_test_window_open (line));

  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  gtk_window_present (GTK_WINDOW (window));
  wait_for_paint (window);
  _exit (0);
}

static void
time_launch (void)
{
  double empty = G_MAXDOUBLE;
  double full = G_MAXDOUBLE;

  for (int i = 0; i < 5; i++)
    {
      empty = fmin (empty, time_child ("empty", ""));
      full = fmin (full, time_child ("full", ""));
    }
  g_print ("Launch to the first picture: %.0f ms; an empty libadwaita window: %.0f ms\n", full, empty);
}

static void
time_idle (void)
{
  TbWindow *window = tb_bench_window_open ("gallery:atlas-neighbor", "seams");

  sleep_in_loop (2000);

  double start = tb_bench_get_ms (CLOCK_PROCESS_CPUTIME_ID);
  sleep_in_loop (3000);
  g_print ("Idle: %.1f ms of processor time in 3 s\n", tb_bench_get_ms (CLOCK_PROCESS_CPUTIME_ID) - start);
  tb_test_window_close (window);
}

static void
time_drag (const char *name, const char *line, const char *view, TbBenchDrag drag)
{
  TbWindow *window = tb_bench_window_open (line, view);

  tb_bench_drag_run (window, name, drag);
  tb_test_window_close (window);
}

static void
time_controls (void)
{
  tb_bench_drag_print_heading ();
  time_drag ("Camera", "", "driver", turning);
  time_drag ("Bias", "", "driver", (TbBenchDrag){ "lod-bias", -2, 0.05, 80 });
  time_drag ("Anisotropy, on a floor", "sample:uv-grid --uv=-4,-4,4,4 --wrap=repeat --tilt=70 --zoom=0.5",
             "driver", (TbBenchDrag){ "anisotropy", 1, 1, 16 });
  time_drag ("Tilt, level of detail", "sample:uv-grid", "levels", (TbBenchDrag){ "tilt", 0, 0.5, 160 });
  time_drag ("Camera, before and after", "", "before-after", turning);
  time_drag ("Camera, texture space", "sample:uv-grid", "space", turning);
  time_drag ("Camera, a tile map and its ideal", "sample:tile-set --layout=atlas", "seams", turning);
  time_drag ("Camera, a cube", "sample:sky --layout=cube", "driver", turning);

  TbWindow *window = tb_bench_window_open ("", "driver");
  tb_session_set_pinned (tb_window_get_session (window), (TbPixel){ TRUE, 200, 200 }, FALSE);
  g_action_group_activate_action (G_ACTION_GROUP (window), "outlines", NULL);
  tb_test_window_settle (window);
  tb_bench_drag_run (window, "Camera, with outlines and the inspector", turning);
  tb_test_window_close (window);
}

static void
time_split (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) noise = tb_test_image_new_noise (4096, 4096, FALSE, 1);
  const char *path = tb_test_folder_get_path (folder, "noise.png");
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *split = g_strconcat (quoted, " --layout=split", NULL);

  g_assert_true (tb_output_write_picture (noise, path, NULL, NULL));
  tb_bench_drag_print_heading ();
  time_drag ("4096x4096: camera, tiles and ideal", split, "seams", turning);
  for (int i = 0; i < 2; i++)
    {
      const char *view = i ? "seams" : "driver";

      time_drag (i ? "4096x4096: overlap, tiles and ideal" : "4096x4096: overlap", split, view,
                 (TbBenchDrag){ "overlap", 0, 1, 33 });
      time_drag (i ? "4096x4096: tile size, tiles and ideal" : "4096x4096: tile size", split, view,
                 (TbBenchDrag){ "tile-size", 128, 16, 33 });
    }
}

/* Slopes under a little noise, which compress about as a photograph does. */
static void
write_large_jpeg (const char *path)
{
  g_autofree guint8 *row = g_new (guint8, (gsize) 3 * LARGE_WIDTH);
  FILE *file = fopen (path, "wb");
  struct jpeg_compress_struct jpeg;
  struct jpeg_error_mgr errors;
  guint32 noise = 1;

  jpeg.err = jpeg_std_error (&errors);
  jpeg_create_compress (&jpeg);
  jpeg_stdio_dest (&jpeg, file);
  jpeg.image_width = LARGE_WIDTH;
  jpeg.image_height = LARGE_HEIGHT;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_RGB;
  jpeg_set_defaults (&jpeg);
  jpeg_set_quality (&jpeg, 90, TRUE);
  jpeg_start_compress (&jpeg, TRUE);
  for (int y = 0; y < LARGE_HEIGHT; y++)
    {
      for (int i = 0; i < 3 * LARGE_WIDTH; i++)
        {
          noise = noise * 1664525 + 1013904223;
          row[i] = ABS ((i / 3 * (1 + i % 3) + y * (3 - i % 3)) / 16 % 446 - 223) + (noise >> 27);
        }
      jpeg_write_scanlines (&jpeg, &row, 1);
    }
  jpeg_finish_compress (&jpeg);
  jpeg_destroy_compress (&jpeg);
  g_assert_cmpint (fclose (file), ==, 0);
}

static double
time_decoding (const char *path)
{
  double start = tb_bench_get_ms (CLOCK_MONOTONIC);
  g_autoptr (TbImage) image = tb_image_file_load (path, NULL, NULL, NULL, NULL, NULL);

  g_assert_nonnull (image);
  return tb_bench_get_ms (CLOCK_MONOTONIC) - start;
}

/* From a window that is open already, to the whole image on the screen. */
static double
time_opening (TbWindow *window, const char *path)
{
  TbSession *session = tb_window_get_session (window);
  double start = tb_bench_get_ms (CLOCK_MONOTONIC);
  TbScene scene = tb_test_scene ("layout=split");

  tb_session_open (tb_window_get_session (window), path, &scene);
  TB_TEST_WAIT_FOR (tb_session_get_result (session)->list->layout.image_size[0] == LARGE_WIDTH);
  wait_for_paint (GTK_WIDGET (window));
  return tb_bench_get_ms (CLOCK_MONOTONIC) - start;
}

static void
time_large (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_get_path (folder, "large.jpg");
  double decoding = G_MAXDOUBLE;
  double opening = G_MAXDOUBLE;
  TbWindow *window = NULL;
  struct rusage usage;

  write_large_jpeg (path);
  for (int i = 0; i < 3; i++)
    {
      g_clear_pointer (&window, tb_test_window_close);
      window = tb_bench_window_open ("", "driver");
      decoding = fmin (decoding, time_decoding (path));
      opening = fmin (opening, time_opening (window, path));
    }
  g_print ("\n21600x10800: opens in %.0f ms, %.2f times the %.0f ms of its decoding\n", opening,
           opening / decoding, decoding);

  tb_bench_drag_print_heading ();
  for (int i = 0; i < 2; i++)
    {
      static const char *const views[] = { "zoom=fit pan=0,0", "zoom=0.25 pan=-9000,0",
                                           "zoom=1 pan=-3000,0" };
      static const TbBenchDrag pans[] = { { "pan", 0, 20, 100 },
                                          { "pan", -9000, 80, 200 },
                                          { "pan", -3000, 20, 200 } };

      g_action_group_activate_action (G_ACTION_GROUP (window), "view",
                                      g_variant_new_string (i ? "seams" : "driver"));
      for (gsize view = 0; view < G_N_ELEMENTS (views); view++)
        {
          g_autofree char *name =
              g_strdup_printf ("21600x10800: pan at %.*s%s", (int) strcspn (views[view], " "), views[view],
                               i ? ", with ideal" : "");

          tb_session_apply (tb_window_get_session (window), views[view]);
          tb_test_window_settle (window);
          tb_bench_drag_run (window, name, pans[view]);
        }
    }
  tb_test_window_close (window);
  getrusage (RUSAGE_SELF, &usage);
  g_print ("Peak memory: %.0f MB; the image is %.0f MB\n", (double) usage.ru_maxrss * 1024 / 1e6,
           4e-6 * LARGE_WIDTH * LARGE_HEIGHT);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } parts[] = { { "launch", time_launch },
                { "idle", time_idle },
                { "controls", time_controls },
                { "split", time_split },
                { "large", time_large } };

  tb_test_window_init (&argc, &argv);
  program = argv[0];
  if (argc == 4 && g_str_equal (argv[1], "child"))
    return run_child (argv[2], argv[3]);

  g_print ("GTK's renderer: %s\n", g_getenv ("GSK_RENDERER"));
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (argc == 1 || g_strv_contains ((const char *const *) argv, parts[i].name))
      parts[i].run ();
  return 0;
}
