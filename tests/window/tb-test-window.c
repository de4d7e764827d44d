#include "window/tb-test-window.h"

#include "app/tb-application.h"
#include "app/widgets/tb-scroll.h"
#include "support/tb-test-scene.h"

/* Only a hang takes this long, even under the sanitizers on a busy machine. */
#define PATIENCE_US ((gint64) 120 * G_USEC_PER_SEC)

/* Input has been handled once this many turns of the loop have found nothing to do. */
#define QUIET_TURNS 6
#define TURN_US 4000

#ifdef __SANITIZE_ADDRESS__
/* GLib abandons its first table of 2048 quarks on purpose when GTK outgrows it. The table is allocated before
 * main(), with no frame that a suppression could name, so this keeps a pointer to it. */
static const volatile void *volatile first_quarks;

void __sanitizer_malloc_hook (const volatile void *block, size_t size);

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  if (!first_quarks && size == 2048 * sizeof (gpointer))
    first_quarks = block;
}
#endif

void
tb_test_window_init (int *argc, char ***argv)
{
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
#if defined(__SANITIZE_ADDRESS__) && !GTK_CHECK_VERSION(4, 16, 0)
  /* GTK would load a driver that it has no use for, and Mesa leaks when it is unloaded again. */
  g_setenv ("GDK_DEBUG", "gl-disable", TRUE);
#endif
  g_setenv ("ADW_DISABLE_PORTAL", "1", TRUE);
  g_test_init (argc, argv, NULL);
  g_set_application_name ("Texelbench");
  adw_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
                "gtk-recent-files-enabled", FALSE, NULL);
  tb_application_set_up_display ();
}

void
tb_test_window_turn_loop (gint64 since, const char *awaited)
{
  if (g_get_monotonic_time () - since > PATIENCE_US)
    g_error ("Waited in vain for %s", awaited);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (TURN_US);
}

static gboolean
is_idle (TbWindow *window)
{
  return !tb_session_is_loading (tb_window_get_session (window))
         && !tb_session_is_hurried (tb_window_get_session (window))
         && !tb_worker_is_busy (tb_session_get_worker (tb_window_get_session (window)), NULL);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer n_frames)
{
  return ++*(int *) n_frames < 2;
}

/* By the second tick, the layout of the first is over. */
void
tb_test_window_wait_for_layout (TbWindow *window)
{
  int n_frames = 0;

  gtk_widget_add_tick_callback (GTK_WIDGET (window), on_tick, &n_frames, NULL);
  TB_TEST_WAIT_FOR (n_frames == 2);
}

TbResult *
tb_test_window_settle (TbWindow *window)
{
  for (int quiet = 0; quiet < QUIET_TURNS; quiet++)
    {
      gdk_display_sync (gdk_display_get_default ());
      if (quiet == QUIET_TURNS / 2)
        tb_test_window_wait_for_layout (window);
      TB_TEST_WAIT_FOR (!g_main_context_pending (NULL));
      if (!is_idle (window))
        quiet = 0;
      TB_TEST_WAIT_FOR (is_idle (window));
      g_usleep (TURN_US);
    }
  return tb_session_get_result (tb_window_get_session (window));
}

void
tb_test_window_resize (TbWindow *window, int width, int height)
{
  GtkWidget *widget = GTK_WIDGET (window);
  int size[2];

  /* The default size takes in the window's border. */
  gtk_window_get_default_size (GTK_WINDOW (window), &size[0], &size[1]);
  gtk_window_set_default_size (GTK_WINDOW (window), width + size[0] - gtk_widget_get_width (widget),
                               height + size[1] - gtk_widget_get_height (widget));
  TB_TEST_WAIT_FOR (gtk_widget_get_width (widget) == width && gtk_widget_get_height (widget) == height);
  tb_test_window_wait_for_layout (window);
}

static void
on_finished (GPid pid, int status, gpointer data)
{
  g_assert_true (g_spawn_check_wait_status (status, NULL));
  *(gboolean *) data = TRUE;
}

void
tb_test_window_xdotool (TbWindow *window, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *commands = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line = g_strconcat ("xdotool ", commands, NULL);
  g_auto (GStrv) words = NULL;
  gboolean is_finished = FALSE;
  GPid pid = 0;

  g_assert_true (g_shell_parse_argv (line, NULL, &words, NULL));
  g_assert_true (g_spawn_async (NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                NULL, &pid, NULL));
  g_child_watch_add (pid, on_finished, &is_finished);
  TB_TEST_WAIT_FOR (is_finished);
  tb_test_window_settle (window);
}

TbWindow *
tb_test_window_open (const char *line)
{
  g_autofree char *command = g_strconcat ("texelbench ", line, NULL);
  g_auto (TbArguments) arguments = { 0 };
  g_auto (GStrv) words = NULL;

  tb_arguments_init (&arguments);
  g_assert_true (g_shell_parse_argv (command, NULL, &words, NULL));
  g_assert_true (tb_arguments_parse (&arguments, words, NULL, NULL));

  TbWindow *window = tb_window_new (NULL, &arguments);
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  gtk_window_present (GTK_WINDOW (window));
  TB_TEST_WAIT_FOR (tb_session_get_result (tb_window_get_session (window)));

  return window;
}

TbWindow *
tb_test_window_new (const char *line)
{
  TbWindow *window = tb_test_window_open (line);

  /* With no window manager, the keyboard follows the pointer. */
  tb_test_window_xdotool (window, "mousemove 400 6");
  return window;
}

void
tb_test_window_close (TbWindow *window)
{
  gpointer objects[] = { window, tb_window_get_session (window) };

  /* GTK 4.8 leaks a little if a window goes while it shows a tooltip. */
  if (gtk_widget_get_mapped (GTK_WIDGET (window)) && g_strcmp0 (g_getenv ("GDK_BACKEND"), "wayland") != 0)
    tb_test_window_xdotool (window, "mousemove 1599 999");

  for (gsize i = 0; i < G_N_ELEMENTS (objects); i++)
    g_object_add_weak_pointer (objects[i], &objects[i]);
  gtk_window_destroy (GTK_WINDOW (window));
  TB_TEST_WAIT_FOR (!objects[0] && !objects[1]);
}

GtkWidget *
tb_test_window_find (gpointer root, const char *name)
{
  g_autoptr (GQueue) queue = g_queue_new ();

  for (GtkWidget *widget = root; widget; widget = g_queue_pop_head (queue))
    if (gtk_widget_get_mapped (widget))
      {
        if (g_str_equal (gtk_widget_get_name (widget), name))
          return widget;
        for (GtkWidget *child = gtk_widget_get_last_child (widget); child;
             child = gtk_widget_get_prev_sibling (child))
          g_queue_push_head (queue, child);
      }
  return NULL;
}

GtkWindow *
tb_test_window_find_other (TbWindow *window)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) other = g_list_model_get_item (windows, i);

      if (gtk_window_get_transient_for (other) == GTK_WINDOW (window)
          && gtk_widget_get_mapped (GTK_WIDGET (other)))
        return other;
    }
  return NULL;
}

const char *
tb_test_window_get_text (gpointer root, const char *name)
{
  GtkWidget *label = tb_test_window_find (root, name);

  if (label && GTK_IS_INSCRIPTION (label))
    return gtk_inscription_get_text (GTK_INSCRIPTION (label))
               ? gtk_inscription_get_text (GTK_INSCRIPTION (label))
               : "";
  return label ? gtk_label_get_text (GTK_LABEL (label)) : "";
}

void
tb_test_window_point (TbWindow *window, GtkWidget *widget, double x, double y)
{
  graphene_rect_t bounds;
  double left = 0;
  double top = 0;

  g_assert_nonnull (widget);
  TB_TEST_WAIT_FOR (gtk_widget_get_width (widget) > 0);
  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  tb_test_window_xdotool (window, "mousemove %d %d", (int) (left + bounds.origin.x + x * bounds.size.width),
                          (int) (top + bounds.origin.y + y * bounds.size.height));
}

void
tb_test_window_click (TbWindow *window, const char *name)
{
  TB_TEST_WAIT_FOR (tb_test_window_find (window, name));
  tb_test_window_point (window, tb_test_window_find (window, name), 0.5, 0.5);
  tb_test_window_xdotool (window, "click 1");
}

void
tb_test_window_type (TbWindow *window, const char *key, const char *text)
{
  GtkWidget *entry = tb_test_window_find (tb_test_window_find (window, key), "GtkEntry");

  tb_scroll_into_view (entry);
  tb_test_window_settle (window);
  tb_test_window_point (window, entry, 0.5, 0.5);
  tb_test_window_xdotool (window, "click 1 key ctrl+a type '%s'", text);
  tb_test_window_xdotool (window, "key Return");
}

void
tb_test_window_assert_fresh (TbWindow *window)
{
  const TbResult *result = tb_test_window_settle (window);
  TbSession *session = tb_window_get_session (window);
  const TbDocument *document = tb_session_get_document (session);

  g_assert_nonnull (result);
  g_assert_true (result->request.document.source->image == document->source->image);
  g_assert_true (tb_scene_equal (&result->request.document.scene, &document->scene));
  g_assert_cmpmem (&result->request.compare, sizeof (TbCompareOptions),
                   &tb_session_get_display_options (session)->compare, sizeof (TbCompareOptions));
  if (result->request.compare.comparison == TB_COMPARE_LEVELS)
    return;

  g_autoptr (TbRuntime) runtime = tb_runtime_new (TB_DEVICE_DEFAULT);
  g_autoptr (TbDrawList) list =
      tb_runtime_new_draw_list (runtime, document->source->asset, &document->scene, NULL, NULL);
  g_autoptr (TbImage) expected = tb_runtime_draw_reference (list, NULL);
  g_assert_cmpint (tb_test_image_distance (
                       expected, result->pictures[result->request.compare.comparison == TB_COMPARE_DRIVER]),
                   ==, 0);
}
