/* export --as=atlas: what changes in a description and what stays, and the judgement of other tools. */
#include "io/image/tb-image-file.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

static void G_GNUC_PRINTF (2, 3) run (TbTestFolder *folder, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_free (tb_test_cli_run (folder, line, 0));
}

static void
assert_same_images (const char *first, const char *second)
{
  g_autoptr (TbImage) a = tb_image_file_load (first, NULL, NULL, NULL, NULL, NULL);
  g_autoptr (TbImage) b = tb_image_file_load (second, NULL, NULL, NULL, NULL, NULL);

  g_assert_true (a && b);
  g_assert_cmpint (tb_test_image_distance (a, b), ==, 0);
}

static void
test_tiled (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "t.tsx",
                       "<tileset " TB_TEST_TILES "<!-- é --><tile id='1' class='a &amp; b'><properties>"
                       "<property name='n' type='file' value='step.ogg'/></properties></tile></tileset>");
  tb_test_sheet_write (
      folder, "m.tmx",
      "<map width='2' height='1' tilewidth='2' tileheight='2'><tileset firstgid='1' source='t.tsx'/>"
      "<tileset firstgid='9' source='unused.tsx'/><layer width='2' height='1'><data "
      "encoding='csv'>2,2147483649</data></layer></map>");
  run (folder, "export m.tmx --as=atlas --gutter=3 -o out");
  tb_test_sheet_assert (folder, "out/m.tmx", "efba/ghdc");
  tb_test_sheet_assert_has (
      folder, "out/m.tmx",
      "<tileset firstgid='1' source='m.tsx'/><tileset firstgid='9' source='../unused.tsx'/>");
  tb_test_sheet_assert_has (
      folder, "out/m.tsx",
      "spacing='6' margin='3'><image source='m.png' width='16' height='8'/><!-- é --><tile id='1' "
      "class='a &amp; b'>");
  tb_test_sheet_assert_has (folder, "out/m.tsx", "value='../step.ogg'");

  run (folder, "export t.tsx --as=atlas --gutter=1 -o 'a&b.png'");
  tb_test_sheet_assert (folder, "a&b.tsx", "efab/ghcd");

  tb_test_cli_assert_fails (folder, "export m.tmx --as=atlas -o sheet.tmx --force", "is the source");
  tb_test_cli_assert_fails (folder, "export m.tmx --as=atlas -o t.tmx --force", "is the source");
  tb_test_cli_assert_fails (folder, "export t.tsx --as=atlas -o 'a&b.tsx'", "exists");
  tb_test_cli_assert_fails (folder, "export t.tsx --as=atlas -o x.json", ".tsx");
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "t.png"), G_FILE_TEST_EXISTS));
}

static void
test_frames (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "a.json",
                       "{ 'frames': { 'é': { 'frame': { 'x': 0, 'y': 0, 'w': 2, 'h': 3 }, 'rotated': true, "
                       "'duration': 450 } }, 'meta': { 'image': 'sheet.png', 'size': { 'w': 4, 'h': 2 } } }");
  run (folder, "export a.json --as=atlas --gutter=1 -o b.json");
  tb_test_sheet_assert (folder, "b.json", "eg/bd/ac");
  tb_test_sheet_assert_has (folder, "b.json", "'é'");
  tb_test_sheet_assert_has (folder, "b.json", "'duration' : 450");
  tb_test_sheet_assert_has (folder, "b.json", "'w' : 8");

  /* Two names for one rectangle stay one. */
  tb_test_sheet_write (folder, "a.atlas",
                       "sheet.png\r\nsize: 4, 2\r\nr\r\n  xy: 2, 0\r\n  size: 2, 2\r\n  split: 0, 1, 0, 1\r\n"
                       "twin\r\nbounds:2,0,2,2\r\n\r\nsheet.png\r\ns\r\nbounds:0,1,1,1\r\n");
  run (folder, "export a.atlas --as=atlas --gutter=2 -o c.atlas");
  tb_test_sheet_assert_has (
      folder, "c.atlas",
      "c.png\r\nsize: 8, 8\r\nr\r\n  xy: 2, 2\r\n  size: 2, 2\r\n  split: 0, 1, 0, 1\r\n"
      "twin\r\nbounds:2,2,2,2\r\n\r\nc-2.png\r\ns\r\nbounds:2,2,1,1\r\n");
  g_assert_true (g_file_test (tb_test_folder_get_path (folder, "c-2.png"), G_FILE_TEST_EXISTS));
}

static char *
dup_corpus (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "../../shared/corpus", NULL);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_canonicalize_filename (path, NULL);
  g_test_skip ("There is no corpus");
  return NULL;
}

static void
test_extruder (void)
{
  static const char *const cases[][3] = {
    { "borders-tileset", "--cell=8x16 --gutter=1", "w8h16" },
    { "test-tileset", "--cell=64x64 --gutter=1", "w64h64" },
    { "test-tileset", "--gutter=10", "w64h64e10" },
    { "transparency-test-tileset", "--cell=64x64 --gutter=1", "w64h64" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *corpus = dup_corpus ();

  for (gsize i = 0; corpus && i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *snapshot =
          g_strdup_printf ("%s/tile-extruder/snapshots/%s-%s.png", corpus, cases[i][0], cases[i][2]);

      run (folder, "export '%s/tile-extruder/%s.png' --as=atlas %s -o a.png --force", corpus, cases[i][0],
           cases[i][1]);
      assert_same_images (tb_test_folder_get_path (folder, "a.png"), snapshot);
    }
}

static void
test_round_trips (void)
{
  static const char *const names[] = { "tiled/forest/forest.tmx", "atlas-texturepacker/fighter.json",
                                       "atlas-texturepacker/0123456789.json", "atlas-libgdx/pack.atlas",
                                       "atlas-libgdx/old-syntax/pack.pack" };
  const char *view = "--view=reference --size=300x200 --zoom=2 --min-filter=linear --mag-filter=linear";
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *corpus = dup_corpus ();

  for (gsize i = 0; corpus && i < G_N_ELEMENTS (names); i++)
    {
      const char *suffix = strrchr (names[i], '.');

      run (folder, "export '%s/%s' --as=atlas --gutter=2 -o a%s --force", corpus, names[i], suffix);
      run (folder, "seams a%s --size=300x200 --zoom=2 --min-filter=linear --mag-filter=linear", suffix);
      run (folder, "render '%s/%s' %s --gutter=2 -o before.png", corpus, names[i], view);
      run (folder, "render a%s %s -o after.png", suffix, view);
      assert_same_images (tb_test_folder_get_path (folder, "before.png"),
                          tb_test_folder_get_path (folder, "after.png"));
    }
}

static void
test_rasterizer (void)
{
  static const char *const names[] = { "desert", "sewers", "orthogonal-outside", "perspective_walls" };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *program = g_find_program_in_path ("tmxrasterizer");
  g_autofree char *corpus = program ? dup_corpus () : NULL;

  if (!program)
    g_test_skip ("Tiled is not installed");
  for (gsize i = 0; corpus && i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *map = g_strdup_printf ("%s/tiled/%s.tmx", corpus, names[i]);
      g_autoptr (TbImage) before = tb_test_sheet_rasterize (map);

      run (folder, "export '%s' --as=atlas --gutter=2 -o a.tmx --force", map);

      g_autoptr (TbImage) after = tb_test_sheet_rasterize (tb_test_folder_get_path (folder, "a.tmx"));
      g_assert_cmpint (tb_test_image_distance (before, after), ==, 0);
      if (i == 0)
        {
          run (folder, "render '%s' --view=reference --size=1280x1280 -o ours.png", map);

          g_autoptr (TbImage) ours =
              tb_image_file_load (tb_test_folder_get_path (folder, "ours.png"), NULL, NULL, NULL, NULL, NULL);
          g_assert_cmpint (tb_test_image_distance (before, ours), ==, 0);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/description-export/tiled", test_tiled);
  g_test_add_func ("/description-export/frames", test_frames);
  g_test_add_func ("/description-export/extruder", test_extruder);
  g_test_add_func ("/description-export/round-trips", test_round_trips);
  g_test_add_func ("/description-export/rasterizer", test_rasterizer);
  return tb_test_run ();
}
