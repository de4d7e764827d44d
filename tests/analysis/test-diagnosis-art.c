/* The causes that depend on what an image shows: art that has them, and art much like it that has not. */
#include <math.h>

#include "image/tb-cube-net.h"
#include "image/tb-cube.h"
#include "samples/tb-sample.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define SIDE 32
#define WHITE TB_RGBA (255, 255, 255, 255)
#define GREY(code) TB_RGBA (code, code, code, 255)

static int
roll (int x, int y, int count)
{
  guint32 bits = ((guint32) x * 7919 + (guint32) y * 104729 + 1) * 2654435761U;

  return (int) (((bits ^ bits >> 15) * 0x85ebca77U >> 12) % (guint32) count);
}

/* `cause` is the only finding, or NULL for none. The image is consumed. */
static void
assert_finds (TbImage *taken, const char *keys, const char *cause)
{
  g_autoptr (TbImage) image = taken;
  g_autoptr (TbDiagnosis) diagnosis = tb_test_diagnose (image, tb_test_scene ("size=200x160"), keys);

  g_test_message ("%d×%d, %s", image->width, image->height, keys);
  g_assert_cmpstr (diagnosis->findings[0].name, ==, cause);
  g_assert_cmpint (diagnosis->n_findings, ==, cause != NULL);
  g_assert_cmphex (diagnosis->unmeasured, ==, 0);
}

/* Two squares a side, with an edge that resizing has softened inside the image and left sharp at its join. */
static TbRgba
soft_checker (int x, int y)
{
  double across = CLAMP ((x - 31.5) / 1.5, -1, 1);
  double down = CLAMP ((y - 31.5) / 1.5, -1, 1);

  return GREY (100 + (int) (20 * across * down) + roll (x, y, 4));
}

/* Colour as JPEG leaves it: known at every other texel, interpolated between, and held at the edges. The luma
 * is constant. */
static TbRgba
subsampled_color (int x, int y)
{
  double place = CLAMP ((x - 0.5) / 2, 0, 31);
  int low = (int) place;
  int chroma = (int) (roll (low, y, 60) * (low + 1 - place) + roll (low + 1, y, 60) * (place - low));

  return TB_RGBA (128, 128 - chroma * 114 / 587, 100 + chroma, 255);
}

/* clang-format off */
static TbRgba lit_from_left (int x, int y) { return GREY (100 + x / 3 + roll (x, y, 8)); }
static TbRgba hue_ramp (int x, int y) { return TB_RGBA (128, 128 - x * 114 / 587, 100 + x, 255); }
static TbRgba confetti (int x, int y) { return 0xffU << 24 | 0xffU << 8 * roll (x, y, 3); }
static TbRgba shading (int x, int y) { return TB_RGBA (60 + x + roll (x, y, 9), 200 - y, 90 + x / 2, 255); }
static TbRgba sprites (int x, int y) { return hypot (x % SIDE - 15.5, y % SIDE - 15.5) < 12 ? WHITE : 0; }
static TbRgba framed_tiles (int x, int y) { return x % SIDE % 31 && y % 31 ? GREY (x / SIDE * 40) : WHITE; }
static TbRgba grain (int x, int y) { return GREY (roll (x, y, 256)); }
static TbRgba logo (int x, int y) { return hypot (x - 64, y - 48) < 20 ? GREY (0) : WHITE; }
/* clang-format on */

static void
test_tileable (void)
{
  const char *keys = "layout=grid wrap=repeat zoom=1";

  assert_finds (tb_test_image_new_painted (64, 64, soft_checker), keys, NULL);
  assert_finds (tb_test_image_new_painted (64, 64, subsampled_color), keys, NULL);
  assert_finds (tb_test_image_new_painted (64, 64, lit_from_left), keys, "not-tileable");
  assert_finds (tb_test_image_new_painted (64, 64, hue_ramp), keys, "not-tileable");
}

static TbRgba
bumps (int x, int y)
{
  double turn = roll (x, y, 360) * G_PI / 180;

  return TB_RGBA (128 + 110 * cos (turn), 128 + 110 * sin (turn), 192, 255);
}

/* The same codes in other channels are a colour, and darken. */
static TbRgba
turned_bumps (int x, int y)
{
  TbRgba texel = bumps (x, y);

  return TB_RGBA (tb_rgba_channel (texel, 2), tb_rgba_channel (texel, 1), tb_rgba_channel (texel, 0), 255);
}

static void
test_normal_map (void)
{
  assert_finds (tb_test_image_new_painted (128, 128, bumps), "zoom=0.5", NULL);
  assert_finds (tb_test_image_new_painted (128, 128, turned_bumps), "zoom=0.5", "gamma-mips");
}

static void
test_compression (void)
{
  assert_finds (tb_test_image_new_painted (64, 64, confetti), "format=bc1 zoom=2", "block-compression");
  assert_finds (tb_test_image_new_painted (64, 64, confetti), "format=bc3 zoom=2 layout=split tile-size=64",
                "block-compression");
  assert_finds (tb_test_image_new_painted (64, 64, shading), "format=bc1 zoom=2", NULL);
}

/* A solid band, and lines of one texel in four, which level 2 averages to a quarter and the cutoff drops. */
static TbImage *
new_fence (int n_solid, int n_lines)
{
  TbImage *image = tb_image_new (256, 256);

  for (int y = 0; y < 256; y++)
    for (int x = 0; x < 256; x++)
      tb_image_get_row (image, y)[x] = x < n_solid || (x >= 128 && x < 128 + 4 * n_lines && x % 4 == 1)
                                           ? WHITE
                                           : TB_RGBA (255, 255, 255, 0);
  return image;
}

static void
test_thinning (void)
{
  assert_finds (new_fence (48, 24), "blend=cutout zoom=0.25", "alpha-thinning");
  assert_finds (new_fence (32, 24), "blend=cutout zoom=0.25 pan=1,0", "alpha-thinning");
  assert_finds (new_fence (72, 24), "blend=cutout zoom=0.25", NULL);
}

typedef enum
{
  FAULT_NONE,
  FAULT_RIM,
  FAULT_TURNED,
} Fault;

/* A sky whose colour follows the direction, with a fault in its top face. The places are the manual's. */
static TbImage *
new_sky (int columns, int rows, Fault fault)
{
  static const int cross[TB_CUBE_FACES][2] = { { 2, 1 }, { 0, 1 }, { 1, 0 }, { 1, 2 }, { 1, 1 }, { 3, 1 } };
  TbImage *image = tb_image_new (columns * SIDE, rows * SIDE);

  memset (image->texels, 0, (gsize) image->stride * image->height * sizeof (TbRgba));
  for (int face = 0; face < TB_CUBE_FACES; face++)
    for (int i = 0; i < SIDE * SIDE; i++)
      {
        int x = i % SIDE;
        int y = i / SIDE;
        int place[2] = { rows == 1 ? face : cross[face][0], rows == 1 ? 0 : cross[face][1] };
        gboolean is_hung = rows == 4 && face == 5;
        gboolean is_turned = is_hung || (face == 2 && fault == FAULT_TURNED);
        double sign = is_turned ? -1 : 1;
        TbVector to = tb_cube_get_direction (face, 0.5 + sign * ((x + 0.5) / SIDE - 0.5),
                                             0.5 - sign * ((y + 0.5) / SIDE - 0.5));
        gboolean is_rim = face == 2 && fault == FAULT_RIM && (x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0);

        tb_image_get_row (image, (is_hung ? 3 : place[1]) * SIDE + y)[(is_hung ? 1 : place[0]) * SIDE + x] =
            is_rim ? WHITE : TB_RGBA (128 + 50 * to.x, 128 + 50 * to.y, 128 + 50 * to.z, 255);
      }
  return image;
}

static const int net_shapes[][2] = { { 4, 3 }, { 3, 4 }, { 6, 1 } };

static void
test_cube_mismatch (void)
{
  g_autoptr (TbImage) loose = tb_test_image_new_painted (140, 100, logo);
  g_autoptr (TbDiagnosis) diagnosis =
      tb_test_diagnose (loose, tb_test_scene ("layout=cube size=64x64"), NULL);

  g_assert_cmpstr (diagnosis->findings[0].name, ==, "cube-mismatch");
  g_assert_nonnull (strstr (diagnosis->findings[0].sentence, "no cube’s net"));

  for (gsize i = 0; i < G_N_ELEMENTS (net_shapes); i++)
    for (Fault fault = FAULT_NONE; fault <= FAULT_TURNED; fault++)
      {
        const char *cause = fault == FAULT_NONE ? NULL : "cube-mismatch";

        assert_finds (new_sky (net_shapes[i][0], net_shapes[i][1], fault), "layout=cube tilt=35", cause);
        assert_finds (new_sky (net_shapes[i][0], net_shapes[i][1], fault), "layout=cube tilt=-80", cause);
      }
  assert_finds (tb_sample_find ("sky", NULL)->generate (), "layout=cube", NULL);
  assert_finds (tb_test_image_new_painted (64, 64, shading), "layout=cube", NULL);
}

static void
test_cube_wrap (void)
{
  g_autoptr (TbImage) sky = new_sky (4, 3, FAULT_NONE);
  TbScene scene = tb_test_scene ("layout=cube cube-seamless=false rotate=45 tilt=35 size=200x160");
  g_autoptr (TbDiagnosis) clamped = tb_test_diagnose (sky, scene, "wrap=clamp");
  g_autoptr (TbDiagnosis) repeated = tb_test_diagnose (sky, scene, "wrap=repeat");

  g_assert_cmpstr (clamped->findings[0].name, ==, "border-color");
  g_assert_cmpstr (clamped->findings[0].fix.keys, ==, "wrap-s=clamp-to-edge wrap-t=clamp-to-edge");
  g_assert_cmpstr (repeated->findings[0].name, ==, "opposite-edge");
}

static void
test_is_net (void)
{
  TbTestPaint *const others[] = { shading, sprites, framed_tiles, grain, logo };

  for (gsize i = 0; i < G_N_ELEMENTS (net_shapes); i++)
    {
      for (Fault fault = FAULT_NONE; fault <= FAULT_TURNED; fault++)
        {
          g_autoptr (TbImage) sky = new_sky (net_shapes[i][0], net_shapes[i][1], fault);

          g_assert_true (tb_cube_is_net (sky));
        }
      for (gsize j = 0; j < G_N_ELEMENTS (others); j++)
        {
          g_autoptr (TbImage) other =
              tb_test_image_new_painted (net_shapes[i][0] * SIDE, net_shapes[i][1] * SIDE, others[j]);

          g_test_message ("Picture %zu in shape %zu", j, i);
          g_assert_false (tb_cube_is_net (other));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diagnosis/art/tileable", test_tileable);
  g_test_add_func ("/diagnosis/art/normal-map", test_normal_map);
  g_test_add_func ("/diagnosis/art/compression", test_compression);
  g_test_add_func ("/diagnosis/art/thinning", test_thinning);
  g_test_add_func ("/diagnosis/art/cube-mismatch", test_cube_mismatch);
  g_test_add_func ("/diagnosis/art/cube-wrap", test_cube_wrap);
  g_test_add_func ("/diagnosis/art/is-net", test_is_net);
  return tb_test_run ();
}
