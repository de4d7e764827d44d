/* The reference against the oracle, and its kernels against each other. */
#include "analysis/seams/tb-seam-levels.h"
#include "oracle/oracle.h"
#include "sampler/tb-reference.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-map.h"
#include "support/tb-test-scene.h"

typedef struct
{
  gint64 pixels;
  gint64 covered;
  gint64 excused;
} Tally;

/* With a tally, a pixel that is off is excused if the oracle's own answer is unstable there. */
static void
check_frame (const TbImage *frame, Oracle *oracle, const TbImage *image, const TbScene *scene, Tally *tally)
{
  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      {
        TbRgba drawn = tb_image_get_row (frame, y)[x];
        OracleColor exact = oracle_draw (oracle, x, y);

        /* With MSAA, samples and then their mean may all round up from a half, which makes exactly 1. */
        gboolean is_off = oracle_color_distance (exact, drawn) > 1 + 1e-9;

        if (is_off && !(tally && oracle_is_unstable (oracle, x, y)))
          {
            g_autofree char *keys = tb_test_scene_describe (scene);

            g_test_message (
                "On a %dx%d image, with %s, pixel %d,%d is %d %d %d %d and not %.2f %.2f %.2f %.2f",
                image->width, image->height, keys, x, y, tb_rgba_channel (drawn, 0),
                tb_rgba_channel (drawn, 1), tb_rgba_channel (drawn, 2), tb_rgba_channel (drawn, 3),
                exact.channel[0] * 255, exact.channel[1] * 255, exact.channel[2] * 255,
                exact.channel[3] * 255);
            g_test_fail ();
            return;
          }
        if (tally)
          {
            tally->pixels++;
            tally->covered += oracle_is_covered (oracle, x, y);
            tally->excused += is_off;
          }
      }
}

static void
check_against_oracle (TbImage *image, const TbScene *scene, Tally *tally)
{
  g_autoptr (TbImage) frame = tb_test_draw_reference (image, scene);
  g_autoptr (Oracle) oracle = oracle_new (tb_test_get_asset (image), scene);

  check_frame (frame, oracle, image, scene, tally);
}

static void
check_ideal (TbImage *image, const TbScene *scene, Tally *tally)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  g_autoptr (TbDrawList) ideal = tb_draw_list_new_ideal (list, NULL, NULL);
  g_autoptr (TbImage) frame = tb_runtime_draw_reference (ideal, NULL);
  g_autoptr (Oracle) oracle = oracle_new_ideal (tb_test_get_asset (image), scene);

  check_frame (frame, oracle, image, scene, tally);
}

/* Each asset is drawn twice, so that the second scene meets the textures that the first has left. */
static void
test_random_maps (void)
{
  Tally tally = { 0 };

  for (int seed = 0; seed < tb_test_count_cases (200); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (TbImage) image = tb_test_map_new_random (rand);
      TbScene first = tb_test_scene_random (rand, image);

      for (int pass = 0; pass < 2; pass++)
        {
          TbScene scene = first;

          tb_test_map_show (&scene, image, rand);
          check_against_oracle (image, &scene, &tally);
          if (pass == seed % 2)
            check_ideal (image, &scene, &tally);
          if (g_test_failed ())
            {
              g_test_message ("That was map %d", seed);
              return;
            }
        }
    }
  g_assert_cmpint (tally.covered, >, tally.pixels / 4);
  g_assert_cmpint (tally.excused, <, tally.covered / 500);
}

static void
test_corpus_maps (void)
{
  g_autoptr (GPtrArray) sources = tb_test_map_load_corpus ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  Tally tally = { 0 };

  for (guint i = 0; i < sources->len; i++)
    {
      const TbSource *source = sources->pdata[i];

      g_test_message ("%s", source->name);
      for (int n = 0; n < tb_test_count_cases (4); n++)
        {
          TbScene scene = tb_test_map_visit (source, rand);

          check_against_oracle (tb_test_lend_image (source), &scene, &tally);
        }
    }
  g_assert_cmpint (tally.covered, >=, tally.pixels / 4);
  g_assert_cmpint (tally.excused, <=, tally.covered / 500);
}

static void
test_random_ideals (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  Tally tally = { 0 };

  for (int n = 0; n < tb_test_count_cases (500); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);

      check_ideal (image, &scene, &tally);
    }
  g_assert_cmpint (tally.excused, <, tally.covered / 1000);
}

/* These 784 tiles are so many that they keep only the levels that frames have needed. */
static void
test_large_split (void)
{
  static const char *const views[] = { "zoom=0.02", "zoom=0.1 rotate=30",   "zoom=0.1 tilt=75 msaa=4",
                                       "zoom=0.02", "zoom=0.3 pan=500,500", "zoom=0.02 lod-bias=-9" };
  g_autoptr (TbImage) image = tb_test_image_new_noise (1200, 1200, TRUE, 6);
  Tally tally = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      TbScene scene = tb_test_scene ("layout=split overlap=220 size=24x20 %s", views[i]);
      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      TbSeamLevels levels;

      check_against_oracle (image, &scene, &tally);
      if (i > 0)
        continue;

      /* The frame reads levels 5 and 6. The survey reads them all, and leaves none behind. */
      gsize held = tb_texture_set_count_bytes (list->textures);
      g_assert_cmpuint (held, <, 784 * tb_texture_count_bytes (64, 64, &scene));
      g_assert_true (tb_seam_levels_measure (&levels, list->textures, &scene, NULL, NULL));
      g_assert_cmpint (levels.clean_through_level, ==, 2);
      g_assert_cmpuint (tb_texture_set_count_bytes (list->textures), <=,
                        held + tb_texture_count_bytes (1024, 1024, &scene));
    }
  g_assert_cmpint (tally.excused, <, tally.covered / 100);
}

/* Both crosses and both strips, from views that between them take in every edge and corner. */
static void
test_cube_nets (void)
{
  static const int nets[][2] = { { 4, 3 }, { 3, 4 }, { 6, 1 }, { 1, 6 } };
  Tally tally = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (nets); i++)
    for (int view = 0; view < 16; view++)
      {
        g_autoptr (TbImage) image = tb_test_image_new_noise (6 * nets[i][0], 6 * nets[i][1], TRUE, 4);
        TbScene scene =
            tb_test_scene ("layout=cube size=40x30 rotate=%d tilt=%d cube-seamless=%s", 41 + 90 * (view % 4),
                           view & 4 ? 33 : -33, view & 8 ? "true" : "false");

        check_against_oracle (image, &scene, &tally);
      }
  g_assert_cmpint (tally.covered, ==, tally.pixels);
  g_assert_cmpint (tally.excused, <, tally.covered / 1000);
}

static void
test_random_scenes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  Tally tally = { 0 };

  for (int n = 0; n < tb_test_count_cases (2000); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);

      check_against_oracle (image, &scene, &tally);
    }

  g_test_message ("Of %" G_GINT64_FORMAT " pixels, %" G_GINT64_FORMAT " show a quad and %" G_GINT64_FORMAT
                  " are excused",
                  tally.pixels, tally.covered, tally.excused);
  g_assert_cmpint (tally.covered, >, tally.pixels / 4);
  g_assert_cmpint (tally.excused, <, tally.covered / 1000);
}

/* Where single precision runs out: far from the origin, far in, far out, at the horizon, and in wide frames.
 */
static void
test_extremes (void)
{
  static const char *const cases[] = {
    "wrap=repeat uv=1000,1000,1002,1002 zoom=1.3 rotate=20",
    "wrap=mirrored-repeat uv=-100001.3,0,-100000,1 zoom=2.1",
    "wrap=repeat uv=-5000,-5000,5000,5000 zoom=1.7 pan=200000.3,-100000.1 rotate=7",
    "wrap=repeat uv=-5000,-5000,5000,5000 zoom=1.7 tilt=85 rotate=7",
    "wrap=repeat uv=-5000,-5000,5000,5000 zoom=3 tilt=89.99 anisotropy=16",
    "wrap=clamp uv=-1e9,-1e9,1e9,1e9 zoom=0.9 rotate=3 border-color=#ff8000c0",
    "wrap=repeat uv=-1e9,-1e9,1e9,1e9 zoom=1e-9",
    "zoom=1e6 pan=3.5,-2 rotate=33",
    "wrap=repeat uv=-50,0,50,1 zoom=0.83 size=4099x3",
    "wrap=repeat uv=0,-50,1,50 zoom=0.83 size=3x4099",
    "layout=grid grid=200x200 zoom=0.9 tilt=70 rotate=25",
    "corners=0.3,0.3,0.3,0.3,0.3,0.3,0.3,0.3 anisotropy=4",
    "corners=0,0.3,1,0.3,1,0.3,0,0.3 anisotropy=4 zoom=0.4",
  };
  g_autoptr (TbImage) odd = tb_test_image_new_noise (61, 47, TRUE, 1);
  g_autoptr (TbImage) even = tb_test_image_new_noise (64, 64, TRUE, 2);
  Tally tally = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene scene = tb_test_scene ("size=67x50 %s", cases[i]);

      check_against_oracle (odd, &scene, &tally);
      check_against_oracle (even, &scene, &tally);
    }
  g_assert_cmpint (tally.excused, <, tally.covered / 1000);
}

/* Round numbers put every pixel on a tie, and the specification says which way each goes. Nothing is excused.
 */
static void
test_ties (void)
{
  static const char *const cases[] = {
    "zoom=1 pan=0.5,0.5 mag-filter=nearest",
    "zoom=1 pan=-0.5,-0.5 mag-filter=nearest",
    "zoom=1 pan=0.25,0.25 mag-filter=nearest min-filter=linear",
    "zoom=1 pan=0.25,0.25 mag-filter=nearest min-filter=linear rotate=90",
    "zoom=0.5 min-filter=nearest",
    "zoom=0.5 min-filter=nearest wrap=repeat uv=-2,-2,2,2",
    "zoom=0.5 min-filter=nearest wrap=mirrored-repeat uv=-2,-2,2,2",
    "zoom=0.5 min-filter=nearest wrap=mirror-clamp-to-edge uv=-2,-2,2,2",
    "zoom=0.5 min-filter=nearest wrap=clamp-to-border uv=-2,-2,2,2",
    "zoom=0.5 lod-bias=0.5 min-filter=linear-mipmap-nearest",
    "zoom=0.5 lod-bias=-1 mag-filter=linear min-filter=nearest",
    "zoom=1 pan=0.5,0.5 layout=grid grid=2x2",
    "zoom=1 pan=0.5,0.5 layout=grid grid=2x2 mag-filter=nearest wrap=repeat",
    "zoom=1 layout=split tile-size=6 overlap=1",
    "zoom=0.7 rotate=31 anisotropy=16 wrap=repeat uv=-9,-9,9,9",
    "zoom=1 corners=0,0,3,0,3,1,0,1 anisotropy=16 wrap=repeat",
    "zoom=1.5 blend=cutout cutoff=1",
  };
  static const int sizes[][2] = { { 16, 16 }, { 10, 14 }, { 44, 6 } };

  for (gsize s = 0; s < G_N_ELEMENTS (sizes); s++)
    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
      {
        g_autoptr (TbImage) image = tb_test_image_new_noise (sizes[s][0], sizes[s][1], FALSE, 3);
        TbScene scene = tb_test_scene ("size=48x32 %s", cases[i]);

        check_against_oracle (image, &scene, NULL);
      }
}

static TbImage *
draw_with (const TbKernel *kernel, const TbDrawList *list)
{
  TbImage *frame = tb_image_new (list->scene.size[0], list->scene.size[1]);

  tb_reference_draw (kernel, list, frame);
  return frame;
}

static void
test_kernels_agree (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  if (!tb_kernel_get (1))
    {
      g_test_skip ("This processor runs only one kernel");
      return;
    }

  for (int n = 0; n < tb_test_count_cases (3000); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);
      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      g_autoptr (TbImage) first = draw_with (tb_kernel_get (0), list);

      for (int k = 1; tb_kernel_get (k); k++)
        {
          g_autoptr (TbImage) other = draw_with (tb_kernel_get (k), list);
          g_autofree char *keys = tb_test_scene_describe (&scene);

          if (tb_test_image_distance (first, other) > 0)
            {
              g_test_message ("%s differs from %s on a %dx%d image, with %s",
                              tb_kernel_get_name (tb_kernel_get (k)), tb_kernel_get_name (tb_kernel_get (0)),
                              image->width, image->height, keys);
              g_test_fail ();
            }
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reference/random-scenes", test_random_scenes);
  g_test_add_func ("/reference/random-ideals", test_random_ideals);
  g_test_add_func ("/reference/random-maps", test_random_maps);
  g_test_add_func ("/reference/corpus-maps", test_corpus_maps);
  g_test_add_func ("/reference/large-split", test_large_split);
  g_test_add_func ("/reference/cube-nets", test_cube_nets);
  g_test_add_func ("/reference/extremes", test_extremes);
  g_test_add_func ("/reference/ties", test_ties);
  g_test_add_func ("/reference/kernels-agree", test_kernels_agree);
  return tb_test_run ();
}
