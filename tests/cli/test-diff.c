/* Before and after, on the command line. */
#include "io/tb-output.h"
#include "io/tb-source.h"
#include "support/tb-test-cli.h"

#define BLACK TB_RGBA (0, 0, 0, 255)
#define WHITE TB_RGBA (255, 255, 255, 255)

/* Two texels, each two pixels wide. */
#define VIEW "--size=4x1 --zoom=2 --mag-filter=nearest"

static void
write_pair (TbTestFolder *folder, const char *name, TbRgba left, TbRgba right)
{
  g_autoptr (TbImage) image = tb_image_new (2, 1);

  tb_image_get_row (image, 0)[0] = left;
  tb_image_get_row (image, 0)[1] = right;
  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, name), NULL, NULL));
}

static void
assert_reds (TbTestFolder *folder, int x, const int reds[4])
{
  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, "out.png"), NULL, NULL, NULL, NULL);

  for (int i = 0; i < 4; i++)
    g_assert_cmpint (tb_rgba_channel (tb_image_get_row (source->image, 0)[x + i], 0), ==, reds[i]);
}

/* Linear filtering puts the inner pixels a quarter of the way to the other texel. */
static void
test_keys (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  write_pair (folder, "a.png", BLACK, WHITE);
  g_autoptr (JsonObject) json =
      tb_test_cli_run_json (folder, "diff a.png " VIEW " --after=mag-filter=linear -o out.png", 1);
  JsonArray *changes = json_object_get_array_member (json, "changes");

  g_assert_cmpint (json_object_get_int_member (json, "changed"), ==, 2);
  g_assert_cmpint (json_object_get_int_member (json, "max_error"), ==, 64);
  g_assert_cmpuint (json_array_get_length (changes), ==, 1);
  g_assert_cmpstr (json_object_get_string_member (json_array_get_object_element (changes, 0), "before"), ==,
                   "nearest");
  assert_reds (folder, 0, (int[]){ 0, 0, 255, 255 });
  assert_reds (folder, 12, (int[]){ 0, 64, 191, 255 });

  g_free (
      tb_test_cli_run (folder, "diff a.png " VIEW " --after=mag-filter=linear --view=wipe -o out.png", 1));
  assert_reds (folder, 0, (int[]){ 0, 0, 191, 255 });

  /* Both axes are one change, and a nearest filter inside the texture never wraps. */
  g_autofree char *text = tb_test_cli_run (folder, "diff a.png " VIEW " --after=wrap=repeat", 0);
  g_assert_cmpstr (text, ==, "Wrap: Clamp to edge → Repeat. That changes no pixel in this view.\n");
}

static void
test_sources (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  write_pair (folder, "a.png", BLACK, WHITE);
  write_pair (folder, "b.png", BLACK, TB_RGBA (200, 255, 255, 255));
  g_autofree char *text = tb_test_cli_run (folder, "diff a.png " VIEW " b.png", 1);
  g_assert_cmpstr (text, ==, "Image: a.png → b.png. That changes 50% of the pixels, by up to 55 in 255.\n");

  tb_test_cli_assert_fails (folder, "diff a.png b.png -o b.png", "b.png");
  tb_test_cli_assert_fails (folder, "diff a.png b.png -o a.png", "a.png");
  tb_test_cli_assert_fails (folder, "diff a.png", "--after");
  tb_test_cli_assert_fails (folder, "diff a.png --after=size=9x9", "one size");
  tb_test_cli_assert_fails (folder, "diff a.png --after=wrap=round", "round");
}

static void
test_own_settings (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  write_pair (folder, "one/a.png", BLACK, WHITE);
  write_pair (folder, "two/a.png", BLACK, WHITE);
  tb_test_folder_write (folder, "one/texelbench.ini", "[project]\nmag-filter=nearest");
  g_autofree char *text = tb_test_cli_run (folder, "diff one/a.png two/a.png --size=4x1 --zoom=2", 1);
  g_assert_nonnull (strstr (text, "Magnify: Nearest → Linear"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diff/keys", test_keys);
  g_test_add_func ("/diff/sources", test_sources);
  g_test_add_func ("/diff/own-settings", test_own_settings);
  return g_test_run ();
}
