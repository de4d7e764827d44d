/* The window with an asset of several materials. */
#include "app/session/tb-query.h"
#include "runtime/tb-seam-queries.h"
#include "runtime/tb-texture-space.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-folder.h"
#include "window/tb-test-window.h"

/* The pages are plain greys, so that a texel says which one it is from. */
#define FIRST_GREY 'A'
#define SECOND_GREY 'z'
#define GREY(code) TB_RGBA (code, code, code, 255)

static void
write_page (TbTestFolder *folder, const char *name, int width, char grey)
{
  g_autofree char *texels = g_strnfill ((gsize) width * 8, grey);
  g_autofree char *text = g_strdup_printf ("P5 %d 8 255\n%s", width, texels);

  tb_test_folder_write (folder, name, text);
}

static TbWindow *
open_pages (TbTestFolder *folder)
{
  write_page (folder, "one.pgm", 8, FIRST_GREY);
  write_page (folder, "t<w>o.pgm", 16, SECOND_GREY);

  g_autofree char *line = g_shell_quote (tb_test_folder_write (
      folder, "a.atlas",
      "one.pgm\nsize: 8,8\nfilter: Nearest,Nearest\na\nbounds: 0,0,8,8\n\n"
      "t<w>o.pgm\nsize: 16,8\nfilter: Linear,Linear\nb\nbounds: 0,0,8,8\nc\nbounds: 8,0,8,8\n"));
  return tb_test_window_new (line);
}

static void
activate (TbWindow *window, const char *action, const char *target)
{
  gtk_widget_activate_action (GTK_WIDGET (window), action, "s", target);
  tb_test_window_settle (window);
}

static void
pin_grey (TbWindow *window, char grey)
{
  const TbImage *frame = tb_test_window_settle (window)->pictures[0];

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      if (tb_image_get_row (frame, y)[x] == GREY (grey))
        {
          tb_session_set_pinned (tb_window_get_session (window), (TbPixel){ TRUE, x + 9, y + 9 }, FALSE);
          tb_test_window_settle (window);
          return;
        }
  g_assert_not_reached ();
}

static gboolean
code_has (TbWindow *window, const char *words)
{
  return strstr (tb_test_window_get_text (window, "code"), words) != NULL;
}

static void
test_views (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbWindow *window = open_pages (folder);
  TbSession *session = tb_window_get_session (window);

  g_assert_cmpstr (tb_test_window_get_text (window, "facts"), ==, "libGDX atlas, 2 images");
  g_assert_cmpstr (tb_test_window_get_text (window, "image-name"), ==, "one.pgm");
  g_assert_cmpstr (tb_test_window_get_text (window, "cells"), ==, "8×8 · 1 frame");

  pin_grey (window, SECOND_GREY);
  g_assert_cmpstr (tb_test_window_get_text (window, "image-name"), ==, "t<w>o.pgm");
  g_assert_cmpstr (tb_test_window_get_text (window, "image-count"), ==, "2 of 2");
  g_assert_cmpstr (tb_test_window_get_text (window, "cells"), ==, "16×8 · 2 frames");

  activate (window, "win.page", "code");
  g_assert_cmpstr (tb_test_window_get_text (window, "code-image"), ==, "For “t<w>o.pgm”");
  g_assert_true (code_has (window, "GL_LINEAR") && !code_has (window, "GL_NEAREST"));

  activate (window, "win.view", "pyramid");
  TbPyramid *const *pyramid = tb_query_get_answer (tb_query_get (session, &tb_query_pyramid));
  g_assert_cmpint ((*pyramid)->levels[0].width, ==, 16);

  tb_test_window_click (window, "next-image");
  g_assert_false (tb_session_get_pinned (session).is_set);
  g_assert_cmpstr (tb_test_window_get_text (window, "pyramid-image"), ==, "one.pgm");
  g_assert_true (code_has (window, "GL_NEAREST") && !code_has (window, "GL_LINEAR"));
  pyramid = tb_query_get_answer (tb_query_get (session, &tb_query_pyramid));
  g_assert_cmpint ((*pyramid)->levels[0].width, ==, 8);

  activate (window, "win.view", "space");
  tb_test_window_click (window, "previous-image");
  g_assert_cmpint (tb_session_get_material (session), ==, 1);
  for (int material = 0; material < 2; material++)
    {
      g_autoptr (TbRuntime) runtime = tb_runtime_new (TB_DEVICE_DEFAULT);
      g_autoptr (TbSpaceRequest) request = tb_space_request_new (
          tb_session_get_document (session), material, 0, (TbSpan){ { 0, 0 }, { 1, 1 } }, (int[]){ 32, 32 });
      g_autoptr (TbImage) picture = tb_texture_space_draw (runtime, request, NULL, NULL);

      g_assert_cmphex (tb_image_get_row (picture, 20)[20], ==, GREY (material ? SECOND_GREY : FIRST_GREY));
    }

  activate (window, "win.layout", "quad");
  g_assert_cmpint (tb_session_get_material (session), ==, 0);
  g_assert_true (g_str_has_prefix (tb_test_window_get_text (window, "facts"), "Only the first image, 8×8"));
  g_assert_null (tb_test_window_find (window, "varies"));
  tb_test_window_close (window);
}

static TbFilter
get_drawn_filter (TbWindow *window, int material)
{
  return tb_draw_list_get_scene (tb_test_window_settle (window)->list, material)->sampler.mag_filter;
}

static void
test_varying_key (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbWindow *window = open_pages (folder);
  GtkWidget *row = tb_test_window_find (window, "mag-filter");
  GtkCheckButton *varies = GTK_CHECK_BUTTON (tb_test_window_find (row, "varies"));
  GtkDropDown *choice = GTK_DROP_DOWN (tb_test_window_find (row, "GtkDropDown"));

  g_assert_null (tb_test_window_find (tb_test_window_find (window, "gutter"), "varies"));
  g_assert_true (gtk_check_button_get_active (varies));
  g_assert_cmpuint (gtk_drop_down_get_selected (choice), ==, TB_FILTER_NEAREST);

  tb_test_window_click (window, "next-image");
  g_assert_cmpuint (gtk_drop_down_get_selected (choice), ==, TB_FILTER_LINEAR);
  g_assert_false (tb_session_can_undo (tb_window_get_session (window), -1));

  gtk_check_button_set_active (varies, FALSE);
  g_assert_cmpint (get_drawn_filter (window, 0), ==, TB_FILTER_LINEAR);
  gtk_check_button_set_active (varies, TRUE);
  g_assert_cmpint (get_drawn_filter (window, 0), ==, TB_FILTER_NEAREST);
  g_assert_cmpint (get_drawn_filter (window, 1), ==, TB_FILTER_LINEAR);

  /* The first image's own value, which only the mark tells from the scene as it was. */
  gtk_drop_down_set_selected (choice, TB_FILTER_NEAREST);
  g_assert_cmpint (get_drawn_filter (window, 1), ==, TB_FILTER_NEAREST);
  g_assert_false (gtk_check_button_get_active (varies));
  tb_test_window_close (window);
}

static void
test_reload (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbWindow *window = open_pages (folder);
  TbSession *session = tb_window_get_session (window);

  tb_test_window_click (window, "next-image");
  write_page (folder, "t<w>o.pgm", 16, 'm');
  TB_TEST_WAIT_FOR (tb_session_get_document (session)->source->asset->materials[1]->image->texels[0]
                    == GREY ('m'));
  tb_test_window_assert_fresh (window);
  g_assert_cmpint (tb_session_get_material (session), ==, 1);

  tb_test_folder_write (folder, "a.atlas", "one.pgm\nsize: 8,8\na\nbounds: 0,0,8,8\n");
  TB_TEST_WAIT_FOR (tb_session_count_materials (session) == 1);
  tb_test_window_assert_fresh (window);
  g_assert_null (tb_test_window_find (window, "next-image"));
  g_assert_cmpstr (tb_test_window_get_text (window, "cells"), ==, "1 frame");
  tb_test_window_close (window);
}

static void
test_many_notes (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GString) atlas = g_string_new (NULL);

  for (int i = 0; i < 5; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.pgm", i);

      write_page (folder, name, 16, FIRST_GREY);
      g_string_append_printf (atlas, "%s\nsize: 8,8\na%d\nbounds: 0,0,8,8\n\n", name, i);
    }

  g_autofree char *line = g_shell_quote (tb_test_folder_write (folder, "a.atlas", atlas->str));
  TbWindow *window = tb_test_window_new (line);
  g_assert_true (g_str_has_suffix (tb_test_window_get_text (window, "notes"), "2 more notes."));
  g_assert_null (strstr (tb_test_window_get_text (window, "notes"), "3.pgm"));
  g_assert_nonnull (strstr (gtk_widget_get_tooltip_text (tb_test_window_find (window, "notes")), "4.pgm"));
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-materials/views", test_views);
  g_test_add_func ("/window-materials/varying-key", test_varying_key);
  g_test_add_func ("/window-materials/reload", test_reload);
  g_test_add_func ("/window-materials/many-notes", test_many_notes);
  return tb_test_run ();
}
