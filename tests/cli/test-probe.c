/* The trace of a pixel, and the probe command, against the drawn frame and the oracle. */
#include "io/tb-output.h"
#include "oracle/oracle-color.h"
#include "sampler/tb-trace.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* By the specification's arithmetic, as the frame would hold it. */
static OracleColor
add_taps (const TbTrace *trace, TbFormat format)
{
  OracleColor sum = { 0 };
  double total = 0;

  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      OracleColor texel = oracle_color_from_rgba (tap->rgba);

      total += tap->weight;
      sum = oracle_color_add (sum, tap->weight,
                              tap->is_border ? texel
                                             : oracle_color_transfer (texel, format, oracle_srgb_decode));
    }
  g_assert_cmpfloat_with_epsilon (total, 1, 1e-5);
  return oracle_color_transfer (sum, format, oracle_srgb_encode);
}

static void
test_random_pixels (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  int n_summed = 0;

  for (int n = 0; n < tb_test_count_cases (600); n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);

      if (n % 2)
        scene.blend = TB_BLEND_OFF;

      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      g_autoptr (TbImage) frame = tb_runtime_draw_reference (list, NULL);
      g_autoptr (Oracle) oracle = oracle_new (tb_test_get_asset (image), &scene);

      for (int i = 0; i < 20; i++)
        {
          int x = g_rand_int_range (rand, 0, frame->width);
          int y = g_rand_int_range (rand, 0, frame->height);
          TbTrace trace;

          tb_trace_init (&trace, list, x, y);
          g_assert_cmphex (trace.pixel, ==, tb_image_get_row (frame, y)[x]);
          if (trace.n_taps == 0 || scene.blend != TB_BLEND_OFF)
            continue;

          /* A tap of a 16-bit format is given as the nearest code. */
          OracleColor sum = add_taps (&trace, scene.recipe.format);
          g_assert_cmpfloat (oracle_color_distance (sum, trace.written), <=, 1);
          if (list->scene.msaa != TB_MSAA_OFF)
            continue;

          g_assert_cmphex (trace.written, ==, trace.pixel);
          g_assert_true (oracle_color_distance (oracle_draw (oracle, x, y), trace.pixel) <= 1
                         || oracle_is_unstable (oracle, x, y));
          n_summed++;
        }
    }
  g_assert_cmpint (n_summed, >, (gint64) 3 * tb_test_count_cases (600));
}

static TbRgba
get_rgba (JsonObject *object, const char *name)
{
  JsonArray *array = json_object_get_array_member (object, name);

  return TB_RGBA (json_array_get_int_element (array, 0), json_array_get_int_element (array, 1),
                  json_array_get_int_element (array, 2), json_array_get_int_element (array, 3));
}

/* Probes a 4×4 image whose texel (i, j) is (60 i, 60 j, 200), and holds the sum of the taps to the oracle. */
static JsonObject *
probe (const char *keys, int x, int y)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) image = tb_image_new (4, 4);
  g_autoptr (GString) line = g_string_new (keys);
  TbScene scene = tb_test_scene ("blend=off %s", keys);

  for (int k = 0; k < 16; k++)
    image->texels[k / 4 * image->stride + k % 4] = TB_RGBA (k % 4 * 60, k / 4 * 60, 200, 255);
  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, "in.png"), NULL, NULL));
  g_string_replace (line, " ", " --", 0);

  g_autofree char *command = g_strdup_printf ("probe in.png --at=%d,%d --blend=off --%s", x, y, line->str);
  g_autoptr (Oracle) oracle = oracle_new (tb_test_get_asset (image), &scene);
  JsonObject *json = tb_test_cli_run_json (folder, command, 0);
  JsonArray *taps = json_object_get_array_member (json, "taps");
  OracleColor exact = oracle_draw (oracle, x, y);
  OracleColor sum = { 0 };
  double total = 0;

  for (guint i = 0; i < json_array_get_length (taps); i++)
    {
      JsonObject *tap = json_array_get_object_element (taps, i);
      double weight = json_object_get_double_member (tap, "weight");

      total += weight;
      sum = oracle_color_add (sum, weight, oracle_color_from_rgba (get_rgba (tap, "rgba")));
    }
  g_assert_cmpfloat_with_epsilon (total, 1, 1e-5);
  for (int c = 0; c < 4; c++)
    g_assert_cmpfloat_with_epsilon (sum.channel[c], exact.channel[c], 1e-4);
  g_assert_cmpfloat (oracle_color_distance (exact, get_rgba (json, "reference")), <=, 0.51);
  g_assert_cmpfloat (oracle_color_distance (exact, get_rgba (json, "gpu")), <=, 4);
  return json;
}

static JsonObject *
get_tap (JsonObject *json, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (json, "taps"), index);
}

/* Pixel 0,7 has u = 0.125 and v = 2.125. */
static void
test_border (void)
{
  g_autoptr (JsonObject) json = probe ("size=16x16 zoom=4 wrap=clamp-to-border border-color=#ff800040", 0, 7);

  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (json, "s"), 0.125 / 4, 1e-9);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (json, "t"), 2.125 / 4, 1e-9);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (json, "lambda"), -2, 1e-4);
  g_assert_true (json_object_get_boolean_member (get_tap (json, 0), "border"));
  g_assert_cmphex (get_rgba (get_tap (json, 0), "rgba"), ==, TB_RGBA (255, 128, 0, 64));
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (get_tap (json, 0), "weight"), 0.375 * 0.375,
                                  1e-6);
  g_assert_cmphex (get_rgba (get_tap (json, 3), "rgba"), ==, TB_RGBA (0, 120, 200, 255));
}

static void
test_repeat (void)
{
  g_autoptr (JsonObject) json = probe ("size=16x16 zoom=4 wrap=repeat uv=2,0,3,1", 0, 7);

  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (json, "s"), 2 + 0.125 / 4, 1e-9);
  g_assert_cmpint (json_object_get_int_member (get_tap (json, 0), "unwrapped_i"), ==, 7);
  g_assert_cmpint (json_object_get_int_member (get_tap (json, 0), "i"), ==, 3);
  g_assert_cmpint (json_object_get_int_member (get_tap (json, 0), "j"), ==, 1);
}

static void
test_two_levels (void)
{
  g_autoptr (JsonObject) json = probe ("size=4x4 zoom=1 lod-bias=0.25", 1, 2);

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (json, "taps")), ==, 8);
  g_assert_cmpint (json_object_get_int_member (get_tap (json, 7), "level"), ==, 1);
}

/* The first pixel of the upper right tile clamps to that tile's own first column, unless it has a ring. */
static void
test_tiles (void)
{
  g_autoptr (JsonObject) cut = probe ("size=16x16 zoom=4 layout=split tile-size=2", 8, 3);
  g_autoptr (JsonObject) ringed = probe ("size=16x16 zoom=4 layout=split tile-size=2 tile-border=true", 8, 3);
  JsonArray *tile = json_object_get_array_member (get_tap (cut, 0), "tile");

  g_assert_cmpint (json_array_get_int_element (tile, 0), ==, 1);
  g_assert_cmpint (json_array_get_int_element (tile, 1), ==, 0);
  g_assert_cmphex (get_rgba (get_tap (cut, 0), "rgba"), ==, TB_RGBA (120, 120, 200, 255));
  g_assert_cmphex (get_rgba (get_tap (ringed, 0), "rgba"), ==, TB_RGBA (60, 120, 200, 255));
}

/* The pixel's centre is 7/8 of the way across the 4×4 sample. */
static void
test_base_level (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *text = tb_test_cli_run (
      folder, "probe sample:texels --layout=quad --size=4x4 --zoom=1 --base-level=1 --at=3,3", 0);
  g_auto (GStrv) words = g_regex_split_simple ("\\s+", text, 0, 0);
  g_autofree char *line = g_strjoinv (" ", words);

  g_assert_nonnull (strstr (line, "3.50 texels from the left and 0.50 from the bottom"));
  g_assert_nonnull (strstr (line, "On the base level, 1, it is 1.75 from the left and 0.25 from the bottom"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/probe/base-level", test_base_level);
  g_test_add_func ("/probe/random-pixels", test_random_pixels);
  g_test_add_func ("/probe/border", test_border);
  g_test_add_func ("/probe/repeat", test_repeat);
  g_test_add_func ("/probe/two-levels", test_two_levels);
  g_test_add_func ("/probe/tiles", test_tiles);
  return tb_test_run ();
}
