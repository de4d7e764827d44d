/* A scan finds a fault that is planted in any one cell, and the view that it gives shows it to a diagnosis.
 */
#include <math.h>

#include "analysis/diagnosis/tb-data-texture.h"
#include "analysis/scan/tb-asset-kind.h"
#include "analysis/scan/tb-scan.h"
#include "runtime/tb-diagnosis.h"
#include "samples/tb-sample.h"
#include "support/tb-test-art.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-draw.h"

#define COLUMNS 12
#define CELL 16
#define PITCH (CELL + 2)

typedef struct
{
  TbCauses causes, plain;
  TbScene view; /* of the last */
} Seen;

static void
remember (const TbSighting *sighting, gpointer data)
{
  Seen *seen = data;

  seen->causes |= TB_CAUSE_BIT (sighting->cause);
  seen->plain |= sighting->is_plain ? TB_CAUSE_BIT (sighting->cause) : 0;
  seen->view = sighting->view;
}

static Seen
scan (TbAsset *asset, const char *keys)
{
  Seen seen = { 0 };
  TbScene scene;

  tb_scene_init (&scene);
  g_assert_true (tb_scene_set_all (&scene, keys, NULL));

  g_autoptr (TbScan) own =
      tb_scan_new (tb_runtime_get_textures (tb_test_get_runtime (), asset, &scene), NULL);
  g_assert_true (tb_scan_run (own, &scene, TB_ALL_CAUSES, TB_ALL_MATERIALS, remember, &seen, NULL));
  return seen;
}

static void
assert_shows (TbAsset *asset, TbScene view, TbCause cause)
{
  view.size[0] = view.size[1] = 48;

  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (tb_test_get_runtime (), asset, &view, NULL, NULL);
  g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new (list, NULL, TB_CAUSE_BIT (cause), NULL, NULL);
  g_assert_cmpint (diagnosis->n_findings, ==, 1);
}

/* Dark cells, each of one colour that its gutter has too, in a map that leaves out the last and flips the
 * rest. */
static TbAsset *
new_map (GRand *rand)
{
  g_autoptr (TbImage) image = tb_image_new (COLUMNS * PITCH, COLUMNS * PITCH);
  TbAsset *asset = tb_asset_new_for_image (image);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] = TB_RGBA (x / PITCH * 8, y / PITCH * 8, 40, 255);
  asset->materials[0]->regions = tb_regions_new ();
  asset->materials[0]->regions->grid = (TbGrid){ { CELL, CELL }, 1, 2 };
  for (int cell = 0; cell < COLUMNS * COLUMNS - 1; cell++)
    {
      int place[2] = { cell / COLUMNS * 3 * CELL, cell % COLUMNS * CELL };

      g_array_append_vals (
          asset->faces,
          &(TbFace){ cell, (TbFlips) g_rand_int_range (rand, 0, 8), place[0], place[1], CELL, CELL, 1 }, 1);
    }
  asset->extent[0] = 3 * CELL * COLUMNS;
  asset->extent[1] = CELL * COLUMNS;
  return asset;
}

/* Whitens `length` texels of the gutter on one side of a cell. */
static void
spoil (const TbAsset *asset, int cell, int side, int length)
{
  for (int i = 1; i <= length; i++)
    {
      int across = side % 2 ? PITCH - 1 : 0;
      int x = cell % COLUMNS * PITCH + (side < 2 ? i : across);
      int y = cell / COLUMNS * PITCH + (side < 2 ? across : i);

      tb_image_get_row (tb_asset_get_image (asset), y)[x] = TB_RGBA (255, 255, 255, 255);
    }
}

#define LINEAR "layout=atlas min-filter=linear"
#define NEAREST "layout=atlas min-filter=nearest mag-filter=nearest"

static void
test_any_cell (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  for (int i = 0; i < 24; i++)
    {
      g_autoptr (TbAsset) asset = new_map (rand);
      gboolean is_long = i % 8 < 4;

      spoil (asset, g_rand_int_range (rand, 0, COLUMNS * COLUMNS - 1), i % 4, is_long ? CELL : 1);

      Seen seen = scan (asset, LINEAR);
      g_assert_cmphex (seen.causes, ==, TB_CAUSE_BIT (TB_CAUSE_ATLAS_NEIGHBOR));
      g_assert_cmphex (seen.plain, ==, is_long ? seen.causes : 0);
      assert_shows (asset, seen.view, TB_CAUSE_ATLAS_NEIGHBOR);

      seen = scan (asset, NEAREST);
      g_assert_cmphex (seen.causes, ==, TB_CAUSE_BIT (TB_CAUSE_ROUNDING_TIE));
      g_assert_cmphex (seen.plain, ==, 0);
      assert_shows (asset, seen.view, TB_CAUSE_ROUNDING_TIE);
    }
}

static void
test_unused_cell (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (TbAsset) asset = new_map (rand);

  spoil (asset, COLUMNS * COLUMNS - 1, 0, CELL);
  g_assert_cmphex (scan (asset, LINEAR).causes | scan (asset, NEAREST).causes, ==, 0);
}

/* Cells of 32 are 4 texels across on level 3, whose texels are 8 wide: they take half that as a gutter. */
static void
test_levels (void)
{
  g_autoptr (TbImage) image = tb_test_art_new_sheet ((TbGrid){ { 32, 32 } }, 4, 4, TB_TEST_ART_SOLID, 1);
  g_autoptr (TbAsset) asset = tb_asset_new_for_image (image);
  Seen seen = scan (asset, "layout=atlas cell=32x32 gutter=2");

  g_assert_cmphex (seen.causes, ==, TB_CAUSE_BIT (TB_CAUSE_MIP_REACH));
  g_assert_cmphex (seen.plain, ==, 0);
  g_assert_cmpfloat (seen.view.zoom, ==, 0.125);
  assert_shows (asset, seen.view, TB_CAUSE_MIP_REACH);
  g_assert_cmphex (scan (asset, "layout=atlas cell=32x32 gutter=2 max-level=2").causes, ==, 0);
  g_assert_cmphex (scan (asset, "layout=atlas cell=32x32 gutter=4").causes, ==, 0);
}

/* Each cause's own exhibit has it, wherever the camera is. */
static void
test_gallery (void)
{
  g_autoptr (GString) missed = g_string_new (NULL);

  for (const TbExhibit *exhibit = tb_causes_get_exhibits (); exhibit->cause; exhibit++)
    {
      const TbSample *sample = tb_sample_find (exhibit->sample, NULL);
      g_autoptr (TbImage) image = sample->generate ();
      g_autoptr (TbAsset) asset = tb_asset_new_for_image (image);
      TbScene scene, plain;
      TbCause cause = 0;

      tb_scene_init (&plain);
      scene = plain;
      tb_scene_set_implying (&scene, exhibit->keys, NULL);
      if (sample->add_map)
        sample->add_map (asset);
      while (!g_str_equal (tb_cause_get_name (cause), exhibit->cause))
        cause++;

      g_autofree char *keys = tb_scene_dup_changes (&plain, &scene);
      if (!(scan (asset, keys).causes & TB_CAUSE_BIT (cause)))
        g_string_append_printf (missed, " %s", exhibit->cause);
    }
  g_assert_cmpstr (missed->str, ==, "");
}

static TbRgba
grey (double code)
{
  int value = (int) CLAMP (code, 0, 255);

  return TB_RGBA (value, value, value, 255);
}

static double
distance_to_ring (int x, int y)
{
  return 6 - fabs (hypot (x % 64 - 31.5, y % 64 - 31.5) - 18);
}

/* clang-format off */
static TbRgba field (int x, int y) { return grey (128 + 16 * distance_to_ring (x, y)); }
static TbRgba drawn_rings (int x, int y) { return grey (128 + 255 * distance_to_ring (x, y)); }
static TbRgba ramp (int x, int y) { return grey (x + y); }
static TbRgba waves (int x, int y) { return grey (128 + 60 * sin (x / 7.0) * cos (y / 11.0) + 50 * sin (x * y / 900.0)); }
static TbRgba sky (int x, int y) { return grey (y + 40 * sin (y * G_PI / 127) * sin (x * G_PI / 32)); }
/* clang-format on */

static void
test_distance_field (void)
{
  TbTestPaint *const paints[] = { field, drawn_rings, ramp, waves };

  for (gsize i = 0; i < G_N_ELEMENTS (paints); i++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_painted (128, 128, paints[i]);
      g_autoptr (TbAsset) asset = tb_asset_new_for_image (image);
      TbCauses causes = scan (asset, "format=srgb8-alpha8").causes;

      g_assert_cmpint (tb_data_texture_detect (image), ==, i == 0 ? TB_DATA_DISTANCES : TB_DATA_NONE);
      g_assert_cmphex (causes, ==, i == 0 ? TB_CAUSE_BIT (TB_CAUSE_NORMAL_AS_COLOR) : 0);
    }
}

static void
test_kinds (void)
{
  static const char *const kinds[][2] = {
    { "tree", "sprite" }, { "bricks", "pattern" }, { "studs", "normal-map" }, { "sand", "picture" }
  };
  g_autoptr (TbImage) panorama = tb_test_image_new_painted (256, 128, sky);
  g_autoptr (TbImage) wide = tb_test_image_new_painted (256, 128, waves);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (TbImage) image = tb_sample_find (kinds[i][0], NULL)->generate ();

      g_assert_cmpstr (tb_asset_kind_get_name (tb_asset_kind_detect (image)), ==, kinds[i][1]);
    }
  g_assert_true (tb_panorama_detect (panorama));
  g_assert_false (tb_panorama_detect (wide));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scan/any-cell", test_any_cell);
  g_test_add_func ("/scan/unused-cell", test_unused_cell);
  g_test_add_func ("/scan/levels", test_levels);
  g_test_add_func ("/scan/distance-field", test_distance_field);
  g_test_add_func ("/scan/kinds", test_kinds);
  g_test_add_func ("/scan/gallery", test_gallery);
  return tb_test_run ();
}
