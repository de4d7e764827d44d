/* The seams command, as a script sees it. */
#include "support/tb-test-cli.h"

#define SPLIT "seams sample:noise --layout=split --size=200x150 --zoom=0.3 "

static const char *
get_fix (JsonObject *json, const char *key)
{
  return json_object_get_string_member (json_object_get_object_member (json, "fix"), key);
}

static void
test_split (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) seamed = tb_test_cli_run_json (folder, SPLIT, 1);
  g_autoptr (JsonObject) clean = tb_test_cli_run_json (folder, SPLIT "--overlap=4", 0);
  JsonArray *levels = json_object_get_array_member (clean, "levels");

  g_assert_cmpint (json_object_get_int_member (seamed, "pixels_affected"), >, 100);
  g_assert_cmpint (json_object_get_int_member (seamed, "max_error"), >, 10);
  g_assert_cmpint (json_object_get_int_member (seamed, "clean_through_level"), ==, -1);
  g_assert_cmpstr (get_fix (seamed, "overlap"), ==, "4");

  g_assert_cmpint (json_object_get_int_member (clean, "pixels_affected"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (clean, "clean_through_level"), ==, 2);
  g_assert_cmpuint (json_array_get_length (levels), ==, 9);
  g_assert_cmpint (json_object_get_int_member (json_array_get_object_element (levels, 3), "level"), ==, 3);
  g_assert_cmpint (json_object_get_int_member (json_array_get_object_element (levels, 3), "max_error"), >, 2);
}

/* The view is clean, but the zoom that was asked about is not. */
static void
test_recommendation (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) json = tb_test_cli_run_json (folder, SPLIT "--overlap=12 --zoom-out=0.0625", 1);
  g_autofree char *text = tb_test_cli_run (folder, SPLIT "--overlap=12 --zoom-out=16", 1);
  g_autofree char *tolerant = tb_test_cli_run (folder, SPLIT "--overlap=12 --zoom-out=16 --accept=255", 0);
  JsonObject *recommendation = json_object_get_object_member (json, "recommendation");

  g_assert_true (json_object_get_boolean_member (json, "misaligned"));
  g_assert_cmpint (json_object_get_int_member (recommendation, "overlap"), ==, 16);
  g_assert_cmpstr (get_fix (json_object_get_object_member (recommendation, "alternative"), "max-level"), ==,
                   "2");
  g_assert_nonnull (strstr (text, "misaligned"));
  g_assert_nonnull (strstr (text, "--overlap=16"));
  g_assert_nonnull (strstr (tolerant, "No overlap is needed"));
}

static void
test_other_layouts (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) cube =
      tb_test_cli_run_json (folder, "seams sample:sky --layout=cube --cube-seamless=false", 1);
  g_autoptr (JsonObject) grid =
      tb_test_cli_run_json (folder, "seams sample:checker --layout=grid --wrap=repeat", 0);
  g_autofree char *quad = tb_test_cli_run (folder, "seams sample:checker", 0);
  g_autofree char *black = tb_test_cli_run (folder, SPLIT "--mip-count=1", 0);

  g_assert_cmpstr (get_fix (cube, "cube-seamless"), ==, "true");
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (grid, "tileability")), ==, 2);
  g_assert_nonnull (strstr (quad, "no joins"));
  g_assert_nonnull (strstr (black, "incomplete"));
}

static void
test_refusals (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_cli_assert_fails (folder, SPLIT "--zoom-out=0", "--zoom-out");
  tb_test_cli_assert_fails (folder, SPLIT "--zoom-out=far", "far");
  tb_test_cli_assert_fails (folder, SPLIT "--accept=-1", "--accept");
  tb_test_cli_assert_fails (folder, "seams sample:checker --zoom-out=4", "--layout=split");
  tb_test_cli_assert_fails (folder, "__EGL_VENDOR_LIBRARY_FILENAMES=none " SPLIT "--mip-filter=driver",
                            "mip-filter=driver");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/seams-cli/split", test_split);
  g_test_add_func ("/seams-cli/recommendation", test_recommendation);
  g_test_add_func ("/seams-cli/other-layouts", test_other_layouts);
  g_test_add_func ("/seams-cli/refusals", test_refusals);
  return g_test_run ();
}
