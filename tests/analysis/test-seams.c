/* The measurement of seams, against the rule for overlaps, the oracle, and images whose answer is plain. */
#include <math.h>

#include "analysis/seams/tb-join-profile.h"
#include "runtime/tb-diagnosis.h"
#include "samples/tb-sample.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "text/tb-seam-wording.h"

static TbSeamLevels
measure (TbImage *image, TbScene scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  TbSeamLevels levels;

  g_assert_true (tb_seam_levels_measure (&levels, list->textures, &scene, NULL, NULL));
  return levels;
}

static TbDifference *
new_seams (TbImage *image, TbScene scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);

  return tb_seam_difference_new (list, NULL, NULL, NULL);
}

/* Noise at every scale, so that no level is too flat to show a seam. */
static TbImage *
new_rough (int width, int height)
{
  g_autoptr (TbImage) noise = tb_test_image_new_noise (width, height, TRUE, 1);
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        TbRgba texel = 0;

        for (int c = 0; c < 4; c++)
          texel |= tb_image_get_row (noise, y >> 2 * c)[x >> 2 * c] & 0xffU << 8 * c;
        tb_image_get_row (image, y)[x] = texel;
      }
  return image;
}

/* The split equals the uncut image through level k exactly when the overlap is at least 2^k, and it and the
 * tile size are multiples of 2^k. */
static int
apply_rule (int tile_size, int overlap)
{
  int k = 0;

  while (overlap >= 1 << k && overlap % (1 << k) == 0 && tile_size % (1 << k) == 0)
    k++;
  return k - 1;
}

static void
test_rule (void)
{
  static const int cases[][3] = {
    { 1001, 777, 256 }, { 512, 512, 128 }, { 1001, 777, 100 }, { 333, 190, 96 },
    { 300, 1, 64 },     { 257, 129, 128 }, { 200, 211, 37 },   { 768, 200, 256 }
  };
  static const int overlaps[] = { 0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TbImage) image = new_rough (cases[i][0], cases[i][1]);

      for (gsize o = 0; o < G_N_ELEMENTS (overlaps); o++)
        {
          TbSeamLevels levels = measure (
              image, tb_test_scene ("layout=split tile-size=%d overlap=%d", cases[i][2], overlaps[o]));

          g_test_message ("%dx%d, tiles of %d, overlap %d", cases[i][0], cases[i][1], cases[i][2],
                          overlaps[o]);
          g_assert_cmpint (levels.clean_through_level, ==, apply_rule (cases[i][2], overlaps[o]));
        }
    }
}

/* At the join, the ideal is halfway between 40 and 200 and each tile keeps its own colour. */
static void
test_step (void)
{
  g_autoptr (TbImage) image = tb_image_new (32, 16);

  for (int n = 0; n < 32 * 16; n++)
    tb_image_get_row (image, n / 32)[n % 32] = TB_RGBA (n % 32 < 16 ? 40 : 200, 0, 0, 255);

  TbSeamLevels split = measure (image, tb_test_scene ("layout=split tile-size=16"));
  TbSeamLevels faded = measure (image, tb_test_scene ("layout=split tile-size=16 mip-fade=1"));
  TbSeamLevels grid = measure (image, tb_test_scene ("layout=grid"));
  TbSeamLevels across = measure (image, tb_test_scene ("layout=grid wrap-s=repeat"));

  g_assert_cmpint (split.n_levels, ==, 5);
  for (int level = 0; level < 5; level++)
    {
      g_assert_cmpint (split.levels[level].max_error, ==, 80);
      g_assert_cmpint (faded.levels[level].max_error, ==, 80 - 20 * level);
      g_assert_cmpint (grid.levels[level].max_error, ==, 80);
      g_assert_cmpint (across.levels[level].max_error, ==, 0);
    }

  /* GL_CLAMP makes the edge half transparent. */
  g_assert_cmpint (
      measure (image, tb_test_scene ("layout=split tile-size=16 wrap=clamp")).levels[0].max_error, >=, 127);

  TbScene scene = tb_test_scene ("layout=split tile-size=16 zoom=10 size=200x100");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (TbDifference) seams = new_seams (image, scene);
  TbJoinProfile profile;

  g_assert_cmpint (tb_seam_difference_count_affected (seams), ==, 1000);
  g_assert_true (tb_join_profile_init (&profile, list, seams, 3, 20));
  g_assert_cmpint (profile.quads[0][0], ==, 0);
  g_assert_cmpint (profile.quads[1][0], ==, 1);
  g_assert_cmpint (profile.max_error, ==, 72);
  for (int i = 0; i < profile.n_samples; i++)
    {
      g_assert_cmpint (tb_rgba_channel (profile.tiles[i], 0), ==, i < profile.n_before ? 40 : 200);
      g_assert_cmpint (tb_rgba_channel (profile.ideal[i], 0), ==,
                       CLAMP (128 + 16 * (i - profile.n_before), 40, 200));
    }

  scene.layout = TB_LAYOUT_QUAD;
  g_autoptr (TbDrawList) quad = tb_test_new_draw_list (image, &scene);
  g_assert_false (tb_join_profile_init (&profile, quad, seams, 3, 20));
}

static void
test_exact (void)
{
  static const char *const cases[] = {
    "layout=split tile-size=64 mag-filter=nearest min-filter=nearest-mipmap-linear",
    "layout=split tile-size=64 mag-filter=nearest min-filter=nearest-mipmap-nearest wrap=repeat",
    "layout=split tile-size=64 tile-border=true wrap=repeat",
    "layout=split tile-size=64 tile-border=true mip-filter=kaiser mip-order=mip-first mip-coverage=true",
    "layout=split tile-size=256",
    "layout=grid wrap=repeat",
    "layout=grid wrap=mirrored-repeat",
    "layout=cube",
    "layout=cube cube-seamless=false mag-filter=nearest min-filter=nearest-mipmap-nearest",
    "layout=quad",
  };
  g_autoptr (TbImage) image = new_rough (201, 177);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbSeamLevels levels = measure (image, tb_test_scene ("%s", cases[i]));
      g_autoptr (TbDifference) seams =
          new_seams (image, tb_test_scene ("%s size=160x120 zoom=0.7 rotate=17 tilt=71", cases[i]));

      g_test_message ("%s", cases[i]);
      g_assert_cmpint (levels.n_levels, >=, 7);
      g_assert_cmpint (levels.clean_through_level, ==, levels.n_levels - 1);

      /* Snapping may hand a pixel to the tile beside its own, which a nearest filter shows. */
      g_assert_cmpint (tb_difference_count_above (seams, 1), <=, strstr (cases[i], "nearest") ? 3 : 0);
    }
}

static void
test_order (void)
{
  static const char *const filters[] = { "box", "point", "lanczos", "kaiser" };
  g_autoptr (TbImage) image = new_rough (201, 177);

  for (int i = 0; i < 4; i++)
    {
      TbScene cut_first = tb_test_scene (
          "layout=split tile-size=32 overlap=8 size=80x80 zoom=0.15 mip-filter=%s", filters[i]);
      TbScene mip_first = cut_first;

      mip_first.recipe.mip_order = TB_MIP_MIP_FIRST;
      g_autoptr (TbImage) a = tb_test_draw_reference (image, &cut_first);
      g_autoptr (TbImage) b = tb_test_draw_reference (image, &mip_first);

      g_assert_cmpint (tb_test_image_distance (a, b) > 0, ==, i >= 2);
      g_assert_cmpint (measure (image, mip_first).clean_through_level, ==, 3);
      g_assert_cmpint (measure (image, cut_first).clean_through_level == 3, ==, i < 2);
    }
}

/* The camera for a level finds its error, and no view of that level finds more. */
static void
test_camera (gconstpointer keys)
{
  g_autoptr (TbImage) image = new_rough (192, 144);
  TbScene scene = tb_test_scene ("size=64x41 blend=off %s", (const char *) keys);
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  TbSeamLevels levels = measure (image, scene);

  for (int level = 0; level < 4; level++)
    {
      g_autofree char *camera = tb_seam_levels_dup_camera (&levels, list, level);
      int error = levels.levels[level].max_error;
      TbScene aimed = scene;

      g_test_message ("Level %d has %d, at %s", level, error, camera ? camera : "no place");
      g_assert_cmpint (camera != NULL, ==, error > 1);
      if (!camera)
        continue;

      g_assert_true (tb_scene_set_all (&aimed, camera, NULL));
      g_assert_true (tb_seam_levels_are_same (&aimed, &scene));
      g_autoptr (TbDifference) seams = new_seams (image, aimed);
      if (scene.layout != TB_LAYOUT_CUBE)
        g_assert_cmpint (seams->max_error, <=, error * 1.1 + 1);
      if (aimed.fov < 120)
        g_assert_cmpint (tb_difference_get_row (seams, 20)[32], >=,
                         scene.layout == TB_LAYOUT_CUBE ? 0 : error * 0.9 - 1);
      if (aimed.fov < 120)
        g_assert_cmpint (seams->max_error, >=, error * 0.6);
    }
}

static TbOverlapAdvice
advise (TbImage *image, const char *keys, double zoom, int accept, TbOverlapTable *table)
{
  TbScene scene = tb_test_scene ("layout=split tile-size=64 %s", keys);
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);

  g_assert_true (tb_overlap_table_measure (table, list, NULL, NULL, NULL));
  return tb_overlap_table_advise (table, &scene, zoom, accept);
}

static void
test_table (void)
{
  static const int overlaps[] = { 0, 1, 2, 4, 6, 8, 16, 32 };
  g_autoptr (TbImage) rough = new_rough (256, 128);
  g_autoptr (TbImage) soft = tb_image_new (256, 128);
  TbOverlapTable table;
  TbOverlapAdvice advice = advise (rough, "overlap=6", 0.2, 2, &table);

  g_assert_cmpint (table.n_rows, ==, G_N_ELEMENTS (overlaps));
  g_assert_cmpint (table.current, ==, 4);
  for (int i = 0; i < table.n_rows; i++)
    {
      double step = 64 - overlaps[i];
      int n_tiles = (int) (ceil ((256 - overlaps[i]) / step) * ceil ((128 - overlaps[i]) / step));

      g_assert_cmpint (table.rows[i].overlap, ==, overlaps[i]);
      g_assert_cmpint (table.rows[i].levels.clean_through_level, ==, apply_rule (64, overlaps[i]));
      g_assert_cmpint (table.rows[i].bytes, ==, (gint64) n_tiles * 4 * 5461);
    }
  g_assert_cmpint (advice.level, ==, 3);
  g_assert_cmpint (table.rows[advice.row].overlap, ==, 8);
  g_assert_cmpint (advice.current_through, ==, 1);

  g_assert_cmpint (advise (rough, "min-filter=linear-mipmap-nearest", 0.2, 2, &table).level, ==, 2);
  g_assert_cmpint (advise (rough, "min-filter=linear", 0.2, 2, &table).row, ==, 1);
  g_assert_cmpint (advise (rough, "", 0.001, 0, &table).row_through, ==, 5);

  /* A ramp of one code a texel is off by half a texel of each level. */
  for (int n = 0; n < 256 * 128; n++)
    tb_image_get_row (soft, n / 256)[n % 256] = TB_RGBA (n % 256, 0, 0, 255);
  g_assert_cmpint (advise (soft, "", 0.25, 2, &table).row, ==, 0);
  g_assert_cmpint (advise (soft, "", 0.0625, 2, &table).row, >, 0);
}

static void
test_cancel (void)
{
  g_autoptr (TbImage) image = new_rough (100, 100);
  TbScene scene = tb_test_scene ("layout=split tile-size=32");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  TbOverlapTable table;

  g_cancellable_cancel (cancellable);
  g_assert_false (tb_overlap_table_measure (&table, list, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (tb_overlap_table_measure (&table, list, NULL, NULL, NULL));
}

static void
test_cures (void)
{
  static const struct
  {
    const char *keys;
    TbCause cause;
    const char *fix;
  } cases[] = {
    { "zoom=0.3", TB_CAUSE_MISSING_OVERLAP, "overlap=4" },
    { "zoom=0.3 overlap=2", TB_CAUSE_MIP_REACH, "overlap=4" },
    { "zoom=0.3 overlap=7", TB_CAUSE_MIP_MISALIGNED, "overlap=4" },
    { "zoom=0.3 overlap=4" },
    { "zoom=0.3 mip-filter=point", TB_CAUSE_MISSING_OVERLAP, "overlap=4" },
    { "zoom=0.3 wrap=repeat", TB_CAUSE_OPPOSITE_EDGE, "overlap=4 wrap-s=clamp-to-edge wrap-t=clamp-to-edge" },
    { "zoom=0.3 overlap=4 mip-filter=lanczos mip-edges=wrap", TB_CAUSE_MIP_EDGES, "mip-order=mip-first" },
    { "zoom=0.02", TB_CAUSE_MISSING_OVERLAP, "overlap=16 max-level=4" },
    { "zoom=0.11 tile-size=52", TB_CAUSE_MIP_MISALIGNED, "overlap=4 max-level=2" },
    { "zoom=0.11 tile-size=4 tile-border=true", TB_CAUSE_MIP_REACH, "max-level=2" },
    { "zoom=0.3 layout=grid", TB_CAUSE_MISSING_OVERLAP, "wrap-s=repeat wrap-t=repeat" },
    { "layout=cube cube-seamless=false rotate=30", TB_CAUSE_CUBE_EDGE, "cube-seamless=true" },
  };
  g_autoptr (TbImage) image = new_rough (201, 177);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene scene = tb_test_scene ("layout=split tile-size=64 size=100x100 %s", cases[i].keys);
      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      g_autoptr (TbDifference) seams = new_seams (image, scene);
      g_auto (TbSeamSummary) summary = { 0 };
      g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new (list, NULL, TB_SEAM_CAUSES, NULL, NULL);

      tb_seam_summary_init (&summary, list, seams, diagnosis);
      g_test_message ("%s: %s", cases[i].keys, summary.sentence);
      if (cases[i].fix)
        g_assert_cmpint (diagnosis->findings[0].cause, ==, cases[i].cause);
      g_assert_cmpstr (summary.fix, ==, cases[i].fix);
    }
}

/* Whatever the scene, every measurement ends, and a cure that is offered leaves no seam. */
static void
test_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int n = 0; n < tb_test_count_cases (150); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);

      /* The ideal has no habits and no blocks, so even harmless ones differ from it. */
      tb_scene_drop_habits (&scene);
      if (tb_format_has_blocks (scene.recipe.format))
        scene.recipe.format = TB_FORMAT_RGBA8;

      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      g_autoptr (TbDifference) seams = new_seams (image, scene);
      TbSeamLevels levels = measure (image, scene);
      g_autofree char *camera = tb_seam_levels_dup_camera (&levels, list, TB_WORST_LEVEL);
      g_auto (TbSeamSummary) summary = { 0 };
      TbJoinProfile profile;
      g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new (list, NULL, TB_SEAM_CAUSES, NULL, NULL);

      if (tb_join_profile_init (&profile, list, seams, 0, 0))
        g_assert_cmpint (profile.max_error, <=, seams->max_error);

      tb_seam_summary_init (&summary, list, seams, diagnosis);

      /* The ideal repeats even a single row or column of quads, which has no join to cure. */
      if (summary.fix && diagnosis->is_cured
          && !(scene.layout == TB_LAYOUT_GRID && MIN (scene.grid[0], scene.grid[1]) == 1))
        {
          g_assert_true (tb_scene_set_all (&scene, summary.fix, NULL));
          g_autoptr (TbDifference) cured = new_seams (image, scene);
          g_autofree char *keys = tb_test_scene_describe (&scene);

          if (tb_seam_difference_count_affected (cured) > 0)
            g_test_fail_printf ("Seams are left on %d×%d with %s", image->width, image->height, keys);
        }
      g_assert_true (!camera || tb_scene_set_all (&scene, camera, NULL));
    }
}

static void
test_tileability (void)
{
  g_autoptr (TbImage) image = tb_image_new (64, 32);
  g_autoptr (TbImage) noise = tb_test_image_new_noise (64, 64, FALSE, 2);
  TbTileability axes[2];

  /* A ramp across, and a ramp down and back. */
  for (int y = 0; y < 32; y++)
    for (int x = 0; x < 64; x++)
      tb_image_get_row (image, y)[x] = TB_RGBA (3 * x, 5 * ABS (y - 16), 0, 255);

  tb_tileability_measure (axes, image);
  g_assert_false (axes[0].tiles);
  g_assert_cmpfloat (axes[0].join_step, ==, 189);
  g_assert_cmpfloat (axes[0].largest_step, ==, 3);
  g_assert_true (axes[1].tiles);
  g_assert_cmpfloat (axes[1].join_step, ==, 5);

  TbScene scene = tb_test_scene ("layout=grid wrap=repeat size=50x50");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (TbDifference) seams = new_seams (image, scene);
  g_auto (TbSeamSummary) summary = { 0 };
  g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new (list, NULL, TB_SEAM_CAUSES, NULL, NULL);

  tb_seam_summary_init (&summary, list, seams, diagnosis);
  g_assert_cmpstr (summary.fix, ==, "wrap-s=mirrored-repeat");

  tb_tileability_measure (axes, noise);
  g_assert_true (axes[0].tiles && axes[1].tiles);
}

/* The sample exists to show a cube's edges. */
static void
test_sky (void)
{
  g_autoptr (TbImage) sky = tb_sample_find ("sky", NULL)->generate ();
  g_autoptr (TbDifference) seams = new_seams (sky, tb_test_scene ("layout=cube cube-seamless=false"));

  g_assert_cmpint (tb_difference_count_above (seams, 20), >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/seams/rule", test_rule);
  g_test_add_func ("/seams/step", test_step);
  g_test_add_func ("/seams/exact", test_exact);
  g_test_add_func ("/seams/order", test_order);
  g_test_add_data_func ("/seams/camera/split", "layout=split tile-size=32", test_camera);
  g_test_add_data_func ("/seams/camera/misaligned", "layout=split tile-size=32 overlap=3 lod-bias=1",
                        test_camera);
  g_test_add_data_func ("/seams/camera/grid", "layout=grid", test_camera);
  g_test_add_data_func ("/seams/camera/cube", "layout=cube cube-seamless=false", test_camera);
  g_test_add_func ("/seams/table", test_table);
  g_test_add_func ("/seams/cancel", test_cancel);
  g_test_add_func ("/seams/cures", test_cures);
  g_test_add_func ("/seams/random", test_random);
  g_test_add_func ("/seams/tileability", test_tileability);
  g_test_add_func ("/seams/sky", test_sky);
  return tb_test_run ();
}
