/* The size of an exported page, and what a sheet's export must not lose. */
#include "io/image/tb-image-file.h"
#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

#define CELL 16
#define COLUMNS 5
#define ROWS 2

static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_folder_new ();

  tb_test_art_take (folder, "tiles.png", tb_test_image_new_noise (COLUMNS * CELL, ROWS * CELL, FALSE, 1));
  tb_test_sheet_write (folder, "tiles.tsx",
                       "<tileset tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>");
  tb_test_sheet_write (
      folder, "frames.json",
      "{'frames':{'a':{'frame':{'x':0,'y':0,'w':30,'h':30}},"
      "'b':{'frame':{'x':30,'y':0,'w':30,'h':30}},'c':{'frame':{'x':60,'y':0,'w':20,'h':30}}},"
      "'meta':{'image':'tiles.png'}}");
  return folder;
}

static TbImage *
load (TbTestFolder *folder, const char *name)
{
  return tb_image_file_load (tb_test_folder_get_path (folder, name), NULL, NULL, NULL, NULL, NULL);
}

static void
assert_cells (const TbImage *sheet, const TbImage *page, int gutter, int columns)
{
  int pitch = CELL + 2 * gutter;

  for (int cell = 0; cell < COLUMNS * ROWS; cell++)
    for (int y = 0; y < CELL; y++)
      g_assert_cmpmem (tb_image_get_row (sheet, cell / COLUMNS * CELL + y) + (gsize) (cell % COLUMNS) * CELL,
                       CELL * sizeof (TbRgba),
                       tb_image_get_row (page, cell / columns * pitch + gutter + y)
                           + (gsize) (cell % columns) * pitch + gutter,
                       CELL * sizeof (TbRgba));
}

static void
test_grid (void)
{
  static const struct
  {
    const char *keys;
    int gutter, width, height, columns;
  } cases[] = {
    { "--power-of-two=true", 0, 128, 32, 5 }, { "--power-of-two=true", 2, 128, 64, 5 },
    { "--max-size=100", 2, 100, 40, 5 },      { "--max-size=99", 2, 80, 60, 4 },
    { "--max-size=64", 0, 64, 48, 4 },        { "--max-size=127 --power-of-two=true", 0, 64, 64, 4 },
  };
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autoptr (TbImage) sheet = load (folder, "tiles.png");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *line =
          g_strdup_printf ("export tiles.png --as=atlas --cell=16x16 --gutter=%d %s --force -o out.png",
                           cases[i].gutter, cases[i].keys);

      g_free (tb_test_cli_run (folder, line, 0));

      g_autoptr (TbImage) page = load (folder, "out.png");
      g_assert_cmpint (page->width, ==, cases[i].width);
      g_assert_cmpint (page->height, ==, cases[i].height);
      assert_cells (sheet, page, cases[i].gutter, cases[i].columns);
    }
  tb_test_cli_assert_fails (folder,
                            "export tiles.png --as=atlas --cell=16x16 --gutter=1 --max-size=64 -o no.png",
                            "max-size is 64");
}

static void
test_frames (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  g_free (
      tb_test_cli_run (folder, "export frames.json --as=atlas --gutter=1 --max-size=64 -o small.json", 0));
  g_free (tb_test_cli_run (folder, "export frames.json --as=atlas --power-of-two=true -o round.json", 0));

  g_autoptr (TbImage) small = load (folder, "small.png");
  g_autoptr (TbImage) round = load (folder, "round.png");
  g_assert_true (small->width == 64 && small->height == 64);
  g_assert_true (round->width == 128 && round->height == 32);
  tb_test_cli_assert_fails (folder, "export frames.json --as=atlas --gutter=2 --max-size=64 -o no.json",
                            "max-size is 64");
}

static void
test_other_cell (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autofree char *whole =
      tb_test_cli_run (folder, "export tiles.png --as=atlas --cell=16x16 --gutter=1 -o a.png", 0);
  g_autofree char *cut =
      tb_test_cli_run (folder, "export tiles.png --as=atlas --cell=32x32 --gutter=1 -o b.png", 0);

  g_assert_null (strstr (whole, "left out"));
  g_assert_nonnull (strstr (cut, "only 64×32 of the image’s 80×32"));
  tb_test_cli_assert_fails (folder, "export tiles.tsx --as=atlas --cell=8x8 --gutter=1 -o c",
                            "cells of 16×16");
}

/* The sheet is 80×32. Its file's levels serve until some key changes its size. */
static void
test_file_levels (void)
{
  static const struct
  {
    const char *keys;
    gboolean repacks;
  } cases[] = { { "--gutter=1", TRUE },
                { "--power-of-two=true", TRUE },
                { "--max-size=64", TRUE },
                { "--max-size=128", FALSE } };
  g_autoptr (TbTestFolder) folder = new_folder ();

  g_free (tb_test_cli_run (folder, "export tiles.png --as=ktx2 --layout=quad -o levels.ktx2", 0));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *line = g_strdup_printf (
          "render levels.ktx2 --layout=atlas --cell=16x16 --size=8x8 -o frame.png %s", cases[i].keys);
      g_autofree char *insisting = g_strconcat (line, " --mip-filter=file", NULL);

      g_free (tb_test_cli_run (folder, line, 0));
      if (cases[i].repacks)
        tb_test_cli_assert_fails (folder, insisting, "repacked");
      else
        g_free (tb_test_cli_run (folder, insisting, 0));
    }
}

static void
test_noted_grid (void)
{
  static const char *const kinds[] = { "ktx2", "dds" };
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *export =
          g_strdup_printf ("export tiles.png --as=%s --cell=20x8 --gutter=2 -o out.%s", kinds[i], kinds[i]);
      g_autofree char *again =
          g_strdup_printf ("export out.%s --as=atlas --gutter=1 --force -o out.png", kinds[i]);
      g_autofree char *notes = NULL;

      g_free (tb_test_cli_run (folder, export, 0));

      g_autofree char *answer = tb_test_cli_run_noting (folder, again, 0, &notes);
      g_assert_nonnull (strstr (answer, "cells of 20×8, margin 1, spacing 2"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pages/file-levels", test_file_levels);
  g_test_add_func ("/pages/grid", test_grid);
  g_test_add_func ("/pages/frames", test_frames);
  g_test_add_func ("/pages/other-cell", test_other_cell);
  g_test_add_func ("/pages/noted-grid", test_noted_grid);
  return g_test_run ();
}
