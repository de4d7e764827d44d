/* Times the real window through a script: launching, dragging, and sitting idle. It asserts nothing, and is
 * run by `build-aux/bench-window`. */
#include <time.h>
#include <unistd.h>

#include "core/tb-key.h"
#include "io/tb-image-file.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"
#include "window/tb-test-window.h"

#define DRAG_SECONDS 3
#define N_LAUNCHES 5

typedef struct
{
  int n_pictures; /* results that reached the screen */
  gboolean is_new;
  double longest_ms; /* of the main thread's time in one turn of its loop, GTK's rendering included */
} Tally;

static Tally tally;

static double
get_ms (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static void
on_result (void)
{
  tally.is_new = TRUE;
}

static void
on_painted (void)
{
  tally.n_pictures += tally.is_new;
  tally.is_new = FALSE;
}

static void
turn_loop (void)
{
  double start = get_ms (CLOCK_THREAD_CPUTIME_ID);

  g_main_context_iteration (NULL, TRUE);
  tally.longest_ms = MAX (tally.longest_ms, get_ms (CLOCK_THREAD_CPUTIME_ID) - start);
}

typedef struct
{
  TbSession *session;
  const char *key;
  double from, step;
  int n_steps;
  int index;
} Drag;

/* A pointer's motion reaches a program once for each frame of the screen. */
static gboolean
drag_one_step (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  Drag *drag = data;
  TbScene scene = *tb_session_get_scene (drag->session);

  tb_key_set_number (tb_key_find (drag->key, NULL), &scene, 0,
                     drag->from + drag->step * (++drag->index % drag->n_steps));
  tb_session_set_scene (drag->session, &scene, drag);
  return G_SOURCE_CONTINUE;
}

static void
time_drag (const char *name, const char *line, const char *board, Drag drag)
{
  TbWindow *window = tb_test_window_open (line);

  gtk_window_set_default_size (GTK_WINDOW (window), 1600, 900);
  g_action_group_activate_action (G_ACTION_GROUP (window), "board", g_variant_new_string (board));
  tb_test_window_settle (window);
  tb_test_window_settle (window);

  drag.session = tb_window_get_session (window);
  g_signal_connect (drag.session, "result-changed", on_result, NULL);
  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint", on_painted, NULL);
  guint tick = gtk_widget_add_tick_callback (GTK_WIDGET (window), drag_one_step, &drag, NULL);

  tally = (Tally){ 0 };
  for (double end = get_ms (CLOCK_MONOTONIC) + DRAG_SECONDS * 1000; get_ms (CLOCK_MONOTONIC) < end;)
    turn_loop ();
  g_print ("%-44s %5.1f pictures a second, longest turn of the main loop %4.1f ms\n", name,
           (double) tally.n_pictures / DRAG_SECONDS, tally.longest_ms);

  gtk_widget_remove_tick_callback (GTK_WIDGET (window), tick);
  tb_test_window_close (window);
}

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
sleep_in_loop (guint ms)
{
  gboolean is_over = FALSE;

  for (g_timeout_add (ms, set_flag, &is_over); !is_over;)
    turn_loop ();
}

static void
time_idle (void)
{
  TbWindow *window = tb_test_window_open ("gallery:atlas-neighbor");

  tb_test_window_settle (window);
  sleep_in_loop (2000);

  double start = get_ms (CLOCK_PROCESS_CPUTIME_ID);
  sleep_in_loop (3000);
  g_print ("%-44s %5.1f ms of processor time in 3 s\n", "Idle", get_ms (CLOCK_PROCESS_CPUTIME_ID) - start);
  tb_test_window_close (window);
}

/* This program again, which ends as soon as it has painted an empty window or the first picture. */
static int
launch (gboolean is_empty)
{
  GtkWidget *window = is_empty ? adw_window_new () : GTK_WIDGET (tb_test_window_open (""));

  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  gtk_window_present (GTK_WINDOW (window));
  tally.is_new = TRUE;
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", on_painted, NULL);
  gtk_widget_queue_draw (window);
  while (tally.n_pictures == 0)
    turn_loop ();
  _exit (0);
}

static void
time_launches (const char *program)
{
  double best[2] = { G_MAXDOUBLE, G_MAXDOUBLE };

  for (int i = 0; i < 2 * N_LAUNCHES; i++)
    {
      double start = get_ms (CLOCK_MONOTONIC);
      g_autoptr (GSubprocess) child =
          g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, program, i % 2 ? "full" : "empty", NULL);

      g_assert_true (g_subprocess_wait_check (child, NULL, NULL));
      best[i % 2] = MIN (best[i % 2], get_ms (CLOCK_MONOTONIC) - start);
    }
  g_print ("%-44s %5.0f ms; an empty libadwaita window %.0f ms\n", "Launch to first picture", best[1],
           best[0]);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  if (argc > 1)
    return launch (g_str_equal (argv[1], "empty"));

  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) noise = tb_test_image_new_noise (4096, 4096, FALSE, 1);
  const char *path = tb_test_folder_get_path (folder, "noise.png");
  g_autofree char *split = g_strdup_printf ("'%s' --layout=split", path);

  g_assert_true (tb_image_file_save_png (noise, path, NULL));
  g_print ("GTK's renderer: %s\n", g_getenv ("GSK_RENDERER"));
  time_launches (argv[0]);
  time_drag ("Camera", "", "driver", (Drag){ .key = "rotate", .step = 0.5, .n_steps = 720 });
  time_drag ("Bias", "", "driver", (Drag){ .key = "lod-bias", .from = -2, .step = 0.05, .n_steps = 80 });
  time_drag ("Camera, 4096x4096 split, tiles and ideal", split, "seams",
             (Drag){ .key = "rotate", .step = 0.5, .n_steps = 720 });
  time_drag ("Overlap, 4096x4096", split, "driver", (Drag){ .key = "overlap", .step = 1, .n_steps = 33 });
  time_drag ("Overlap, 4096x4096, tiles and ideal", split, "seams",
             (Drag){ .key = "overlap", .step = 1, .n_steps = 33 });
  time_drag ("Tile size, 4096x4096", split, "driver",
             (Drag){ .key = "tile-size", .from = 128, .step = 16, .n_steps = 33 });
  time_idle ();
  return 0;
}
