/* The window while other programs change its files, and while its own work on files outlasts it. */
#include <glib/gstdio.h>

#include "app/actions/tb-file-task.h"
#include "app/session/tb-query.h"
#include "base/tb-error.h"
#include "io/tb-output.h"
#include "io/tb-scene-file.h"
#include "runtime/tb-contact-sheet.h"
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-texture-space.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"
#include "window/tb-test-window.h"

#define SCENE(keys) "[Texelbench]\nversion=1\nimage=sample:texels\n[Scene]\nsize=64x64\n" keys "\n"

static TbWindow *
open_file (const char *path)
{
  g_autofree char *line = g_shell_quote (path);

  return tb_test_window_new (line);
}

static const TbScene *
get_scene (TbWindow *window)
{
  return tb_session_get_scene (tb_window_get_session (window));
}

static gboolean
banner_has (TbWindow *window, const char *words)
{
  return strstr (tb_test_window_get_text (window, "banner"), words) != NULL;
}

static void
answer (TbWindow *window, const char *response)
{
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));

  GtkWindow *dialog = tb_test_window_find_other (window);
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), response);
  gtk_window_destroy (dialog);
  tb_test_window_settle (window);
}

static double
read_rotation (const char *path)
{
  g_auto (TbDocument) saved = { NULL };

  g_assert_true (tb_scene_file_load (&saved, path, NULL, NULL, NULL, NULL));
  return saved.scene.rotate;
}

static void
test_scene_edited_outside (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_write (folder, "a.texscene", SCENE (""));
  TbWindow *window = open_file (path);
  TbSession *session = tb_window_get_session (window);

  tb_test_folder_write (folder, "a.texscene", SCENE ("rotate=10"));
  TB_TEST_WAIT_FOR (get_scene (window)->rotate == 10);
  g_assert_false (tb_session_has_unsaved_changes (session));

  tb_test_folder_write (folder, "a.texscene", SCENE ("rotate=much"));
  TB_TEST_WAIT_FOR (banner_has (window, "much"));

  tb_session_apply (session, "rotate=20");
  tb_test_folder_write (folder, "a.texscene", SCENE ("rotate=30"));
  TB_TEST_WAIT_FOR (banner_has (window, "Another program"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  answer (window, "cancel");
  g_assert_cmpfloat (get_scene (window)->rotate, ==, 20);
  g_assert_cmpfloat (read_rotation (path), ==, 30);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  answer (window, "reload");
  g_assert_cmpfloat (get_scene (window)->rotate, ==, 30);
  TB_TEST_WAIT_FOR (!tb_test_window_find (window, "banner"));

  /* Before the watcher has noticed. */
  tb_session_apply (session, "rotate=40");
  tb_test_folder_write (folder, "a.texscene", SCENE ("rotate=50"));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  answer (window, "replace");
  TB_TEST_WAIT_FOR (!tb_session_has_unsaved_changes (session));
  g_assert_cmpfloat (read_rotation (path), ==, 40);

  /* Its own save is no outside edit. */
  tb_session_apply (session, "rotate=60");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.save", NULL);
  TB_TEST_WAIT_FOR (!tb_session_has_unsaved_changes (session) && !tb_test_window_find (window, "banner"));
  g_assert_cmpfloat (read_rotation (path), ==, 60);
  tb_test_window_close (window);
}

static void
write_image (TbTestFolder *folder, const char *pgm)
{
  tb_test_folder_write (folder, "sheet.png", pgm);
}

#define META(mode)                                                                                           \
  "fileFormatVersion: 2\nTextureImporter:\n  textureSettings: {filterMode: " mode ", wrapMode: " mode "}\n"

static void
test_import_file_edited (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 16, FALSE, 1);
  const char *path = tb_test_folder_get_path (folder, "a.png");

  g_assert_true (tb_output_write_picture (image, path, NULL, NULL));
  tb_test_folder_write (folder, "a.png.meta", META ("1"));

  TbWindow *window = open_file (path);
  tb_session_apply (tb_window_get_session (window), "wrap=mirrored-repeat");
  g_assert_cmpint (get_scene (window)->sampler.mag_filter, ==, TB_FILTER_LINEAR);

  tb_test_folder_write (folder, "a.png.meta", META ("0"));
  TB_TEST_WAIT_FOR (get_scene (window)->sampler.mag_filter == TB_FILTER_NEAREST);

  g_autofree char *wrap = tb_scene_dup_keys (get_scene (window), "wrap-s");
  g_assert_nonnull (strstr (wrap, "mirrored-repeat"));
  tb_test_window_close (window);
}

static void
test_image_lost (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();
  TbWindow *window = open_file (tb_test_sheet_write (
      folder, "a.tmx",
      TB_TEST_MAP (
          "width='1' height='1'") "<layer width='1' height='1'><data encoding='csv'>2</data></layer></map>"));

  g_assert_null (tb_test_window_find (window, "banner"));
  g_assert_cmpint (g_unlink (tb_test_folder_get_path (folder, "sheet.png")), ==, 0);
  TB_TEST_WAIT_FOR (banner_has (window, "No such file"));

  write_image (folder, "P5 1 1 255\na");
  TB_TEST_WAIT_FOR (banner_has (window, "No tile of 2×2 fits"));

  write_image (folder, "P5 2 2 255\nabcd");
  TB_TEST_WAIT_FOR (banner_has (window, "measures 2×2"));
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "notes"), "1 tile is left out"));

  write_image (folder, "P5 5 2 255\nabcdefghij");
  TB_TEST_WAIT_FOR (banner_has (window, "measures 5×2"));
  g_assert_nonnull (strstr (tb_test_window_get_text (window, "notes"), "measures 5×2"));

  write_image (folder, "P5 4 2 255\nabcdefgh");
  TB_TEST_WAIT_FOR (!tb_test_window_find (window, "banner"));
  g_assert_null (tb_test_window_find (window, "notes"));
  tb_test_window_assert_fresh (window);
  tb_test_window_close (window);
}

/* Ends as the test says, once it does. */
static gboolean
wait_for_outcome (gpointer queue, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  const char *message = g_async_queue_pop (queue);

  if (*message)
    g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, message);
  return !*message;
}

static void
ignore_outcome (TbActionContext *context, gpointer data, const GError *error)
{
}

static void
close_during_file_task (TbWindow *window, const char *outcome)
{
  GAsyncQueue *queue = g_async_queue_new ();

  tb_file_task_run (tb_window_get_context (window), "Exporting",
                    &(TbFileTask){ wait_for_outcome, ignore_outcome, (GDestroyNotify) g_async_queue_unref },
                    queue);
  gtk_window_close (GTK_WINDOW (window));
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (window)));
  g_async_queue_push (queue, (gpointer) outcome);
}

static void
test_close_during_file_task (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels");

  close_during_file_task (window, "The disk is full");
  TB_TEST_WAIT_FOR (tb_test_window_find_other (window));
  g_assert_true (gtk_widget_get_visible (GTK_WIDGET (window)));
  g_assert_cmpstr (adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (tb_test_window_find_other (window))), ==,
                   "The disk is full");
  g_assert_true (tb_file_task_has_failed ());
  answer (window, "close");

  close_during_file_task (window, "");
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  TB_TEST_WAIT_FOR (!window);
  g_assert_false (tb_file_task_has_failed ());
}

static void
test_device (void)
{
  TbWindow *window = tb_test_window_new ("sample:texels --layout=grid");
  TbSession *session = tb_window_get_session (window);
  TbWorker *worker = tb_session_get_worker (session);
  const struct
  {
    const char *name;
    const TbJobType *job;
  } views[] = { { "contact-sheet", &tb_contact_sheet_job },
                { "space", &tb_texture_space_job },
                { "seams", &tb_query_diagnosis.job } };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      gtk_widget_activate_action (GTK_WIDGET (window), "win.view", "s", views[i].name);
      tb_test_window_settle (window);
      TB_TEST_WAIT_FOR (!tb_worker_is_busy (worker, views[i].job));
      tb_session_set_device (session, i % 2 ? TB_DEVICE_DEFAULT : 0);
      TB_TEST_WAIT_FOR (tb_worker_is_busy (worker, views[i].job));
      tb_test_window_settle (window);
    }
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-files/scene-edited-outside", test_scene_edited_outside);
  g_test_add_func ("/window-files/import-file-edited", test_import_file_edited);
  g_test_add_func ("/window-files/image-lost", test_image_lost);
  g_test_add_func ("/window-files/close-during-file-task", test_close_during_file_task);
  g_test_add_func ("/window-files/device", test_device);
  return tb_test_run ();
}
