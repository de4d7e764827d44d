/* The ways of making levels besides the plain box, against their definitions. The oracle relies on these. */
#include "analysis/seams/tb-seam-difference.h"
#include "layout/tb-incompleteness.h"
#include "layout/tb-layout.h"
#include "oracle/oracle-color.h"
#include "scene/tb-key.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define BLACK TB_RGBA (0, 0, 0, 255)
#define WHITE TB_RGBA (255, 255, 255, 255)

static TbTexture *
build (TbImage *image, const char *keys)
{
  TbScene scene = tb_test_scene ("%s", keys);
  TbTexture *texture = tb_texture_new (image, &scene, NULL);

  g_assert_nonnull (texture);
  return texture;
}

static double
sinc (double x)
{
  return fabs (x) < 1e-12 ? 1 : sin (G_PI * x) / (G_PI * x);
}

/* Kaiser's window takes I₀ from its integral, (1/π) ∫ exp (x cos θ) dθ. */
static double
weigh (gboolean is_kaiser, double x)
{
  double window = 0;

  if (fabs (x) >= 3 - 1e-9)
    return 0;
  for (int i = 0; is_kaiser && i < 32; i++)
    window += exp (4 * sqrt (1 - x * x / 9) * cos ((i + 0.5) * G_PI / 32));
  return sinc (x) * (is_kaiser ? window : sinc (x / 3));
}

/* How much each of `n_from` texels counts in texel `to`. */
static void
find_weights (const TbScene *scene, int to, int n_to, int n_from, double *weights)
{
  double sum = 0;

  memset (weights, 0, n_from * sizeof *weights);
  for (int i = -12; i < n_from + 12; i++)
    {
      double weight =
          weigh (scene->recipe.mip_filter == TB_MIP_FILTER_KAISER, (i + 0.5) * n_to / n_from - (to + 0.5));

      weights[scene->recipe.mip_edges == TB_MIP_EDGES_WRAP ? (i + 12 * n_from) % n_from
                                                           : CLAMP (i, 0, n_from - 1)] += weight;
      sum += weight;
    }
  for (int i = 0; i < n_from; i++)
    weights[i] /= sum;
}

static OracleColor
convolve (const TbImage *from, TbFormat format, const double *across, const double *down)
{
  OracleColor sum = { 0 };

  for (int y = 0; y < from->height; y++)
    for (int x = 0; down[y] != 0 && x < from->width; x++)
      sum = oracle_color_add (sum, across[x] * down[y],
                              oracle_color_transfer (oracle_color_from_rgba (tb_image_get_row (from, y)[x]),
                                                     format, oracle_srgb_decode));
  for (int c = 0; c < 4; c++)
    sum.channel[c] = CLAMP (sum.channel[c], 0, 1);
  return oracle_color_transfer (sum, format, oracle_srgb_encode);
}

static void
test_sinc (gconstpointer keys)
{
  static const int sizes[][2] = { { 32, 16 }, { 23, 13 }, { 3, 1 }, { 2, 299 } };
  TbScene scene = tb_test_scene ("%s", (const char *) keys);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_noise (sizes[i][0], sizes[i][1], TRUE, 1);
      g_autoptr (TbTexture) texture = build (image, keys);

      for (int level = 1; level < texture->n_levels; level++)
        {
          const TbImage *from = texture->levels[level - 1];
          const TbImage *to = texture->levels[level];

          for (int n = 0; n < to->width * to->height; n++)
            {
              double weights[2][300];

              find_weights (&scene, n % to->width, to->width, from->width, weights[0]);
              find_weights (&scene, n / to->width, to->height, from->height, weights[1]);
              g_assert_cmpfloat (
                  oracle_color_distance (convolve (from, scene.recipe.format, weights[0], weights[1]),
                                         tb_image_get_row (to, n / to->width)[n % to->width]),
                  <, 0.55);
            }
        }
    }
}

static void
test_point (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (21, 8, TRUE, 2);
  g_autoptr (TbTexture) texture = build (image, "mip-filter=point");

  for (int level = 1; level < texture->n_levels; level++)
    for (int y = 0; y < texture->levels[level]->height; y++)
      for (int x = 0; x < texture->levels[level]->width; x++)
        g_assert_cmphex (tb_image_get_row (texture->levels[level], y)[x], ==,
                         tb_image_get_row (image, y << level)[x << level]);
}

/* Half of white's light is code 187.5. */
static void
test_space (void)
{
  static const struct
  {
    const char *keys;
    int grey;
  } cases[] = {
    { "mip-space=auto", 128 },
    { "mip-space=linear", 188 },
    { "format=srgb8-alpha8", 188 },
    { "format=srgb8-alpha8 mip-space=encoded", 128 },
  };
  g_autoptr (TbImage) image = tb_test_image_new (2, 2, (TbRgba[]){ BLACK, WHITE, WHITE, BLACK });

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TbTexture) texture = build (image, cases[i].keys);
      g_assert_cmphex (texture->levels[1]->texels[0], ==,
                       TB_RGBA (cases[i].grey, cases[i].grey, cases[i].grey, 255));
    }
}

/* The left tile is 40 and the right one 200. With four levels, each goes a third further to the mean, 120. */
static void
test_fade (void)
{
  static const int expected[2][4] = { { 40, 67, 93, 120 }, { 200, 173, 147, 120 } };
  g_autoptr (TbImage) image = tb_image_new (16, 8);
  TbScene scene = tb_test_scene ("layout=split tile-size=8 mip-fade=1");

  for (int n = 0; n < 16 * 8; n++)
    tb_image_get_row (image, n / 16)[n % 16] = TB_RGBA (n % 16 < 8 ? 40 : 200, 0, 0, 255);

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  for (int tile = 0; tile < 2; tile++)
    for (int level = 0; level < 4; level++)
      g_assert_cmphex (tb_texture_set_get (list->textures, tile)->levels[level]->texels[0], ==,
                       TB_RGBA (expected[tile][level], 0, 0, 255));
}

static double
get_coverage (const TbImage *image, double cutoff)
{
  int passing = 0;

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      passing += tb_rgba_channel (tb_image_get_row (image, y)[x], 3) / 255.0 >= cutoff;
  return (double) passing / (image->width * image->height);
}

static void
test_coverage (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, TRUE, 3);
  g_autoptr (TbTexture) plain = build (image, "cutoff=0.8");
  g_autoptr (TbTexture) kept = build (image, "cutoff=0.8 mip-coverage=true");

  g_assert_cmpfloat (get_coverage (plain->levels[2], 0.8), <, 0.01);
  for (int level = 0; level <= 3; level++)
    g_assert_cmpfloat_with_epsilon (get_coverage (kept->levels[level], 0.8), 0.2, 0.02);
}

static void
test_spread (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (24, 17, FALSE, 4);

  for (int n = 0; n < 24 * 17; n++)
    if (n % 59 != 30)
      image->texels[n] &= TB_RGBA (255, 255, 255, 0);

  g_autoptr (TbTexture) texture = build (image, "alpha=spread");
  for (int n = 0; n < 24 * 17; n++)
    {
      TbRgba spread = texture->levels[0]->texels[n];
      int nearest = G_MAXINT;
      int taken = G_MAXINT;

      for (int visible = 30; visible < 24 * 17; visible += 59)
        {
          int steps = ABS (visible % 24 - n % 24) + ABS (visible / 24 - n / 24);

          nearest = MIN (nearest, steps);
          if ((spread | BLACK) == image->texels[visible])
            taken = steps;
        }
      g_assert_cmpint (taken, ==, nearest);
      g_assert_cmpint (tb_rgba_channel (spread, 3), ==, tb_rgba_channel (image->texels[n], 3));
    }
}

static void
test_premultiply (void)
{
  g_autoptr (TbImage) image = tb_test_image_new (1, 1, (TbRgba[]){ TB_RGBA (255, 100, 0, 128) });
  g_autoptr (TbTexture) codes = build (image, "alpha=premultiply");
  g_autoptr (TbTexture) light = build (image, "alpha=premultiply format=srgb8-alpha8");
  double green = 255 * oracle_srgb_encode (oracle_srgb_decode (100 / 255.0) * 128 / 255);

  g_assert_cmphex (codes->levels[0]->texels[0], ==, TB_RGBA (128, 50, 0, 128));
  g_assert_cmphex (light->levels[0]->texels[0], ==, TB_RGBA (188, lround (green), 0, 128));
}

/* Each is black on both sides exactly when there is a sentence, which names the cause. */
static void
test_incomplete (void)
{
  static const struct
  {
    const char *keys;
    const char *cause;
  } cases[] = {
    { "mip-count=1", "max level" },
    { "mip-count=3 max-level=3", "max level" },
    { "mip-count=3 max-level=2" },
    { "mip-count=4" },
    { "mip-count=1 min-filter=linear" },
    { "mip-count=2 base-level=2 min-filter=linear", "base level" },
    { "base-level=1000", "base level" },
    { "profile=es2", "mip levels" },
    { "profile=es2 min-filter=linear wrap-t=repeat", "clamp to the edge" },
    { "profile=es2 min-filter=linear" },
    { "profile=es2 layout=split tile-size=4 wrap=repeat" },
    { "profile=es2 layout=split tile-size=6 tile-border=true", "6×6" },
    { "mip-count=2 layout=split tile-size=4 tile-border=true", "max level" },
    { "mip-count=2 layout=cube", "max level" },
  };
  const TbTestDraw sides[] = { tb_test_draw_gpu, tb_test_draw_reference };
  g_autoptr (TbImage) image = tb_test_image_new_noise (12, 8, FALSE, 5);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene scene = tb_test_scene ("size=12x8 %s", cases[i].keys);
      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      g_autofree char *sentence = tb_incompleteness_dup_sentence (list);

      g_test_message ("%s: %s", cases[i].keys, sentence ? sentence : "complete");
      g_assert_true (cases[i].cause ? sentence && strstr (sentence, cases[i].cause) : !sentence);
      for (int side = 0; side < 2; side++)
        {
          g_autoptr (TbImage) frame = sides[side](image, &scene);
          g_assert_cmpint (tb_image_get_row (frame, 3)[5] == BLACK, ==, sentence != NULL);
        }
    }
}

static void
test_pyramid (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (100, 70, FALSE, 6);
  TbScene scene = tb_test_scene ("layout=split tile-size=32 tile-border=true zoom=99");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (TbPyramid) tile = tb_runtime_new_pyramid (list, 1, 1000, NULL, NULL);
  g_autoptr (TbPyramid) whole = tb_runtime_new_pyramid (list, TB_PYRAMID_UNCUT, 30, NULL, NULL);

  /* No level covers another, and the ring holds the neighbour's texel. */
  g_assert_cmpint (tile->n_levels, ==, 6);
  for (int level = 0; level < tile->n_levels; level++)
    {
      TbRectangle at = tile->levels[level];
      TbImage shown = tb_image_get_window (tile->image, at.x, at.y, at.width, at.height);

      g_assert_cmpint (tb_test_image_distance (&shown, tb_texture_set_get (list->textures, 1)->levels[level]),
                       ==, 0);
    }
  g_assert_cmphex (tb_image_get_row (tile->image, tile->levels[0].y + 5)[tile->levels[0].x - 1], ==,
                   tb_image_get_row (image, 5)[31]);

  g_assert_cmpint (whole->first_level, ==, 2);
  g_assert_cmpint (whole->levels[2].width, ==, 25);
  g_assert_cmpint (whole->levels[2].height, ==, 18);
}

/* Going back to a recent scene builds nothing, and a key that the texels depend on is never missed. */
static void
test_cache (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  g_autoptr (TbImage) image = tb_test_image_new_noise (40, 30, TRUE, 7);
  TbScene scenes[] = { tb_test_scene ("layout=split tile-size=16"), tb_test_scene ("layout=grid"),
                       tb_test_scene ("layout=split tile-size=16 zoom=3 wrap=repeat") };
  g_autoptr (TbDrawList) first = tb_test_new_draw_list (image, &scenes[0]);
  g_autoptr (TbDrawList) grid = tb_test_new_draw_list (image, &scenes[1]);
  g_autoptr (TbDrawList) grid_ideal = tb_draw_list_new_ideal (grid, NULL, NULL);
  g_autoptr (TbDrawList) again = tb_test_new_draw_list (image, &scenes[2]);

  g_assert_true (again->textures == first->textures);
  g_assert_true (grid_ideal->textures == grid->textures);

  for (int n = 0; n < tb_test_count_cases (40); n++)
    {
      TbScene scene = tb_test_scene_random (rand, image);
      TbScene other = tb_test_scene_random (rand, image);

      for (const TbKey *key = tb_keys; key->name; key++)
        {
          TbScene changed = scene;
          g_autofree char *value = tb_key_dup_value (key, &other);

          g_assert_true (tb_key_parse (key, &changed, value, NULL));
          if (tb_scene_equal (&changed, &scene)
              || !tb_scene_validate (&changed, tb_test_get_asset (image), NULL))
            continue;

          scene = changed;
          g_autoptr (TbTextureSet) fresh = tb_texture_set_new (tb_test_get_asset (image), &scene);
          g_autoptr (TbDrawList) own = tb_draw_list_new (fresh, &scene, NULL, NULL);
          g_autoptr (TbDrawList) cached = tb_test_new_draw_list (image, &scene);
          g_autoptr (TbDifference) expected = tb_seam_difference_new (own, NULL, NULL, NULL);
          g_autoptr (TbDifference) actual = tb_seam_difference_new (cached, NULL, NULL, NULL);

          for (int side = 0; side < 2; side++)
            g_assert_cmpint (tb_test_image_distance (actual->frames[side], expected->frames[side]), ==, 0);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/levels/lanczos", "mip-filter=lanczos", test_sinc);
  g_test_add_data_func ("/levels/lanczos-wrapped", "mip-filter=lanczos mip-edges=wrap", test_sinc);
  g_test_add_data_func ("/levels/kaiser", "mip-filter=kaiser", test_sinc);
  g_test_add_data_func ("/levels/kaiser-srgb", "mip-filter=kaiser format=srgb8-alpha8", test_sinc);
  g_test_add_func ("/levels/point", test_point);
  g_test_add_func ("/levels/space", test_space);
  g_test_add_func ("/levels/fade", test_fade);
  g_test_add_func ("/levels/coverage", test_coverage);
  g_test_add_func ("/levels/spread", test_spread);
  g_test_add_func ("/levels/premultiply", test_premultiply);
  g_test_add_func ("/levels/incomplete", test_incomplete);
  g_test_add_func ("/levels/pyramid", test_pyramid);
  g_test_add_func ("/levels/cache", test_cache);
  return tb_test_run ();
}
