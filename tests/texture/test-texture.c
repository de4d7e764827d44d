/* Mip levels and formats, against exact arithmetic. The oracle relies on these. */
#include "oracle/oracle-color.h"
#include "support/tb-test-scene.h"
#include "texture/tb-pyramid.h"
#include "texture/tb-texture.h"

static TbTexture *
build (TbImage *image, const char *keys)
{
  TbScene scene = tb_test_scene ("%s", keys);
  g_autoptr (GError) error = NULL;
  TbTexture *texture = tb_texture_new (image, &scene, &error);

  g_assert_no_error (error);
  return texture;
}

/* The share of texel `to`, in a row of `n_to`, that texel `from` in a row of `n_from` fills. */
static double
get_share (int from, int n_from, int to, int n_to)
{
  double low = fmax ((double) from / n_from, (double) to / n_to);
  double high = fmin ((from + 1.0) / n_from, (to + 1.0) / n_to);

  return fmax (high - low, 0) * n_to;
}

static OracleColor
average_by_area (const TbImage *from, const TbImage *to, int i, int j, TbFormat format)
{
  OracleColor sum = { 0 };

  for (int row = 0; row < from->height; row++)
    {
      double row_share = get_share (row, from->height, j, to->height);

      for (int column = 0; row_share > 0 && column < from->width; column++)
        {
          double share = row_share * get_share (column, from->width, i, to->width);
          OracleColor texel = oracle_color_from_rgba (from->texels[row * from->stride + column]);

          if (share > 0)
            sum = oracle_color_add (sum, share, oracle_color_transfer (texel, format, oracle_srgb_decode));
        }
    }
  return oracle_color_transfer (sum, format, oracle_srgb_encode);
}

static void
test_box (gconstpointer keys)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  TbFormat format = tb_test_scene ("%s", (const char *) keys).recipe.format;

  for (int n = 0; n < tb_test_count_cases (60); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      g_autoptr (TbTexture) texture = build (image, keys);

      g_assert_cmpint (texture->n_levels, ==, (int) log2 (MAX (image->width, image->height)) + 1);
      g_assert_cmpint (tb_test_image_distance (texture->levels[0], image), ==, 0);
      for (int k = 1; k < texture->n_levels; k++)
        {
          const TbImage *level = texture->levels[k];

          g_assert_cmpint (level->width, ==, MAX (1, image->width >> k));
          g_assert_cmpint (level->height, ==, MAX (1, image->height >> k));
          for (int j = 0; j < level->height; j++)
            for (int i = 0; i < level->width; i++)
              {
                OracleColor exact = average_by_area (texture->levels[k - 1], level, i, j, format);

                /* The nearest code, give or take the steps of the sRGB table. */
                g_assert_cmpfloat (oracle_color_distance (exact, level->texels[j * level->stride + i]), <,
                                   0.53);
              }
        }
    }
}

static void
test_worked_examples (void)
{
  const TbRgba black = TB_RGBA (0, 0, 0, 0);
  const TbRgba white = TB_RGBA (255, 255, 255, 255);
  g_autoptr (TbImage) three = tb_test_image_new (3, 1, (TbRgba[]){ black, white, black });
  g_autoptr (TbImage) two = tb_test_image_new (2, 1, (TbRgba[]){ black, white });
  g_autoptr (TbTexture) thirds = build (three, "format=rgba8");
  g_autoptr (TbTexture) halves = build (two, "format=srgb8-alpha8");

  g_assert_cmphex (thirds->levels[1]->texels[0], ==, TB_RGBA (85, 85, 85, 85));

  /* Half the light is code 187.52; alpha is never encoded. */
  g_assert_cmphex (halves->levels[1]->texels[0], ==, TB_RGBA (188, 188, 188, 128));
}

static void
test_flat_stays_flat (gconstpointer keys)
{
  for (int code = 0; code < 256; code++)
    {
      g_autoptr (TbImage) image = tb_image_new (13, 5);

      for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
          tb_image_get_row (image, y)[x] = TB_RGBA (code, code, code, code);

      g_autoptr (TbTexture) texture = build (image, keys);
      g_assert_cmphex (texture->levels[3]->texels[0], ==, TB_RGBA (code, code, code, code));
    }
}

/* Each level is the 8-bit one rounded once: errors do not pile up from level to level. */
static void
test_packed (gconstpointer keys)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (75, 64, TRUE, 3);
  g_autoptr (TbTexture) full = build (image, "format=rgba8");
  g_autoptr (TbTexture) packed = build (image, keys);
  TbFormat format = tb_test_scene ("%s", (const char *) keys).recipe.format;

  for (int k = 0; k < full->n_levels; k++)
    for (int y = 0; y < full->levels[k]->height; y++)
      for (int x = 0; x < full->levels[k]->width; x++)
        {
          OracleColor color = oracle_color_from_rgba (tb_image_get_row (full->levels[k], y)[x]);

          for (int c = 0; c < 4; c++)
            {
              int steps = oracle_format_get_steps (format, c);
              color.channel[c] = steps ? round (color.channel[c] * steps) / steps : 1;
            }
          g_assert_cmpfloat (oracle_color_distance (color, tb_image_get_row (packed->levels[k], y)[x]), <=,
                             0.5);
        }
}

static void
test_tint (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (32, 32, TRUE, 4);
  g_autoptr (TbTexture) plain = build (image, "");
  g_autoptr (TbTexture) tinted = build (image, "tint-levels=true");

  g_assert_cmpint (tb_test_image_distance (tinted->levels[0], image), ==, 0);
  for (int k = 1; k < plain->n_levels; k++)
    {
      g_assert_cmpint (tb_test_image_distance (tinted->levels[k], plain->levels[k]), >, 30);
      g_assert_cmpint (tb_rgba_channel (tinted->levels[k]->texels[0], 3), ==,
                       tb_rgba_channel (plain->levels[k]->texels[0], 3));
    }
}

/* A level too large for the pyramid still has its size, its memory and its middle. */
static void
test_large_pyramid (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 16, FALSE, 4);
  g_autoptr (TbTexture) texture = build (image, "");
  g_autoptr (TbPyramid) pyramid = tb_pyramid_new (texture, NULL, 32, NULL);
  TbImage middle = tb_image_get_window (image, 16, 0, 32, 16);

  g_assert_cmpint (pyramid->first_level, ==, 1);
  g_assert_cmpint (tb_test_image_distance (pyramid->middles[0], &middle), ==, 0);
  g_assert_cmpint (tb_pyramid_count_bytes (pyramid, 0, 0, TB_FORMAT_RGBA8), ==, 4096);
  g_assert_cmpint (tb_pyramid_count_bytes (pyramid, 1, 6, TB_FORMAT_BC1), ==, 128 + 32 + 16 + 8 + 8 + 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/texture/box/rgba8", "format=rgba8", test_box);
  g_test_add_data_func ("/texture/box/srgb", "format=srgb8-alpha8", test_box);
  g_test_add_func ("/texture/worked-examples", test_worked_examples);
  g_test_add_data_func ("/texture/flat-stays-flat/rgba8", "format=rgba8", test_flat_stays_flat);
  g_test_add_data_func ("/texture/flat-stays-flat/srgb", "format=srgb8-alpha8", test_flat_stays_flat);
  g_test_add_data_func ("/texture/packed/rgb565", "format=rgb565", test_packed);
  g_test_add_data_func ("/texture/packed/rgba4444", "format=rgba4444", test_packed);
  g_test_add_func ("/texture/large-pyramid", test_large_pyramid);
  g_test_add_func ("/texture/tint", test_tint);
  return g_test_run ();
}
