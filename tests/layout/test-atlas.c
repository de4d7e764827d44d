/* The atlas layout, against arithmetic on one row of texels. test-reference.c holds it to the oracle. */
#include "analysis/seams/tb-seam-levels.h"
#include "io/tb-output.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* Columns of cells, black and white by turns, so that an error in codes is a share of 255. */
static TbImage *
new_stripes (int cell, int count)
{
  TbImage *image = tb_image_new (cell * count, cell * count);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] = x / cell % 2 ? G_MAXUINT32 : TB_RGBA (0, 0, 0, 255);
  return image;
}

static TbSeamLevels
measure (TbImage *image, TbScene scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  TbSeamLevels levels;

  g_assert_true (tb_seam_levels_measure (&levels, list->textures, &scene, NULL, NULL));
  return levels;
}

static void
test_shuffle (void)
{
  for (int columns = 1; columns < 12; columns++)
    for (int rows = 1; rows < 12; rows++)
      {
        g_autoptr (TbImage) image = tb_image_new (columns, rows);
        g_autofree gboolean *is_shown = g_new0 (gboolean, (gsize) columns * rows);
        TbScene scene = tb_test_scene ("cell=1x1");
        TbAtlas atlas;

        tb_atlas_init (&atlas, &scene, &(TbMaterial){ image });
        g_assert_cmpint (atlas.n_cells, ==, (gint64) image->width * image->height);
        for (int i = 0; i < atlas.n_cells; i++)
          {
            int cell = tb_atlas_get_shuffled_face (&atlas, i).region;

            g_assert_false (is_shown[cell]);
            is_shown[cell] = TRUE;
            if (i % columns < columns - 1 && cell % columns < columns - 1)
              g_assert_cmpint (tb_atlas_get_shuffled_face (&atlas, i + 1).region, !=, cell + 1);
            if (i / columns < rows - 1)
              g_assert_cmpint (tb_atlas_get_shuffled_face (&atlas, i + columns).region, !=, cell + columns);
          }
      }
}

static void
test_gutter_rule (void)
{
  g_autoptr (TbImage) noise = tb_test_image_new_noise (131, 98, TRUE, 1);

  g_assert_cmpint (measure (noise, tb_test_scene ("layout=atlas cell=32x32")).clean_through_level, ==, -1);
  g_assert_cmpint (measure (noise, tb_test_scene ("layout=atlas cell=32x32 inset=0.5")).clean_through_level,
                   ==, 0);
  for (int k = 0; k < 6; k++)
    {
      const char *keys = "layout=atlas cell=32x32 margin=1";

      g_assert_cmpint (measure (noise, tb_test_scene ("%s gutter=%d", keys, 1 << k)).clean_through_level, >=,
                       k);
      g_assert_cmpint (
          measure (noise, tb_test_scene ("%s gutter=%d gutter-fill=clear", keys, 1 << k)).clean_through_level,
          ==, -1);
    }
}

/* The cell's edge is 3 texels into a texel of 2^k, so the neighbour's weight there is 1/2 − 3/2^k. */
static void
test_reach (void)
{
  g_autoptr (TbImage) image = new_stripes (250, 4);
  TbSeamLevels levels = measure (image, tb_test_scene ("layout=atlas cell=250x250 gutter=3"));

  g_assert_cmpint (levels.clean_through_level, ==, 2);
  g_assert_cmpint (levels.levels[3].max_error, ==, 32);
  g_assert_cmpint (levels.levels[4].max_error, ==, 80);
}

/* Levels that are not ours, or that are changed after they are made, are no seam in themselves. */
static void
test_other_levels (void)
{
  static const char *const cases[] = { "mip-filter=driver", "mip-fade=1", "mip-coverage=true",
                                       "format=rgba4444", "tint-levels=true" };
  g_autoptr (TbImage) noise = tb_test_image_new_noise (48, 48, TRUE, 2);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (
        measure (noise, tb_test_scene ("layout=atlas cell=16x16 gutter=8 %s", cases[i])).clean_through_level,
        >=, 3);
}

static void
test_ideal_is_small (void)
{
  g_autoptr (TbImage) image = new_stripes (16, 64);
  TbScene scene = tb_test_scene ("layout=atlas cell=16x16 size=64x64");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (TbDrawList) ideal = tb_draw_list_new_ideal (list, NULL, NULL);

  g_assert_cmpint (ideal->n_patches, ==, 4096);
  g_assert_cmpuint (tb_texture_set_count_bytes (ideal->textures), <, sizeof (TbRgba) * 4 * 1024 * 1024);
}

static void
test_commands (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) image = new_stripes (16, 2);

  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, "a.png"), NULL, NULL));

  /* At zoom 4 a cell's outer pixels are 3/8 and 1/8 neighbour. The white cells are on the left. */
  g_autoptr (JsonObject) seams =
      tb_test_cli_run_json (folder, "seams a.png --layout=atlas --cell=16x16 --zoom=4 --size=128x128", 1);
  g_assert_cmpint (json_object_get_int_member (seams, "max_error"), ==, 96);
  g_assert_cmpint (json_object_get_int_member (seams, "pixels_affected"), ==, 512);
  g_assert_cmpstr (json_object_get_string_member (json_object_get_object_member (seams, "fix"), "gutter"), ==,
                   "1");
  g_free (tb_test_cli_run (folder, "seams a.png --layout=atlas --cell=16x16 --zoom=4 --gutter=1", 0));

  const char *line = "probe a.png --layout=atlas --cell=16x16 --zoom=4 --size=128x128 --at=0,30";
  g_autoptr (JsonObject) probe = tb_test_cli_run_json (folder, line, 0);
  JsonObject *tap = json_array_get_object_element (json_object_get_array_member (probe, "taps"), 0);
  g_assert_cmpint (json_object_get_int_member (probe, "cell"), ==, 3);
  g_assert_cmpint (json_object_get_int_member (tap, "cell"), ==, 2);
  g_assert_cmpfloat (json_object_get_double_member (tap, "own_share"), ==, 0);

  g_autofree char *text = tb_test_cli_run (folder, line, 0);
  g_autofree char *guttered_line = g_strconcat (line, " --gutter=1", NULL);
  g_autofree char *guttered = tb_test_cli_run (folder, guttered_line, 0);
  g_assert_nonnull (strstr (text, "in cell 2\n"));
  g_assert_nonnull (strstr (text, "37.5%"));
  g_assert_nonnull (strstr (guttered, "in the gutter\n"));

  tb_test_cli_assert_fails (folder, "seams a.png --layout=atlas --cell=33x8", "No cell");
  tb_test_cli_assert_fails (folder, "seams a.png --layout=atlas --cell=8x8 --inset=5", "inset");
  tb_test_cli_assert_fails (folder, "seams sample:noise --layout=atlas --cell=2x2", "limit");
  tb_test_cli_assert_fails (folder, "seams sample:noise --layout=atlas --cell=4x4 --gutter=256", "too wide");
}

/* A fine grid that is only a weak guess, such as a JPEG's blocks, would shuffle a picture into static. */
static void
test_weak_guess (void)
{
  static const struct
  {
    int cell;
    double confidence;
    int used;
  } cases[] = { { 16, 0.02, 160 }, { 8, 0.4, 160 }, { 16, 0.4, 16 }, { 8, 0.9, 8 }, { 128, 0.02, 128 } };
  g_autoptr (TbImage) image = tb_image_new (640, 640);
  TbScene scene = tb_test_scene ("layout=atlas");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TbMaterial) material = tb_material_new (image);
      TbGridGuess guess = { { { cases[i].cell, cases[i].cell } }, cases[i].confidence };
      TbAtlas atlas;

      material->guess = g_memdup2 (&guess, sizeof guess);
      tb_atlas_init (&atlas, &scene, material);
      g_assert_cmpint (atlas.grid.cell[0], ==, cases[i].used);
      g_assert_cmpint (tb_atlas_is_doubtful (&scene, material), ==, cases[i].confidence < TB_GRID_SURE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/atlas/shuffle", test_shuffle);
  g_test_add_func ("/atlas/gutter-rule", test_gutter_rule);
  g_test_add_func ("/atlas/reach", test_reach);
  g_test_add_func ("/atlas/other-levels", test_other_levels);
  g_test_add_func ("/atlas/ideal-is-small", test_ideal_is_small);
  g_test_add_func ("/atlas/weak-guess", test_weak_guess);
  g_test_add_func ("/atlas/commands", test_commands);
  return tb_test_run ();
}
