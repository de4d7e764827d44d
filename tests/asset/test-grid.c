/* Detecting the grid of a sheet: on sheets made to a known grid, on images that have none, and on public
 * sheets with a description. */
#include <math.h>

#include "asset/grid/tb-grid.h"
#include "io/tb-source.h"
#include "support/tb-test-scene.h"

typedef enum
{
  GAP_CLEAR,
  GAP_COLORED,
  GAP_EXTRUDED,
} Gap;

/* Each cell is a colour of its own with a grain, `scale` texels to a grain. */
static TbImage *
new_sheet (GRand *rand, TbGrid grid, const int count[2], Gap gap, int scale)
{
  int pitch[2] = { grid.cell[0] + grid.spacing, grid.cell[1] + grid.spacing };
  TbImage *sheet = tb_image_new (2 * grid.margin + count[0] * pitch[0] - grid.spacing,
                                 2 * grid.margin + count[1] * pitch[1] - grid.spacing);
  g_autoptr (TbImage) grain = tb_test_image_new_noise (sheet->width, sheet->height, FALSE, g_rand_int (rand));
  int ring = gap == GAP_EXTRUDED ? grid.margin : 0;

  for (int y = 0; y < sheet->height; y++)
    for (int x = 0; x < sheet->width; x++)
      tb_image_get_row (sheet, y)[x] = gap == GAP_CLEAR ? 0 : TB_RGBA (255, 0, 255, 255);

  for (int cell = 0; cell < count[0] * count[1]; cell++)
    {
      int left = grid.margin + cell % count[0] * pitch[0];
      int top = grid.margin + cell / count[0] * pitch[1];
      TbRgba color = g_rand_int (rand) & TB_RGBA (0xe0, 0xe0, 0xe0, 0);

      for (int y = -ring; y < grid.cell[1] + ring; y++)
        for (int x = -ring; x < grid.cell[0] + ring; x++)
          tb_image_get_row (sheet, top + y)[left + x] =
              color
              | (tb_image_get_row (grain, top
                                              + CLAMP (y, 0, grid.cell[1] - 1)
                                                    / scale)[left + CLAMP (x, 0, grid.cell[0] - 1) / scale]
                 & TB_RGBA (0x1f, 0x1f, 0x1f, 0xff));
    }
  return sheet;
}

static char *
dup_text (TbGrid grid)
{
  return g_strdup_printf ("%dx%d margin %d spacing %d", grid.cell[0], grid.cell[1], grid.margin,
                          grid.spacing);
}

static void
assert_detects (const TbImage *image, TbGrid grid)
{
  g_autofree char *found = dup_text (tb_grid_detect (image).grid);
  g_autofree char *wanted = dup_text (grid);

  g_assert_cmpstr (found, ==, wanted);
}

static void
assert_is_sheet (const TbImage *image, TbGrid grid)
{
  assert_detects (image, grid);
  g_assert_cmpfloat (tb_grid_detect (image).confidence, >=, TB_GRID_SURE);
  g_assert_true (tb_grid_detect (image).is_sheet);
}

typedef TbRgba (*Paint) (int x, int y);

static TbImage *
new_painted (int width, int height, Paint paint)
{
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] = paint (x, y);
  return image;
}

/* An opaque colour that has nothing to do with those of other places. */
static TbRgba
get_random_color (int x, int y)
{
  guint32 hash = (guint32) x * 0x9e3779b1U ^ ((guint32) y + 1) * 0x85ebca77U;

  hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
  hash = (hash ^ hash >> 12) * 0x297a2d39U;
  return (hash ^ hash >> 15) | TB_RGBA (0, 0, 0, 255);
}

static TbRgba
add_grain (TbRgba color, int x, int y)
{
  return color ^ (get_random_color (x, y) & TB_RGBA (15, 15, 15, 0));
}

static TbRgba
paint_plain_tiles (int x, int y)
{
  return get_random_color (x / 16, y / 16);
}

/* Ellipses of unequal widths in cells of 24 by 32, with colour under the clear texels. */
static TbRgba
paint_sprites (int x, int y)
{
  TbRgba color = get_random_color (x / 24, y / 32);
  double radius = 8 + color % 4;

  return hypot ((x % 24 - 11.5) / radius, (y % 32 - 15.5) / 15) < 1 ? color
                                                                    : color & TB_RGBA (255, 255, 255, 0);
}

static TbRgba
paint_enlarged_sprites (int x, int y)
{
  return paint_sprites (x / 8, y / 8);
}

static TbRgba
paint_keyed_sprites (int x, int y)
{
  return tb_rgba_channel (paint_sprites (x, y), 3) ? paint_sprites (x, y) : TB_RGBA (255, 0, 255, 255);
}

/* Three rows of sprites, and writing below them. */
static TbRgba
paint_captioned_sprites (int x, int y)
{
  if (y < 96)
    return paint_sprites (x, y);
  return y > 97 && x < 80 && get_random_color (x, y / 2) % 3 == 0 ? TB_RGBA (0, 0, 0, 255) : 0;
}

/* Noise at twice its size, in cells of 32 that are extruded by 1. */
static TbRgba
paint_enlarged_noise (int x, int y)
{
  return get_random_color (x / 34 * 16 + CLAMP (x % 34 - 1, 0, 31) / 2,
                           y / 34 * 16 + CLAMP (y % 34 - 1, 0, 31) / 2);
}

static TbRgba
paint_box (int x, int y)
{
  return x >= 8 && x < 24 && y >= 8 && y < 40 ? TB_RGBA (200, 0, 0, 255) : 0;
}

static TbRgba
paint_ball (int x, int y)
{
  return hypot (x - 31.5, y - 31.5) < 30 ? add_grain (TB_RGBA (2 * x, 3 * y, 90, 255), x, y) : 0;
}

static TbRgba
paint_checker (int x, int y)
{
  return add_grain ((x / 32 + y / 32) % 2 ? TB_RGBA (32, 96, 32, 255) : TB_RGBA (64, 144, 64, 255), x, y);
}

static TbRgba
paint_floor (int x, int y)
{
  return add_grain (MIN (x % 32, y % 32) < 2 ? TB_RGBA (64, 64, 64, 255) : TB_RGBA (208, 192, 160, 255), x,
                    y);
}

/* A smooth picture whose blocks of 8 are each a little off, as in a JPEG. */
static TbRgba
paint_photograph (int x, int y)
{
  int value =
      (int) (120 + 60 * sin (x / 23.0) * cos (y / 31.0)) + (int) (get_random_color (x / 8, y / 8) % 9);

  return TB_RGBA (value, value + x / 8, value - y / 8, 255);
}

/* A small picture of four colours, at 12 times its size. */
static TbRgba
paint_dots (int x, int y)
{
  return get_random_color ((int) hypot (floor (x / 12.0) - 4, floor (y / 12.0) - 6) / 2 % 4, 0);
}

/* A level that is built of five tiles. */
static TbRgba
paint_level (int x, int y)
{
  int tile = (int) (get_random_color (x / 16, y / 16) % 5);

  return add_grain (get_random_color (tile, 0), x % 16 + 16 * tile, y % 16);
}

static TbRgba
paint_cube_cross (int x, int y)
{
  return x / 32 == 1 || y / 32 == 1 ? add_grain (get_random_color (x / 32, y / 32), x, y) : 0;
}

static void
test_made_sheets (void)
{
  static const int sides[] = { 8, 12, 16, 18, 20, 24, 32, 48 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  int n_cases = tb_test_count_cases (150);
  int n_wrong = 0;
  int n_doubted = 0;

  for (int n = 0; n < n_cases; n++)
    {
      int side = sides[g_rand_int_range (rand, 0, G_N_ELEMENTS (sides))];
      int count[2] = { g_rand_int_range (rand, 4, 9), g_rand_int_range (rand, 4, 9) };
      TbGrid grid = { { side, n % 5 ? side : side + 8 } };
      Gap gap = n % 3;

      if (n % 4)
        {
          grid.margin = g_rand_int_range (rand, gap == GAP_EXTRUDED, 5);
          grid.spacing = gap == GAP_EXTRUDED ? 2 * grid.margin : g_rand_int_range (rand, 0, 5);
        }

      g_autoptr (TbImage) sheet = new_sheet (rand, grid, count, gap, n % 8 ? 1 : 2);
      n_wrong += memcmp ((TbGrid[]){ tb_grid_detect (sheet).grid }, &grid, sizeof grid) != 0;
      n_doubted += tb_grid_detect (sheet).confidence < TB_GRID_SURE;
    }

  g_test_message ("%d of %d are wrong, and %d doubted", n_wrong, n_cases, n_doubted);
  g_assert_cmpint (n_wrong, <=, n_cases / 100);
  g_assert_cmpint (n_doubted, <=, n_cases / 20);
}

/* As an export leaves a sheet. */
static void
test_gutters (void)
{
  static const int sides[] = { 16, 24, 8, 32, 20 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int gutter = 1; gutter <= 32; gutter++)
    {
      int side = sides[gutter % G_N_ELEMENTS (sides)];
      TbGrid grid = { { side, gutter % 4 ? side : side + 8 }, gutter, 2 * gutter };
      g_autoptr (TbImage) sheet =
          new_sheet (rand, grid, (const int[]){ 2 + gutter % 3, 3 }, GAP_EXTRUDED, gutter % 10 == 1 ? 2 : 1);

      assert_is_sheet (sheet, grid);
    }
}

static void
test_kinds_of_sheet (void)
{
  static const struct
  {
    Paint paint;
    int size[2];
    TbGrid grid;
  } sheets[] = {
    { paint_plain_tiles, { 64, 64 }, { { 16, 16 } } },
    { paint_plain_tiles, { 96, 16 }, { { 16, 16 } } },
    { paint_sprites, { 120, 96 }, { { 24, 32 } } },
    { paint_sprites, { 192, 32 }, { { 24, 32 } } },
    { paint_keyed_sprites, { 120, 96 }, { { 24, 32 } } },
    { paint_enlarged_noise, { 136, 136 }, { { 32, 32 }, 1, 2 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autoptr (TbImage) sheet = new_painted (sheets[i].size[0], sheets[i].size[1], sheets[i].paint);

      g_test_message ("Sheet %zu", i);
      assert_is_sheet (sheet, sheets[i].grid);
    }
}

static void
test_large_dots (void)
{
  g_autoptr (TbImage) sheet = new_painted (960, 512, paint_enlarged_sprites);

  assert_detects (sheet, (TbGrid){ { 192, 256 } });
}

static void
test_many_cells (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int side = 8; side <= 16; side += 8)
    {
      TbGrid grid = { { side, side } };
      g_autoptr (TbImage) sheet = new_sheet (rand, grid, (const int[]){ 64, 48 }, GAP_CLEAR, 1);

      assert_detects (sheet, grid);
      g_assert_cmpfloat (tb_grid_detect (sheet).confidence, >=, TB_GRID_SURE);
    }
}

static void
test_caption (void)
{
  g_autoptr (TbImage) sheet = new_painted (120, 106, paint_captioned_sprites);

  if (tb_grid_detect (sheet).confidence >= TB_GRID_SURE)
    assert_detects (sheet, (TbGrid){ { 24, 32 } });
}

static void
test_no_grid (void)
{
  static const struct
  {
    Paint paint;
    int size[2];
  } images[] = {
    { paint_box, { 64, 64 } },       { paint_ball, { 64, 64 } },         { paint_checker, { 64, 64 } },
    { paint_checker, { 256, 256 } }, { paint_floor, { 128, 128 } },      { paint_photograph, { 256, 192 } },
    { paint_dots, { 144, 144 } },    { paint_level, { 320, 240 } },      { get_random_color, { 1, 1 } },
    { get_random_color, { 1, 64 } }, { get_random_color, { 128, 128 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (images); i++)
    {
      g_autoptr (TbImage) image = new_painted (images[i].size[0], images[i].size[1], images[i].paint);

      g_test_message ("Image %zu", i);
      g_assert_cmpfloat (tb_grid_detect (image).confidence, <, TB_GRID_SURE);
      g_assert_false (tb_grid_detect (image).is_sheet);
    }
}

static void
test_grids_of_no_sheet (void)
{
  g_autoptr (TbSource) uv_grid = tb_source_load ("sample:uv-grid", NULL, NULL, NULL, NULL);
  g_autoptr (TbImage) net = new_painted (128, 96, paint_cube_cross);

  g_assert_false (tb_grid_detect (net).is_sheet);
  g_assert_false (tb_grid_detect (uv_grid->image).is_sheet);
}

static void
test_too_many_cells (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TbImage) sheet = new_sheet (rand, (TbGrid){ { 8, 8 } }, (const int[]){ 300, 300 }, GAP_CLEAR, 1);
  TbGridGuess guess = tb_grid_detect (sheet);
  g_autofree char *text = dup_text (guess.grid);

  g_assert_cmpstr (text, ==, "16x16 margin 0 spacing 0");
  g_assert_cmpfloat (guess.confidence, <, TB_GRID_SURE);
}

static void
test_samples (void)
{
  static const char *const gridless[] = { "sample:terrain", "sample:noise",   "sample:zone-plate",
                                          "sample:texels",  "sample:checker", "sample:bricks",
                                          "sample:leaves",  "sample:tree",    "sample:weave",
                                          "sample:sand" };
  static const struct
  {
    const char *name;
    TbGrid grid;
  } sheets[] = {
    { "sample:tile-set", { { 16, 16 } } },
    { "sample:swatches", { { 18, 18 } } },
    { "sample:spaced-sheet", { { 16, 16 }, 1, 2 } },
    { "sample:meadow", { { 32, 32 }, 2, 4 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autoptr (TbSource) source = tb_source_load (sheets[i].name, NULL, NULL, NULL, NULL);

      assert_detects (source->image, sheets[i].grid);
      g_assert_cmpfloat (tb_grid_detect (source->image).confidence, >=, TB_GRID_SURE);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (gridless); i++)
    {
      g_autoptr (TbSource) source = tb_source_load (gridless[i], NULL, NULL, NULL, NULL);

      g_test_message ("%s", gridless[i]);
      g_assert_cmpfloat (tb_grid_detect (source->image).confidence, <, TB_GRID_SURE);
    }
}

/* The grids are those of the sheets' own descriptions, or of their names. */
static void
test_corpus (void)
{
  static const struct
  {
    const char *name;
    TbGrid grid;
  } sheets[] = {
    { "tiled/buch-outdoor.png", { { 16, 16 } } },
    { "tiled/hexmini.png", { { 18, 18 } } },
    { "tiled/perspective_walls.png", { { 64, 64 } } },
    { "tiled/sewer_tileset.png", { { 24, 24 } } },
    { "tiled/tmw_desert_spacing.png", { { 32, 32 }, 1, 1 } },
    { "tile-extruder/borders-tileset.png", { { 8, 16 } } },
    { "tile-extruder/test-tileset.png", { { 64, 64 } } },
    { "tile-extruder/transparency-test-tileset.png", { { 64, 64 } } },
    { "tile-extruder/snapshots/borders-tileset-w8h16.png", { { 8, 16 }, 1, 2 } },
    { "tile-extruder/snapshots/test-tileset-w64h64.png", { { 64, 64 }, 1, 2 } },
    { "tile-extruder/snapshots/test-tileset-w64h64e10.png", { { 64, 64 }, 10, 20 } },
    { "tile-extruder/snapshots/transparency-test-tileset-w64h64.png", { { 64, 64 }, 1, 2 } },
    { "atlas-texturepacker/0123456789.png", { { 64, 64 } } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autofree char *path =
          g_test_build_filename (G_TEST_DIST, "../../shared/corpus", sheets[i].name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        {
          g_test_skip ("There is no corpus");
          return;
        }

      g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);
      assert_detects (source->image, sheets[i].grid);
      if (sheets[i].grid.spacing > 0)
        g_assert_cmpfloat (tb_grid_detect (source->image).confidence, >=, TB_GRID_SURE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/made-sheets", test_made_sheets);
  g_test_add_func ("/grid/gutters", test_gutters);
  g_test_add_func ("/grid/kinds-of-sheet", test_kinds_of_sheet);
  g_test_add_func ("/grid/large-dots", test_large_dots);
  g_test_add_func ("/grid/many-cells", test_many_cells);
  g_test_add_func ("/grid/caption", test_caption);
  g_test_add_func ("/grid/no-grid", test_no_grid);
  g_test_add_func ("/grid/grids-of-no-sheet", test_grids_of_no_sheet);
  g_test_add_func ("/grid/too-many-cells", test_too_many_cells);
  g_test_add_func ("/grid/samples", test_samples);
  g_test_add_func ("/grid/corpus", test_corpus);
  return g_test_run ();
}
