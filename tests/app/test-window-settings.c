/* The sidebar, used as a person would. */
#include "app/settings/tb-key-row.h"
#include "support/tb-test-draw.h"
#include "window/tb-test-window.h"

static const TbScene *
get_scene (TbWindow *window)
{
  return tb_session_get_scene (tb_window_get_session (window));
}

static GtkWidget *
find_in_row (TbWindow *window, const char *key, const char *name)
{
  TB_TEST_WAIT_FOR (tb_test_window_find (window, key));
  return tb_test_window_find (tb_test_window_find (window, key), name);
}

static void
click (TbWindow *window, GtkWidget *widget, double x, double y)
{
  tb_test_window_point (window, widget, x, y);
  tb_test_window_xdotool (window, "click 1");
}

static float
get_top (TbWindow *window, const char *key)
{
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (tb_test_window_find (window, key), GTK_WIDGET (window), &bounds));
  return bounds.origin.y;
}

static void
check_note (TbWindow *window)
{
  GtkWidget *row = tb_test_window_find (window, "mag-filter");
  TbScene before = *get_scene (window);

  g_assert_true (gtk_widget_has_css_class (row, "no-effect"));
  g_assert_false (gtk_widget_has_css_class (tb_test_window_find (window, "min-filter"), "no-effect"));
  g_assert_null (tb_test_window_find (row, "reason"));

  click (window, row, 0.1, 0.5);
  g_assert_nonnull (strstr (tb_test_window_get_text (row, "reason"), "magnified"));
  tb_test_window_point (window, tb_test_window_find (row, "show-effect"), 0.5, 0.5);

  float top = get_top (window, "zoom");
  tb_test_window_xdotool (window, "click 1");
  g_assert_cmpfloat (get_scene (window)->zoom, >, 1);
  g_assert_false (gtk_widget_has_css_class (row, "no-effect"));
  tb_test_window_point (window, tb_test_window_find (window, "min-filter"), 0.1, 0.5);
  g_assert_cmpfloat (get_top (window, "zoom"), ==, top);

  tb_test_window_point (window, GTK_WIDGET (window), 0.9, 0.5);
  TB_TEST_WAIT_FOR (!tb_test_window_find (row, "reason"));
  tb_test_window_xdotool (window, "key ctrl+z");
  memcpy (before.size, get_scene (window)->size, sizeof before.size);
  g_assert_true (tb_scene_equal (get_scene (window), &before));
}

static void
check_coordinates (TbWindow *window)
{
  GtkGrid *row = GTK_GRID (tb_test_window_find (window, "uv"));

  click (window, gtk_grid_get_child_at (row, 2, 1), 0.5, 0.5);
  tb_test_window_xdotool (window, "key ctrl+a 1 Return");
  g_assert_nonnull (tb_test_window_find (row, "halfway"));
  click (window, gtk_grid_get_child_at (row, 2, 2), 0.5, 0.5);
  tb_test_window_xdotool (window, "key ctrl+a 0 Return");
  g_assert_cmpmem (get_scene (window)->uv, sizeof (double[4]), ((double[]){ 0, 1, 1, 0 }),
                   sizeof (double[4]));
  g_assert_null (tb_test_window_find (row, "halfway"));

  tb_test_window_click (window, "flip-s");
  g_assert_cmpmem (get_scene (window)->uv, sizeof (double[4]), ((double[]){ 1, 1, 0, 0 }),
                   sizeof (double[4]));
}

static void
check_drop_down (TbWindow *window)
{
  GtkWidget *drop_down = find_in_row (window, "min-filter", "GtkDropDown");

  click (window, drop_down, 0.5, 0.5);
  TB_TEST_WAIT_FOR (tb_test_window_find (drop_down, "tick"));
  g_assert_cmpfloat (gtk_widget_get_opacity (tb_test_window_find (drop_down, "tick")), ==, 1);
  tb_test_window_xdotool (window, "mousemove_relative 0 95");
  tb_test_window_xdotool (window, "click 1");
  g_assert_cmpint (get_scene (window)->sampler.min_filter, !=, TB_MIN_LINEAR_MIPMAP_LINEAR);

  /* GTK loses the first move after a list has closed. */
  tb_test_window_point (window, GTK_WIDGET (window), 0.5, 0.5);
  tb_test_window_point (window, GTK_WIDGET (window), 0.6, 0.5);
  tb_test_window_xdotool (window, "key space");
  g_assert_null (tb_test_window_find (drop_down, "tick"));
  g_assert_cmpint (tb_session_get_display_options (tb_window_get_session (window))->arrangement, ==,
                   TB_ARRANGE_FLIP);
}

static void
check_folding (TbWindow *window)
{
  TbSession *session = tb_window_get_session (window);

  g_assert_null (tb_test_window_find (window, "lod-bias"));
  tb_session_apply (session, "mip-count=3");

  /* The checker is 256 texels wide, so it has 9 levels. */
  GtkRange *slider = GTK_RANGE (find_in_row (window, "mip-count", "GtkScale"));
  g_assert_cmpfloat (gtk_adjustment_get_upper (gtk_range_get_adjustment (slider)), ==, 9);
  gtk_range_set_value (slider, 9);
  g_assert_true (get_scene (window)->recipe.mip_count_all);
  g_assert_cmpfloat (gtk_range_get_value (slider), ==, 9);
  g_assert_nonnull (tb_test_window_find (window, "mip-count"));

  tb_test_window_click (window, "all-settings");
  for (const TbKey *key = tb_keys; key->name; key++)
    if (tb_key_has_control (key) && tb_key_applies (key, get_scene (window)))
      TB_TEST_WAIT_FOR (tb_test_window_find (window, key->name));

  tb_session_apply (session, "max-lod=2");
  gtk_range_set_value (GTK_RANGE (find_in_row (window, "min-lod", "GtkScale")), 4);
  g_assert_cmpfloat (get_scene (window)->sampler.max_lod, ==, 4);

  tb_test_window_settle (window);
  gtk_widget_grab_focus (find_in_row (window, "blend", "GtkDropDown"));
  g_signal_emit_by_name (find_in_row (window, "blend", "show-effect"), "clicked");
  tb_test_window_settle (window);
  g_assert_cmpstr (tb_session_get_document (session)->source->location, ==, "sample:leaves");
  tb_session_undo (session, -1);
  g_assert_cmpstr (tb_session_get_document (session)->source->location, ==, "sample:checker");

  tb_test_window_click (window, "all-settings");
  TB_TEST_WAIT_FOR (!tb_test_window_find (window, "mip-count"));
  g_assert_nonnull (tb_test_window_find (window, "max-lod"));
}

/* As in a lesson, where it needs no click. */
static void
check_row_alone (TbWindow *window)
{
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *row = tb_key_row_new (tb_window_get_session (window), tb_key_find ("anisotropy", NULL), labels);
  GtkWindow *other = g_object_new (GTK_TYPE_WINDOW, "child", row, NULL);

  tb_key_row_update (TB_KEY_ROW (row));
  tb_test_window_point (window, GTK_WIDGET (window), 0.9, 0.9);
  gtk_window_present (other);
  TB_TEST_WAIT_FOR (tb_test_window_find (row, "reason"));
  gtk_window_destroy (other);
}

static void
test_sidebar (void)
{
  TbWindow *window = tb_test_window_new ("sample:checker --zoom=0.4");

  check_note (window);
  check_coordinates (window);
  check_drop_down (window);
  check_folding (window);
  check_row_alone (window);
  tb_test_window_close (window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window-settings/sidebar", test_sidebar);
  return tb_test_run ();
}
