/* The built-in images have the properties that the lessons and the measurements rely on. */
#include <math.h>

#include "base/tb-error.h"
#include "samples/tb-sample.h"

static TbImage *
generate (const char *name, int size)
{
  TbImage *image = tb_sample_find (name, NULL)->generate ();

  g_assert_cmpint (image->width, ==, size);
  g_assert_cmpint (image->height, ==, size);
  return image;
}

static TbRgba
get_texel (const TbImage *image, int i, int j)
{
  return image->texels[j * image->stride + i];
}

static double
get_luma (TbRgba rgba)
{
  return 0.2126 * tb_rgba_channel (rgba, 0) + 0.7152 * tb_rgba_channel (rgba, 1)
         + 0.0722 * tb_rgba_channel (rgba, 2);
}

static void
test_find (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (tb_sample_find ("Terrain", NULL) == &tb_samples[0]);
  g_assert_null (tb_sample_find ("teapot", &error));
  g_assert_error (error, TB_ERROR, TB_ERROR_VALUE);
  g_assert_nonnull (strstr (error->message, "teapot"));
  for (const TbSample *sample = tb_samples; sample->name; sample++)
    g_assert_nonnull (strstr (error->message, sample->name));
}

static void
test_repeatable (void)
{
  for (const TbSample *sample = tb_samples; sample->name; sample++)
    {
      g_autoptr (TbImage) first = sample->generate ();
      g_autoptr (TbImage) second = sample->generate ();
      gsize size = first->width * sizeof (TbRgba);

      for (int y = 0; y < first->height; y++)
        g_assert_cmpmem (tb_image_get_row (first, y), size, tb_image_get_row (second, y), size);
      g_assert_cmpint (
          tb_image_is_opaque (first), ==,
          !g_strv_contains ((const char *[]){ "leaves", "duck", "tree", "hexagons", NULL }, sample->name));
    }
}

/* Wherever the map is cut, the texels on the two sides must differ, or no seam would show. */
static void
test_terrain (void)
{
  g_autoptr (TbImage) image = generate ("terrain", 1024);

  for (int cut = 1; cut < image->width; cut++)
    {
      int across = 0, down = 0;

      for (int n = 0; n < image->height; n++)
        {
          across += tb_rgba_distance (get_texel (image, cut - 1, n), get_texel (image, cut, n)) > 2;
          down += tb_rgba_distance (get_texel (image, n, cut - 1), get_texel (image, n, cut)) > 2;
        }
      g_assert_cmpint (MIN (across, down), >, image->width / 10);
    }
}

static void
test_uv_grid (void)
{
  g_autoptr (TbImage) image = generate ("uv-grid", 1024);

  /* Among cells of one shade, red grows with s and green with t. */
  for (int a = 4; a < 1024; a += 128)
    for (int b = 4; b + 256 < 1024; b += 128)
      {
        g_assert_cmpint (tb_rgba_channel (get_texel (image, b, a), 0), <,
                         tb_rgba_channel (get_texel (image, b + 256, a), 0));
        g_assert_cmpint (tb_rgba_channel (get_texel (image, a, b), 1), <,
                         tb_rgba_channel (get_texel (image, a, b + 256), 1));
      }
}

static void
test_texels (void)
{
  g_autoptr (TbImage) image = generate ("texels", 4);

  for (int n = 0; n < 16; n++)
    {
      int i = n % 4, j = n / 4;
      TbRgba texel = get_texel (image, i, j);

      g_assert_cmpfloat (fabs (get_luma (texel) - get_luma (get_texel (image, (i + 1) % 4, j))), >, 64);
      g_assert_cmpfloat (fabs (get_luma (texel) - get_luma (get_texel (image, i, (j + 1) % 4))), >, 64);
      for (int other = 0; other < n; other++)
        g_assert_cmpint (tb_rgba_distance (texel, get_texel (image, other % 4, other / 4)), >, 20);
    }
}

static void
test_checker (void)
{
  g_autoptr (TbImage) image = generate ("checker", 256);

  for (int j = 0; j < 256; j++)
    for (int i = 0; i < 256; i++)
      {
        TbRgba texel = get_texel (image, i, j);

        g_assert_true (texel == TB_RGBA (0, 0, 0, 255) || texel == TB_RGBA (255, 255, 255, 255));
        g_assert_cmpint (tb_rgba_distance (texel, get_texel (image, (i + 16) % 256, j)), ==, 255);
        g_assert_cmpint (tb_rgba_distance (texel, get_texel (image, i, (j + 16) % 256)), ==, 255);
      }
}

/* A frequency that rises evenly from nothing to one swing a texel makes half as many swings as texels. */
static void
test_zone_plate (void)
{
  g_autoptr (TbImage) image = generate ("zone-plate", 512);
  int swings = 0;

  for (int i = 257; i < 512; i++)
    swings +=
        (get_luma (get_texel (image, i - 1, 256)) > 127.5) != (get_luma (get_texel (image, i, 256)) > 127.5);
  g_assert_cmpfloat_with_epsilon (swings, 128, 2);
}

/* Two independent uniform bytes differ by (256² − 1)/(3·256) on average. */
static void
test_noise (void)
{
  g_autoptr (TbImage) image = generate ("noise", 1024);

  for (int c = 0; c < 3; c++)
    {
      double across = 0, down = 0;

      for (int j = 1; j < 1024; j++)
        for (int i = 1; i < 1024; i++)
          {
            int code = tb_rgba_channel (get_texel (image, i, j), c);

            across += abs (code - tb_rgba_channel (get_texel (image, i - 1, j), c));
            down += abs (code - tb_rgba_channel (get_texel (image, i, j - 1), c));
          }
      g_assert_cmpfloat_with_epsilon (across / (1023 * 1023), 85.33, 0.5);
      g_assert_cmpfloat_with_epsilon (down / (1023 * 1023), 85.33, 0.5);
    }
}

/* The share of blocks whose mean alpha passes a cutoff of one half. */
static double
measure_coverage (const TbImage *image, int block)
{
  int passing = 0;

  for (int j = 0; j < image->height; j += block)
    for (int i = 0; i < image->width; i += block)
      {
        int sum = 0;

        for (int n = 0; n < block * block; n++)
          sum += tb_rgba_channel (get_texel (image, i + n % block, j + n / block), 3);
        passing += 2 * sum >= 255 * block * block;
      }
  return (double) passing * block * block / (image->width * image->height);
}

static void
test_leaves (void)
{
  g_autoptr (TbImage) image = generate ("leaves", 512);

  for (int j = 0; j < 512; j++)
    for (int i = 0; i < 512; i++)
      if (tb_rgba_channel (get_texel (image, i, j), 3) == 0 || i % 511 == 0 || j % 511 == 0)
        g_assert_cmphex (get_texel (image, i, j), ==, 0);

  g_assert_cmpfloat (measure_coverage (image, 1), >, 0.05);
  g_assert_cmpfloat (measure_coverage (image, 8), <, measure_coverage (image, 1) / 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sample/find", test_find);
  g_test_add_func ("/sample/repeatable", test_repeatable);
  g_test_add_func ("/sample/terrain", test_terrain);
  g_test_add_func ("/sample/uv-grid", test_uv_grid);
  g_test_add_func ("/sample/texels", test_texels);
  g_test_add_func ("/sample/checker", test_checker);
  g_test_add_func ("/sample/zone-plate", test_zone_plate);
  g_test_add_func ("/sample/noise", test_noise);
  g_test_add_func ("/sample/leaves", test_leaves);
  return g_test_run ();
}
