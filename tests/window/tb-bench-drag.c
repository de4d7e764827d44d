#include "window/tb-bench-drag.h"

#include "scene/tb-key.h"

#define DRAG_SECONDS 3

/* Times of the main loop are its thread's own, so they leave out waiting for a processor. */
static struct
{
  TbBenchDrag drag;
  int n_moves;
  int n_pictures; /* results that reached the screen */
  gboolean is_new;
  double shown_at;
  double longest_wait;
  double snapshot_end; /* 0 outside of a paint */
  double rendering;    /* in this turn of the loop */
} run;

static void (*window_snapshot) (GtkWidget *widget, GtkSnapshot *snapshot);

double
tb_bench_get_ms (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

/* From the window's snapshot to the end of the paint, only GTK's renderer runs. */
static void
time_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  window_snapshot (widget, snapshot);
  run.snapshot_end = tb_bench_get_ms (CLOCK_THREAD_CPUTIME_ID);
}

static void
on_painted (void)
{
  double now = tb_bench_get_ms (CLOCK_MONOTONIC);

  if (run.snapshot_end > 0)
    run.rendering += tb_bench_get_ms (CLOCK_THREAD_CPUTIME_ID) - run.snapshot_end;
  run.snapshot_end = 0;
  if (!run.is_new)
    return;

  run.longest_wait = MAX (run.longest_wait, now - run.shown_at);
  run.shown_at = now;
  run.n_pictures++;
  run.is_new = FALSE;
}

static void
on_result (void)
{
  run.is_new = TRUE;
}

/* A pointer's motion reaches a program once for each frame of the screen. */
static gboolean
move (GtkWidget *window, GdkFrameClock *clock, gpointer session)
{
  const TbBenchDrag *drag = &run.drag;
  TbScene scene = *tb_session_get_scene (session);

  tb_key_set_number (tb_key_find (drag->key, NULL), &scene, 0,
                     drag->from + drag->step * (++run.n_moves % drag->n_steps));
  tb_session_set_scene (session, &scene, drag);
  return G_SOURCE_CONTINUE;
}

TbWindow *
tb_bench_window_open (const char *line, const char *view)
{
  TbWindow *window = tb_test_window_open (line);
  GtkWidgetClass *class = GTK_WIDGET_GET_CLASS (window);

  if (!window_snapshot)
    window_snapshot = class->snapshot;
  class->snapshot = time_snapshot;
  g_signal_connect (tb_window_get_session (window), "result-changed", on_result, NULL);
  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint", on_painted, NULL);

  gtk_window_set_default_size (GTK_WINDOW (window), 1600, 900);
  g_action_group_activate_action (G_ACTION_GROUP (window), "view", g_variant_new_string (view));
  tb_test_window_settle (window);
  tb_test_window_settle (window);
  return window;
}

void
tb_bench_drag_print_heading (void)
{
  g_print ("\n%-46s %10s %10s %20s\n", "", "Pictures", "Longest", "Longest turn, ms");
  g_print ("%-46s %10s %10s %9s %10s\n", "Dragging", "a second", "wait, ms", "ours", "with GTK's");
}

void
tb_bench_drag_run (TbWindow *window, const char *name, TbBenchDrag drag)
{
  guint tick = gtk_widget_add_tick_callback (GTK_WIDGET (window), move, tb_window_get_session (window), NULL);
  double start = tb_bench_get_ms (CLOCK_MONOTONIC);
  double longest_own = 0;
  double longest_turn = 0;

  run = (typeof (run)){ drag, .shown_at = start };
  while (tb_bench_get_ms (CLOCK_MONOTONIC) < start + DRAG_SECONDS * 1000)
    {
      double before = tb_bench_get_ms (CLOCK_THREAD_CPUTIME_ID);

      run.rendering = 0;
      g_main_context_iteration (NULL, TRUE);

      double turn = tb_bench_get_ms (CLOCK_THREAD_CPUTIME_ID) - before;
      longest_turn = MAX (longest_turn, turn);
      longest_own = MAX (longest_own, turn - run.rendering);
    }
  g_print ("%-46s %10.1f %10.0f %9.1f %10.1f\n", name, (double) run.n_pictures / DRAG_SECONDS,
           MAX (run.longest_wait, tb_bench_get_ms (CLOCK_MONOTONIC) - run.shown_at), longest_own,
           longest_turn);
  gtk_widget_remove_tick_callback (GTK_WIDGET (window), tick);
}
