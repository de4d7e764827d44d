/* What a command takes its source for, and that its answer says so. */
#include "io/image/tb-image-file.h"
#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

#define SMALL " --size=200x200"

static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_folder_new ();

  tb_test_art_take (folder, "tiles.png",
                    tb_test_art_new_sheet ((TbGrid){ { 16, 16 } }, 5, 4, TB_TEST_ART_SOLID, 1));
  tb_test_art_take (folder, "noise.png", tb_test_image_new_noise (50, 30, FALSE, 1));
  tb_test_sheet_write (folder, "tiles.tsx",
                       "<tileset tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>");
  tb_test_folder_write (folder, "quad.texscene",
                        "[Texelbench]\nversion=1\nimage=tiles.png\n[Scene]\nlayout=quad\n");
  tb_test_folder_write (folder, "open.texscene",
                        "[Texelbench]\nversion=1\nimage=tiles.png\n[Scene]\ngutter=2\n");
  return folder;
}

static void
assert_grid (JsonObject *answer, const char *name, const char *cell, int margin, int spacing)
{
  JsonObject *grid = json_object_get_object_member (answer, name);

  g_assert_cmpstr (json_object_get_string_member (grid, "cell"), ==, cell);
  g_assert_cmpint (json_object_get_int_member (grid, "margin"), ==, margin);
  g_assert_cmpint (json_object_get_int_member (grid, "spacing"), ==, spacing);
  g_assert_true (json_object_get_boolean_member (grid, "confident"));
}

static void
test_implied (void)
{
  static const char *const cases[][2] = {
    { "tiles.png --cell=16x16", "atlas" },    { "tiles.png --margin=1", "atlas" },
    { "tiles.png --spacing=2", "atlas" },     { "tiles.png --gutter=1", "atlas" },
    { "tiles.png --inset=0.5", "atlas" },     { "tiles.png --tile-size=32", "split" },
    { "tiles.png --overlap=2", "split" },     { "tiles.png --grid=2x2", "grid" },
    { "tiles.png --uv=0,0,2,2", "quad" },     { "tiles.png --corners=0,0,1,0,1,1,0,2", "quad" },
    { "open.texscene --overlap=2", "split" },
  };
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *implied = g_strdup_printf ("render %s -o implied.png" SMALL, cases[i][0]);
      g_autofree char *given =
          g_strdup_printf ("render %s --layout=%s -o given.png" SMALL, cases[i][0], cases[i][1]);

      g_free (tb_test_cli_run (folder, implied, 0));
      g_free (tb_test_cli_run (folder, given, 0));

      g_autoptr (GBytes) first = tb_test_folder_read (folder, "implied.png");
      g_autoptr (GBytes) second = tb_test_folder_read (folder, "given.png");
      g_assert_true (g_bytes_equal (first, second));
    }
}

static void
test_foreign (void)
{
  static const char *const cases[][2] = {
    { "tiles.png --layout=split --tile-size=32 --zoom=3", "--uv=0,0,0,0" },
    { "tiles.tsx --zoom=3", "--overlap=4" },
    { "tiles.png --layout=grid", "--cell=999x999" },
    { "tiles.png --cell=16x16", "--cube-seamless=false" },
  };
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *plain = g_strdup_printf ("diagnose %s" SMALL, cases[i][0]);
      g_autofree char *line = g_strdup_printf ("%s %s", plain, cases[i][1]);
      g_autofree char *flag = g_strndup (cases[i][1], strcspn (cases[i][1], "="));
      g_autofree char *notes = NULL;
      g_autofree char *expected = tb_test_cli_run (folder, plain, 1);
      g_autofree char *answer = tb_test_cli_run_noting (folder, line, 1, &notes);

      g_assert_cmpstr (answer, ==, expected);
      g_assert_nonnull (strstr (notes, flag));
    }
}

static void
test_recognized (void)
{
  static const struct
  {
    const char *line, *layout;
    int status;
  } cases[] = {
    { "diagnose tiles.png", "atlas", 1 },
    { "seams tiles.png", "atlas", 1 },
    { "diagnose sample:sky", "cube", 0 },
    { "diagnose noise.png", "quad", 0 },
    { "diagnose sample:bricks --zoom=1", "quad", 0 },
    { "diagnose tiles.png --layout=quad", "quad", 0 },
    { "diagnose quad.texscene", "quad", 0 },
    { "diagnose open.texscene", "quad", 0 },
  };
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *line = g_strconcat (cases[i].line, SMALL, NULL);
      g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, line, cases[i].status);

      g_assert_cmpstr (json_object_get_string_member (answer, "layout"), ==, cases[i].layout);
      g_assert_true (g_str_has_prefix (json_object_get_string_member (answer, "subject"), "Taken as"));
      if (g_str_equal (cases[i].layout, "atlas"))
        assert_grid (answer, "grid", "16x16", 0, 0);
    }
}

static void
test_doubtful_grid (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "diagnose noise.png --layout=atlas" SMALL, 1);

  g_assert_false (
      json_object_get_boolean_member (json_object_get_object_member (answer, "grid"), "confident"));
  tb_test_cli_assert_fails (folder, "export noise.png --as=atlas --gutter=1 -o out.png", "--cell");
  tb_test_cli_assert_fails (folder, "export noise.png --as=image --gutter=1 -o out.png", "--cell");
  tb_test_cli_assert_fails (folder, "export noise.png --as=ktx2 --gutter=1 --margin=2 -o out.ktx2", "--cell");
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "out.png"), G_FILE_TEST_EXISTS));

  /* No detection could find this grid, so it is the file that keeps it. */
  g_free (tb_test_cli_run (
      folder, "export noise.png --as=atlas --cell=7x9 --gutter=1 --gutter-fill=wrap -o out.png", 0));

  g_autoptr (JsonObject) again = tb_test_cli_run_json (folder, "diagnose out.png" SMALL, 1);
  assert_grid (again, "grid", "7x9", 1, 2);
}

static void
test_summary (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autoptr (JsonObject) answer =
      tb_test_cli_run_json (folder, "export tiles.tsx --as=atlas --gutter=2 --max-level=1 -o new/set.tsx", 0);
  JsonArray *files = json_object_get_array_member (answer, "files");

  assert_grid (answer, "grid", "16x16", 0, 0);
  assert_grid (answer, "output_grid", "16x16", 2, 4);
  g_assert_cmpuint (json_array_get_length (files), ==, 2);
  g_assert_cmpstr (json_array_get_string_element (files, 0), ==, "new/set.png");
  g_assert_cmpstr (json_array_get_string_element (files, 1), ==, "new/set.tsx");
  g_assert_cmpstr (
      json_object_get_string_member (json_object_get_object_member (answer, "settings"), "max-level"), ==,
      "1");

  g_autofree char *text = tb_test_cli_run (folder, "export tiles.tsx --as=image --gutter=2 -o g.png", 0);
  g_assert_cmpstr (
      text, ==,
      "Wrote g.png.\nIn your engine, cut the new sheet into cells of 16×16, margin 2, spacing 4.\n");

  g_autoptr (TbImage) image =
      tb_image_file_load (tb_test_folder_get_path (folder, "g.png"), NULL, NULL, NULL, NULL, NULL);
  g_assert_true (image->width == 100 && image->height == 80);

  tb_test_cli_assert_fails (folder, "export noise.png --as=dds --format=bc1 -o a.dds", "50×30");
  tb_test_cli_assert_fails (folder, "export noise.png --as=ktx2 --format=bc3 --tile-size=18 -o tiles",
                            "multiples of 4");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/subject/implied", test_implied);
  g_test_add_func ("/subject/foreign", test_foreign);
  g_test_add_func ("/subject/recognized", test_recognized);
  g_test_add_func ("/subject/doubtful-grid", test_doubtful_grid);
  g_test_add_func ("/subject/summary", test_summary);
  return g_test_run ();
}
