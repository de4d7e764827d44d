/* The diagnosis leaves nothing out: no cure that works, no cell of a map, and no experiment. */
#include "asset/tb-asset.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define RED TB_RGBA (255, 0, 0, 255)
#define BLUE TB_RGBA (0, 0, 255, 255)
#define NEAREST "mag-filter=nearest min-filter=nearest"

/* clang-format off */
static TbRgba cells (int x, int y) { return (x / 16 + y / 16) % 2 ? RED : BLUE; }
static TbRgba last_cell_apart (int x, int y) { return x < 24 ? RED : BLUE; }
static TbRgba last_cell_holed (int x, int y) { return x == 27 && y == 3 ? 0 : RED; }
/* clang-format on */

static void
test_fixes (void)
{
  /* Each fix is its keys, then f for the file or c for the code. An aligned gutter of 2^k lasts through level
   * k + 1. */
  static const struct
  {
    const char *keys;
    const char *fixes;
  } scenes[] = {
    { "layout=atlas cell=16x16 zoom=4", "gutter=1 f; " NEAREST " c; inset=0.5 c; " },
    { "layout=atlas cell=16x16 zoom=4 pan=-0.12525,0 " NEAREST, "snap=camera c; gutter=1 f; inset=0.05 c; " },
    { "layout=atlas cell=16x16 zoom=0.25 gutter=1 pan=1,1 mip-space=linear",
      "gutter=2 f; max-level=1 c; min-filter=linear c; " },
    { "layout=split min-filter=linear zoom=8 pan=128,128",
      "tile-size=257 overlap=1 f; overlap=1 f; " NEAREST " c; " },
    { "mip-count=4 zoom=1", "mip-count=all c; max-level=3 c; min-filter=linear c; " },
  };
  g_autoptr (TbImage) image = tb_test_image_new_painted (768, 768, cells);

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      TbScene scene = tb_test_scene ("size=160x120 %s", scenes[i].keys);
      g_autoptr (TbDiagnosis) diagnosis = tb_test_diagnose (image, scene, NULL);
      const TbFinding *finding = &diagnosis->findings[0];
      g_autoptr (GString) listed = g_string_new (NULL);

      for (const TbFix *fix = finding->fixes; fix < finding->fixes + finding->n_fixes; fix++)
        {
          g_string_append_printf (listed, "%s %s%s; ", fix->keys, fix->changes_file ? "f" : "",
                                  fix->changes_code ? "c" : "");
          tb_test_assert_clean (image, scene, fix->keys);

          /* 257² / 256² is 1.008. */
          if (strstr (fix->keys, "257"))
            g_assert_true (g_str_has_prefix (fix->cost, "Takes 0."));
        }
      g_assert_cmpstr (listed->str, ==, scenes[i].fixes);
    }
}

/* A long row of the second cell, with one other cell far from its middle. */
static TbImage *
new_map (TbTestPaint *paint, int far_cell)
{
  TbImage *image = tb_test_image_new_painted (32, 8, paint);
  TbAsset *asset = tb_test_get_asset (image);
  TbRegions *sheet = asset->materials[0]->regions = tb_regions_new ();

  sheet->grid = (TbGrid){ { 8, 8 } };
  asset->extent[0] = 800;
  asset->extent[1] = 8;
  for (int i = 0; i < 100; i++)
    {
      TbFace placement = { i == 3 ? far_cell : 1, 0, 8 * i, 0, 8, 8, 1 };

      g_array_append_val (asset->faces, placement);
    }
  return image;
}

static void
test_tour (void)
{
  static const struct
  {
    TbTestPaint *paint;
    int far_cell;
    const char *keys;
    const char *cause;
  } maps[] = {
    { last_cell_apart, 2, "zoom=3", "atlas-neighbor" },
    { last_cell_apart, 2, "zoom=40 rotate=30", "atlas-neighbor" },
    { last_cell_apart, 3, "zoom=3 " NEAREST, "rounding-tie" },
    { last_cell_holed, 3, "zoom=3", "alpha-fringe" },
    { last_cell_apart, 0, "zoom=3", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    {
      g_autoptr (TbImage) image = new_map (maps[i].paint, maps[i].far_cell);
      TbScene scene = tb_test_scene ("layout=atlas size=160x120 min-filter=linear %s", maps[i].keys);
      g_autoptr (TbDiagnosis) worst = tb_test_sweep (image, scene, NULL);
      g_autoptr (TbDiagnosis) there = tb_test_diagnose (image, scene, worst->camera);
      g_autoptr (TbDiagnosis) fixed = tb_test_sweep (image, scene, worst->fix.keys);

      tb_test_assert_clean (image, scene, NULL);
      g_assert_cmpstr (worst->findings[0].name, ==, maps[i].cause);
      g_assert_cmpstr (there->findings[0].name, ==, maps[i].cause);
      g_assert_true (worst->is_cured && tb_diagnosis_is_clean (fixed));
    }
}

/* The described cells are too small for the inset, so the scene cannot be drawn with its true grid. */
static void
test_unmeasured (void)
{
  g_autoptr (TbImage) image = new_map (last_cell_apart, 1);
  TbScene scene = tb_test_scene ("layout=atlas size=64x64 zoom=1 cell=7x7 inset=3 " NEAREST);

  tb_test_get_asset (image)->materials[0]->regions->grid = (TbGrid){ { 4, 4 } };

  g_autoptr (TbDiagnosis) diagnosis = tb_test_diagnose (image, scene, NULL);
  g_assert_cmphex (diagnosis->unmeasured, ==, TB_CAUSE_BIT (TB_CAUSE_GRID_MISMATCH));
  g_assert_false (tb_diagnosis_is_clean (diagnosis) || diagnosis->is_cured);
  g_assert_nonnull (strstr (diagnosis->summary, "grid-mismatch"));
}

static void
test_other_layouts (void)
{
  static const char *const own_keys[] = {
    [TB_LAYOUT_QUAD] = "uv=0,0,0,0 corners=0,0,9,0,5,5,0,1",
    [TB_LAYOUT_GRID] = "grid=1x1",
    [TB_LAYOUT_SPLIT] = "tile-size=3 overlap=7 tile-border=true mip-order=mip-first",
    [TB_LAYOUT_ATLAS] = "cell=3x3 margin=200 spacing=5 gutter=3 gutter-fill=clear inset=9",
    [TB_LAYOUT_CUBE] = "cube-seamless=false",
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (12);

  for (int n = 0; n < tb_test_count_cases (60); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);
      TbScene cluttered = scene;

      for (TbLayoutKind layout = 0; layout <= TB_LAYOUT_CUBE; layout++)
        g_assert_true (layout == scene.layout || tb_scene_set_all (&cluttered, own_keys[layout], NULL));

      g_autoptr (TbDiagnosis) plain = tb_test_diagnose (image, scene, NULL);
      g_autoptr (TbDiagnosis) other = tb_test_diagnose (image, cluttered, NULL);
      g_assert_cmpstr (other->summary, ==, plain->summary);
      g_assert_cmpstr (other->fix.keys, ==, plain->fix.keys);
      for (int i = 0; i < plain->n_findings; i++)
        {
          g_assert_cmpstr (other->findings[i].sentence, ==, plain->findings[i].sentence);
          g_assert_cmpint (other->findings[i].stats.total, ==, plain->findings[i].stats.total);
          g_assert_cmpint (other->findings[i].n_fixes, ==, plain->findings[i].n_fixes);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diagnosis/complete/fixes", test_fixes);
  g_test_add_func ("/diagnosis/complete/tour", test_tour);
  g_test_add_func ("/diagnosis/complete/unmeasured", test_unmeasured);
  g_test_add_func ("/diagnosis/complete/other-layouts", test_other_layouts);
  return tb_test_run ();
}
