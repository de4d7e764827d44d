/* Verdicts on frames from elsewhere: each pixel gets the right reason. */
#include <math.h>

#include "support/tb-test-cli.h"
#include "support/tb-test-verdicts.h"

/* The oracle draws the scene with `drawn` changed. Most pixels that differ by more than rounding must then
 * get `reason`, and none is outside unless that is it. */
static void
test_reasons (void)
{
  static const struct
  {
    TbReason reason;
    const char *meant;
    const char *drawn;
  } cases[] = {
    { TB_REASON_COORDINATES, "zoom=0.1 min-filter=linear", "pan=0.04,0.04" },
    { TB_REASON_TIE, "zoom=1 mag-filter=nearest pan=0.5,0.25", "pan=0.495,0.25" },
    { TB_REASON_LOD, "zoom=0.5", "lod-bias=0.8" },
    { TB_REASON_OUTSIDE, "zoom=0.5 solid-levels=true", "lod-bias=1.2" },
    { TB_REASON_OUTSIDE, "zoom=0.5 solid-levels=true", "lod-bias=-0.2" },
    { TB_REASON_OUTSIDE, "zoom=1 mag-filter=nearest min-filter=nearest pan=0.52,0.25", "pan=0.48,0.25" },
    { TB_REASON_EDGE, "uv=0,0,1,1 zoom=2 pan=0.25,0", "pan=0.249,0" },
    { TB_REASON_SAMPLES, "uv=0,0,1,1 zoom=2 pan=0.15,0 msaa=4", "msaa=1" },
    { TB_REASON_OUTSIDE, "layout=grid zoom=0.7 snap=floor-ceil", "snap=round" },
    { TB_REASON_ANISOTROPY, "zoom=1 tilt=70 anisotropy=8", "anisotropy=1" },
    { TB_REASON_OUTSIDE, "uv=-9e4,-9e4,9e4,9e4 zoom=0.0003 min-filter=nearest",
      "wrap=clamp-to-border blend=off" },
    { TB_REASON_LOD, "zoom=0.5 rotate=45 solid-levels=true", "lod-bias=0.95" },
    { TB_REASON_OUTSIDE, "zoom=0.5 rotate=45 solid-levels=true", "lod-bias=1.2" },
    /* ES 2.0 magnifies up to λ = ½, with these filters alone; OpenGL 4.6 never does. */
    { TB_REASON_LOD, "zoom=0.8 profile=es2 min-filter=nearest-mipmap-linear", "min-filter=linear" },
    { TB_REASON_LOD, "zoom=0.72 profile=es2 min-filter=nearest-mipmap-nearest", "min-filter=linear" },
    { TB_REASON_OUTSIDE, "zoom=0.65 profile=es2 min-filter=nearest-mipmap-linear", "min-filter=linear" },
    { TB_REASON_OUTSIDE, "zoom=0.8 profile=es2 min-filter=nearest", "min-filter=linear" },
    { TB_REASON_OUTSIDE, "zoom=0.8 min-filter=nearest-mipmap-linear", "min-filter=linear" },
    { TB_REASON_LOD, "zoom=1 pan=1,0 shader-wrap=fract", "shader-wrap=fract-grad" },
    { TB_REASON_OUTSIDE, "zoom=1 pan=1,0 shader-wrap=fract-grad solid-levels=true", "shader-wrap=fract" },
    { TB_REASON_OUTSIDE, "uv=99,99,103,103 zoom=4 mag-filter=nearest pan=0.01,0.01", "uv-precision=half" },
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 16, FALSE, 6);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene meant = tb_test_scene ("size=48x40 uv=-30,-30,30,30 wrap=repeat %s", cases[i].meant);
      TbScene drawn = tb_test_scene_change (meant, cases[i].drawn);
      g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &drawn);
      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &meant, frame);
      gint64 n_differing = tb_difference_count_above (verdicts->difference, 4);
      gint64 n_found = verdicts->by_reason[cases[i].reason];

      g_test_message ("%s, drawn with %s: %d of %d", cases[i].meant, cases[i].drawn, (int) n_found,
                      (int) n_differing);
      g_assert_cmpint (n_found, >, n_differing / 2);
      if (cases[i].reason != TB_REASON_OUTSIDE)
        g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], ==, 0);
    }
}

/* The footprint's sides are 8 and 1 texels, and it is turned by 45°. The longer derivative is then √32.5. */
static void
test_ellipse_rho (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 64, FALSE, 8);
  TbScene meant =
      tb_test_scene ("size=48x40 corners=0,0,8,0,8,1,0,1 wrap=repeat rotate=45 zoom=1 solid-levels=true");
  TbScene drawn = meant;

  drawn.sampler.lod_bias = log2 (8 / sqrt (32.5));

  g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &drawn);
  g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &meant, frame);
  g_assert_cmphex (tb_image_get_row (frame, 20)[24], ==, TB_SOLID_LEVEL (3));
  g_assert_cmpint (verdicts->by_reason[TB_REASON_LOD], >, 1800);
  g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], ==, 0);
}

static void
shift_red (TbImage *frame, int x, int y, int codes)
{
  TbRgba *pixel = &tb_image_get_row (frame, y)[x];

  *pixel += tb_rgba_channel (*pixel, 0) < 128 ? codes : -codes;
}

/* The conformance suite allows 1/128 where nothing is filtered, and 1/64 elsewhere. */
static void
test_rounding (void)
{
  g_autoptr (TbImage) image = tb_test_image_new (1, 1, &(TbRgba){ TB_RGBA (100, 50, 20, 255) });

  for (int is_filtered = 0; is_filtered < 2; is_filtered++)
    {
      TbScene scene =
          tb_test_scene ("size=8x8 %s", is_filtered ? "" : "mag-filter=nearest min-filter=nearest");
      g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &scene);

      shift_red (frame, 1, 1, is_filtered ? 3 : 1);
      shift_red (frame, 2, 2, is_filtered ? 5 : 3);

      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, frame);
      g_assert_cmpint (tb_verdicts_get_reason (verdicts, 1, 1), ==, TB_REASON_ROUNDING);
      g_assert_cmpint (tb_verdicts_get_reason (verdicts, 2, 2), ==, TB_REASON_OUTSIDE);
      g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_IDENTICAL], ==, 62);
    }
}

/* The pixel is the worst even beside permitted ones with far larger errors. */
static void
test_single_pixel (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, FALSE, 7);
  TbScene meant = tb_test_scene ("size=200x150 zoom=1 mag-filter=nearest min-filter=nearest pan=0.5,0.25");
  TbScene drawn = tb_test_scene_change (meant, "pan=0.499,0.25");
  g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &drawn);
  g_autoptr (TbImage) exact = tb_test_draw_oracle (image, &meant);

  tb_image_get_row (frame, 101)[137] = tb_image_get_row (exact, 101)[137];
  shift_red (frame, 137, 101, 9);

  g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &meant, frame);
  g_assert_cmpint (verdicts->difference->max_error, >, 200);
  g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], ==, 1);
  g_assert_cmpint (verdicts->worst[0], ==, 137);
  g_assert_cmpint (verdicts->worst[1], ==, 101);
  g_assert_cmpint (verdicts->worst_error, ==, 9);
}

/* The floor is that of es3fTextureFilteringTests in the conformance suite, and OpenGL's 4 sub-pixel bits. */
static void
test_precisions (void)
{
  for (const TbPrecision *precision = tb_precisions; precision->name; precision++)
    {
      g_assert_cmpint (precision->coordinate_bits, >=, 20);
      g_assert_cmpint (precision->subtexel_bits, >=, 4);
      g_assert_cmpint (precision->subpixel_bits, >=, 4);
      g_assert_cmpint (precision->lod_bits, >=, 4);
      g_assert_cmpint (precision->color_bits, >=, 6);
      g_assert_cmpint (precision->nearest_color_bits, >=, 7);
    }
}

static void
test_against (void)
{
#define SCENE "sample:noise --zoom=4 "
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *drawn =
      tb_test_cli_run (folder, "render " SCENE "--size=90x60 --pan=0.05,0 --view=reference -o shot.png", 0);
  g_autoptr (JsonObject) same =
      tb_test_cli_run_json (folder, "compare " SCENE "--pan=0.05,0 --against=shot.png", 0);
  g_autoptr (JsonObject) moved = tb_test_cli_run_json (folder, "compare " SCENE "--against=shot.png", 1);
  g_autoptr (JsonObject) lenient =
      tb_test_cli_run_json (folder, "compare " SCENE "--against=shot.png --precision=conformance", 0);
  g_autoptr (JsonObject) strict =
      tb_test_cli_run_json (folder, "compare " SCENE "--against=shot.png --precision=direct3d", 1);
  static const char *const verdicts[] = { "identical", "permitted", "unjudged", "outside" };
  gint64 sum = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (verdicts); i++)
    sum += json_object_get_int_member (moved, verdicts[i]);
  g_assert_cmpint (sum, ==, 5400);
  g_assert_cmpint (json_object_get_int_member (moved, "pixels"), ==, 5400);
  g_assert_cmpint (json_object_get_int_member (same, "identical"), ==, 5400);
  g_assert_cmpstr (json_object_get_string_member (same, "renderer"), ==, "shot.png");

  /* A twentieth of a texel is within 4 sub-texel bits, and not within 7. */
  g_assert_cmpstr (json_object_get_string_member (lenient, "precision"), ==, "conformance");
  g_assert_cmpint (json_object_get_int_member (strict, "outside"), >,
                   json_object_get_int_member (moved, "outside"));

  tb_test_cli_assert_fails (folder, "compare " SCENE "--against=shot.png --size=91x60", "90×60");
  tb_test_cli_assert_fails (folder, "compare " SCENE "--against=absent.png", "absent.png");
  tb_test_cli_assert_fails (folder, "compare " SCENE "--precision=exact", "conformance");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verdicts/rounding", test_rounding);
  g_test_add_func ("/verdicts/single-pixel", test_single_pixel);
  g_test_add_func ("/verdicts/precisions", test_precisions);
  g_test_add_func ("/verdicts/against", test_against);
  g_test_add_func ("/verdicts/reasons", test_reasons);
  g_test_add_func ("/verdicts/ellipse-rho", test_ellipse_rho);
  return tb_test_run ();
}
