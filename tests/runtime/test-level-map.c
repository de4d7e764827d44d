/* The driver's levels as measured, against the geometry's own λ, and their colours. */
#include <math.h>

#include "runtime/tb-level-map.h"
#include "runtime/tb-level-numbers.h"
#include "runtime/tb-result.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define SIDE 32

/* The conformance suite's four bits. */
#define LEVEL_ERROR (1.0 / 16)

static float *
measure (const char *keys)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, TRUE, 1);
  g_autoptr (GError) error = NULL;
  TbScene scene = tb_test_scene ("size=%dx%d uv=-50,-50,50,50 %s", SIDE, SIDE, keys);
  float *levels =
      tb_level_map_measure (tb_test_get_runtime (), 0, tb_test_get_asset (image), &scene, NULL, &error);

  g_assert_no_error (error);
  return levels;
}

static void
test_uniform (void)
{
  static const struct
  {
    const char *keys;
    double level;
  } cases[] = {
    { "zoom=3", 0 },
    { "zoom=0.25", 2 },
    { "zoom=0.125", 3 },
    { "zoom=0.2", 2.3219 },
    { "zoom=0.1", 3.3219 },
    { "zoom=0.14", 2.8365 },
    { "zoom=0.2 min-filter=linear", 0 },
    { "zoom=0.2 min-filter=nearest-mipmap-nearest", 2 },
    { "zoom=0.2 lod-bias=1.25", 3.5719 },
    { "zoom=3 base-level=5", 5 },
    { "zoom=0.2 lod-bias=12", 8 },
    { "zoom=0.2 wrap=clamp-to-border border-color=#ff000080", 2.3219 },
    { "zoom=0.2 wrap=clamp", 2.3219 },
    { "zoom=0.2 mip-filter=driver mip-fade=1 alpha=premultiply", 2.3219 },
    { "zoom=0.2 layout=split tile-size=64 tile-border=true", 2.3219 },
    { "zoom=0.2 format=rgba4444 tint-levels=true", 2.3219 },
    { "zoom=0.2 format=srgb8-alpha8 blend=cutout cutoff=1", 2.3219 },
  };

  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++)
    {
      g_autofree float *levels = measure (cases[c].keys);

      g_test_message ("%s", cases[c].keys);
      for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpfloat_with_epsilon (levels[i], cases[c].level, LEVEL_ERROR);
    }
}

static void
test_nothing_drawn (void)
{
  g_autofree float *floor = measure ("zoom=0.05 tilt=80 background=#008080");
  g_autofree float *incomplete = measure ("zoom=1 base-level=20");

  /* The horizon is cot 80° of the frame's height above the centre: between rows 9 and 10. */
  g_assert_true (isnan (floor[9 * SIDE + SIDE / 2]));
  g_assert_cmpfloat (floor[20 * SIDE + SIDE / 2], >, floor[30 * SIDE + SIDE / 2] + 1);
  for (int i = 0; i < SIDE * SIDE; i++)
    g_assert_true (isnan (incomplete[i]));
}

static TbLevelCodes
blend (float level, float (*quantise) (float))
{
  int lower = MIN ((int) level, TB_MAX_LEVELS - 2);
  float share = fminf (level - (float) lower, 1);
  float codes[2];

  for (int c = 0; c < 2; c++)
    codes[c] = quantise ((1 - share) * (float) tb_rgba_channel (TB_SOLID_LEVEL (lower), c)
                         + share * (float) tb_rgba_channel (TB_SOLID_LEVEL (lower + 1), c));
  return (TbLevelCodes){ codes[0], codes[1] };
}

/* Every blend, as a driver that rounds, truncates or does neither would write it. */
static void
test_decode (void)
{
  float (*const quantisers[]) (float) = { roundf, floorf, fabsf };

  for (gsize q = 0; q < G_N_ELEMENTS (quantisers); q++)
    for (int step = 0; step <= 1024 * (TB_MAX_LEVELS - 1); step++)
      {
        float level = (float) step / 1024;

        g_assert_cmpfloat_with_epsilon (
            tb_level_map_decode (blend (level, quantisers[q]), blend (level + 0.5F, quantisers[q])), level,
            0.01);
      }
}

/* A clamped λ is exact, so only the measurement can be off. */
static void
test_near_whole_levels (void)
{
  static const char *const values[] = { "0.02", "0.98", "1.02", "1.98", "2.02", "7.98" };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_autofree char *keys = g_strdup_printf ("zoom=1 min-lod=%s max-lod=%s", values[i], values[i]);
      g_autofree float *levels = measure (keys);

      g_assert_cmpfloat_with_epsilon (levels[0], g_ascii_strtod (values[i], NULL), 0.01);
    }
}

static void
test_colors (void)
{
  for (int level = 1; level < TB_MAX_LEVELS; level++)
    g_assert_cmphex (tb_level_map_get_color ((float) level), ==, tb_texture_get_tint (level));

  for (int step = 0; step < 20; step++)
    {
      TbRgba grey = tb_level_map_get_color (-0.5F * (float) step);

      g_assert_cmphex (grey, ==, TB_RGBA (grey & 0xff, grey & 0xff, grey & 0xff, 255));
    }
  g_assert_cmphex (tb_level_map_get_color (-INFINITY), ==, tb_level_map_get_color (-100));
  g_assert_cmpint (tb_rgba_channel (tb_level_map_get_color (INFINITY), 3), ==, 255);
  g_assert_cmphex (tb_level_map_get_color (NAN), ==, 0);
}

/* CIE 1976 L*a*b*, from sRGB and its white. */
static void
get_lab (TbRgba color, double lab[3])
{
  static const double to_xyz[3][3] = { { 0.4339, 0.3762, 0.1899 },
                                       { 0.2126, 0.7152, 0.0722 },
                                       { 0.0177, 0.1095, 0.8728 } };
  double f[3] = { 0 };

  for (int row = 0; row < 3; row++)
    {
      for (int c = 0; c < 3; c++)
        {
          double value = tb_rgba_channel (color, c) / 255.0;

          f[row] += to_xyz[row][c] * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
        }
      f[row] = f[row] > 0.008856 ? cbrt (f[row]) : 7.787 * f[row] + 16 / 116.0;
    }
  lab[0] = 116 * f[1] - 16;
  lab[1] = 500 * (f[0] - f[1]);
  lab[2] = 200 * (f[1] - f[2]);
}

static double
get_delta_e (float level, float other)
{
  double a[3];
  double b[3];

  get_lab (tb_level_map_get_color (level), a);
  get_lab (tb_level_map_get_color (other), b);
  return hypot (a[0] - b[0], hypot (a[1] - b[1], a[2] - b[2]));
}

/* A ΔE of about 2 can just be seen. Every blend is far from the legend's other colours, and nearer to one of
 * its own. */
static void
test_blends (void)
{
  for (int level = 0; level <= TB_N_TINTS; level++)
    for (int other = 0; other <= TB_N_TINTS; other++)
      for (int step = 0; other != level && other != level % TB_N_TINTS + 1 && step <= 20; step++)
        {
          float blend = (float) level + (float) step / 20;
          double own = MIN (get_delta_e (blend, (float) level), get_delta_e (blend, (float) level + 1));

          g_assert_cmpfloat (get_delta_e (blend, (float) other), >, MAX (own, 35));
        }
}

static void
test_contours (void)
{
  static const float ramp[] = { -2.5F, -0.5F, 0.3F, 0.8F, 1.2F, 1.9999F, 2, 2.0001F, NAN, 3.5F };
  static const char lines[] = " | |      ";
  const int count = G_N_ELEMENTS (ramp);
  g_autoptr (TbImage) across = tb_level_map_paint (ramp, count, 1, NULL, NULL);
  g_autoptr (TbImage) down = tb_level_map_paint (ramp, 1, count, NULL, NULL);

  for (int i = 0; i < count; i++)
    {
      TbRgba color = tb_image_get_row (across, 0)[i];

      g_assert_cmpint (color != tb_level_map_get_color (ramp[i]), ==, lines[i] == '|');
      g_assert_cmphex (tb_image_get_row (down, i)[0], ==, color);
    }
}

/* A ramp from level 0 at the top to 4 at the bottom has level k at row 50 k. */
static void
test_numbers (void)
{
  static float levels[200][160];

  for (int y = 0; y < 200; y++)
    for (int x = 0; x < 160; x++)
      levels[y][x] = (float) y / 50;

  g_autoptr (GArray) numbers = tb_level_numbers_place (levels[0], 160, 200);
  g_assert_cmpint (numbers->len, ==, 5);
  for (int k = 0; k < 5; k++)
    {
      const TbLevelNumber *number = &g_array_index (numbers, TbLevelNumber, k);

      g_assert_cmpstr (number->text, ==, ((char[]){ (char) ('0' + k), 0 }));
      g_assert_cmpint (ABS (number->box.y + number->box.height / 2 - 50 * k), <=, number->box.height);
    }

  for (int y = 0; y < 200; y++)
    for (int x = 0; x < 160; x++)
      levels[y][x] = x < 80 ? -1.58F : NAN;

  g_autoptr (GArray) one = tb_level_numbers_place (levels[0], 160, 200);
  g_assert_cmpint (one->len, ==, 1);
  g_assert_cmpstr (g_array_index (one, TbLevelNumber, 0).text, ==, "-1.6");
  g_assert_cmpint (g_array_index (one, TbLevelNumber, 0).box.x, <, 40);
}

static TbResult *
compare (const char *sample, const char *keys, const char *fix)
{
  g_auto (TbDocument) document = { 0 };

  tb_document_init (&document);
  document.source = tb_source_load (sample, NULL, NULL, NULL, NULL);
  document.scene = tb_test_scene ("size=160x120 %s %s", keys, fix);

  g_autoptr (TbRequest) request =
      tb_request_new (&document, &(TbCompareOptions){ TB_COMPARE_LEVELS, .gain = 1 }, NULL);
  return tb_result_new (tb_test_get_runtime (), request, NULL, NULL);
}

/* Each offer leads to a view that reads several levels. */
static void
test_sentences (void)
{
  static const struct
  {
    const char *sample, *keys, *start;
    gboolean has_fix;
  } cases[] = {
    { "sample:bricks", "zoom=0.25", "Every pixel reads level 2, because in a flat view", TRUE },
    { "sample:bricks", "zoom=0.35", "Every pixel blends levels 1 and 2, because in a flat view", TRUE },
    { "sample:bricks", "zoom=9", "Every pixel reads level 0, because this view magnifies", TRUE },
    { "sample:texels", "zoom=fit", "Every pixel reads level 0, because this view magnifies", TRUE },
    { "sample:bricks", "zoom=0.3 tilt=60 min-filter=linear", "Every pixel reads level 0, because the Minify",
      TRUE },
    { "sample:bricks", "zoom=0.2 max-level=1", "Every pixel reads level 1, because the texture’s levels" },
    { "sample:bricks", "tilt=60 min-lod=3 max-lod=3",
      "Every pixel reads level 3, because the texture’s levels" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TbResult) result = compare (cases[i].sample, cases[i].keys, "");
      g_autofree char *start = g_strndup (result->summary, strlen (cases[i].start));

      g_assert_cmpstr (start, ==, cases[i].start);
      g_assert_cmpint (result->fix != NULL, ==, cases[i].has_fix);
      if (result->fix)
        {
          g_autoptr (TbResult) fixed = compare (cases[i].sample, cases[i].keys, result->fix);

          g_assert_true (g_str_has_prefix (fixed->summary, "Pixels read levels"));
          g_assert_null (fixed->fix);
        }
    }
}

static void
test_frame_shows_through (void)
{
  static const float levels[] = { 2, 2 };
  g_autoptr (TbImage) frame = tb_image_new (2, 1);

  frame->texels[0] = TB_RGBA (0, 0, 0, 255);
  frame->texels[1] = TB_RGBA (255, 255, 255, 255);

  g_autoptr (TbImage) picture = tb_level_map_paint (levels, 2, 1, frame, NULL);
  for (int c = 0; c < 3; c++)
    g_assert_cmpint (tb_rgba_channel (picture->texels[1], c) - tb_rgba_channel (picture->texels[0], c), >,
                     100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/level-map/uniform", test_uniform);
  g_test_add_func ("/level-map/nothing-drawn", test_nothing_drawn);
  g_test_add_func ("/level-map/decode", test_decode);
  g_test_add_func ("/level-map/near-whole-levels", test_near_whole_levels);
  g_test_add_func ("/level-map/colors", test_colors);
  g_test_add_func ("/level-map/blends", test_blends);
  g_test_add_func ("/level-map/contours", test_contours);
  g_test_add_func ("/level-map/frame-shows-through", test_frame_shows_through);
  g_test_add_func ("/level-map/numbers", test_numbers);
  g_test_add_func ("/level-map/sentences", test_sentences);
  return tb_test_run ();
}
