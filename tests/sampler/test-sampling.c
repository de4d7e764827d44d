/* Cases worked out on paper from the specification. They hold the oracle to account as well as the reference.
 */
#include <math.h>

#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "texture/tb-texture.h"

#define GREY(code) TB_RGBA (code, code, code, 255)
#define BLACK GREY (0)
#define WHITE GREY (255)
#define RED TB_RGBA (255, 0, 0, 255)
#define GREEN TB_RGBA (0, 255, 0, 255)
#define BLUE TB_RGBA (0, 0, 255, 255)

typedef struct
{
  TbTestDraw draw;
  void (*check) (TbTestDraw draw);
} Case;

static TbImage *
new_flat (int side, TbRgba color)
{
  TbImage *image = tb_image_new (side, side);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      tb_image_get_row (image, y)[x] = color;
  return image;
}

/* `expected` lists the frame's rows from the top. */
static void
assert_frame (TbTestDraw draw, TbImage *image, const char *keys, const TbRgba *expected, int tolerance)
{
  TbScene scene = tb_test_scene ("size=1x1 zoom=1 blend=off background=#000000 %s", keys);
  g_autoptr (TbImage) frame = draw (image, &scene);

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++, expected++)
      if (tb_rgba_distance (tb_image_get_row (frame, y)[x], *expected) > tolerance)
        g_error ("With %s, pixel %d,%d is #%08x and not #%08x", keys, x, y,
                 GUINT32_TO_BE (tb_image_get_row (frame, y)[x]), GUINT32_TO_BE (*expected));
}

static void
assert_pixel (TbTestDraw draw, TbImage *image, const char *keys, TbRgba expected, int tolerance)
{
  assert_frame (draw, image, keys, &expected, tolerance);
}

static void
check_orientation (TbTestDraw draw)
{
  const TbRgba upright[] = { RED, GREEN, BLUE, WHITE };
  g_autoptr (TbImage) image = tb_test_image_new (2, 2, upright);

  assert_frame (draw, image, "size=2x2", upright, 0);
  assert_frame (draw, image, "size=2x2 rotate=90", (TbRgba[]){ BLUE, RED, WHITE, GREEN }, 0);
  assert_frame (draw, image, "size=2x2 uv=0,1,1,0", (TbRgba[]){ BLUE, WHITE, RED, GREEN }, 0);
  assert_frame (draw, image, "size=2x2 corners=0,0,0,1,1,1,1,0", (TbRgba[]){ WHITE, GREEN, BLUE, RED }, 0);
  assert_frame (draw, image, "size=4x2 zoom=fit",
                (TbRgba[]){ BLACK, RED, GREEN, BLACK, BLACK, BLUE, WHITE, BLACK }, 0);
  assert_pixel (draw, image, "uv=0,0,0.5,0.5", BLUE, 0);
  assert_pixel (draw, image, "pan=0.5,-0.5", GREEN, 0);
}

/* At a tilt of 80°, the horizon is H·cot 80° = 1.41 pixels above the centre of a frame 8 high. */
static void
check_horizon (TbTestDraw draw)
{
  g_autoptr (TbImage) image = new_flat (1, WHITE);

  assert_frame (draw, image, "size=1x8 tilt=80 uv=-1e4,-1e4,1e4,1e4",
                (TbRgba[]){ BLACK, BLACK, BLACK, WHITE, WHITE, WHITE, WHITE, WHITE }, 0);
}

/* Table 8.28, for a size of 4 and indices −6 to 9, along each axis. At texel centres both filters agree. */
static void
check_wrap_table (TbTestDraw draw)
{
  static const char *const rows[][2] = {
    { "wrap=repeat", "2301230123012301" },
    { "wrap=mirrored-repeat", "2332100123321001" },
    { "wrap=clamp-to-edge", "0000000123333333" },
    { "wrap=clamp-to-border", "BBBBBB0123BBBBBB" },
    { "wrap=clamp mag-filter=nearest", "0000000123333333" },
    { "wrap=mirror-clamp-to-edge", "3332100123333333" },
  };
  const TbRgba texels[] = { GREY (10), GREY (70), GREY (130), GREY (250) };
  g_autoptr (TbImage) across = tb_test_image_new (4, 1, texels);
  g_autoptr (TbImage) up = tb_test_image_new (1, 4, (TbRgba[]){ texels[3], texels[2], texels[1], texels[0] });

  for (gsize r = 0; r < G_N_ELEMENTS (rows); r++)
    for (int is_linear = 0; is_linear < 2; is_linear++)
      {
        g_autofree char *keys = g_strdup_printf ("border-color=#ff0000 mag-filter=%s %s",
                                                 is_linear ? "linear" : "nearest", rows[r][0]);
        g_autofree char *along_s = g_strconcat (keys, " size=16x1 uv=-1.5,0,2.5,1", NULL);
        g_autofree char *along_t = g_strconcat (keys, " size=1x16 uv=0,2.5,1,-1.5", NULL);
        TbRgba expected[16];

        for (int i = 0; i < 16; i++)
          expected[i] = rows[r][1][i] == 'B' ? RED : texels[rows[r][1][i] - '0'];
        assert_frame (draw, across, along_s, expected, 0);
        assert_frame (draw, up, along_t, expected, 0);
      }
}

/* GL_CLAMP gives half border at and beyond an edge and three quarters at a corner, and starts to leak half a
 * texel inside. GL_CLAMP_TO_BORDER agrees inside, and is all border half a texel outside. */
static void
check_legacy_clamp (TbTestDraw draw)
{
  g_autoptr (TbImage) image = new_flat (1, GREY (200));

  assert_frame (draw, image, "wrap=clamp border-color=#000000 uv=-1,-1,2,2 size=3x3",
                (TbRgba[]){ GREY (50), GREY (100), GREY (50), GREY (100), GREY (200), GREY (100), GREY (50),
                            GREY (100), GREY (50) },
                0);
  assert_pixel (draw, image, "wrap=clamp border-color=#000000 uv=-1,-1,2,2 pan=0.25,0", GREY (150), 0);
  assert_pixel (draw, image, "wrap=clamp-to-border border-color=#000000 uv=-1,-1,2,2 pan=0.25,0", GREY (150),
                0);
  assert_pixel (draw, image, "wrap=clamp-to-border border-color=#000000 uv=-1,-1,2,2 pan=0.75,0", GREY (50),
                0);
  assert_pixel (draw, image, "wrap=clamp-to-border border-color=#000000 uv=-1,-1,2,2 pan=1,0", BLACK, 0);
}

/* floor() sends a tie to the texel on the right or above. A centre on a quad's edge goes the same way. */
static void
check_texel_ties (TbTestDraw draw)
{
  g_autoptr (TbImage) image = tb_test_image_new (2, 2, (TbRgba[]){ RED, GREEN, BLUE, WHITE });

  assert_frame (draw, image, "size=3x3 mag-filter=nearest",
                (TbRgba[]){ BLACK, BLACK, BLACK, RED, GREEN, BLACK, BLUE, WHITE, BLACK }, 0);
}

/* λ = 0 magnifies, whatever the filters. */
static void
check_switch_over (TbTestDraw draw)
{
  g_autoptr (TbImage) image = tb_test_image_new (2, 1, (TbRgba[]){ BLACK, GREY (200) });

  assert_pixel (draw, image, "pan=0.25,0 min-filter=nearest-mipmap-nearest", GREY (150), 0);
  assert_pixel (draw, image, "pan=0.25,0 min-filter=nearest-mipmap-nearest lod-bias=0.01", GREY (200), 0);
  assert_pixel (draw, image, "pan=0.25,0 min-filter=nearest zoom=8 min-lod=0.01", GREY (200), 0);
  assert_pixel (draw, image, "pan=0.25,0 min-filter=nearest zoom=0.125 max-lod=0", GREY (150), 0);
}

/* Tinted, each level of a flat image is one colour of its own, so a pixel tells its level. */
static void
check_levels (TbTestDraw draw)
{
  const struct
  {
    const char *keys;
    double level;
  } cases[] = {
    /* A tie goes to the sharper level. */
    { "min-filter=nearest-mipmap-nearest lod-bias=0.5", 0 },
    { "min-filter=nearest-mipmap-nearest lod-bias=0.51", 1 },
    { "min-filter=nearest-mipmap-nearest lod-bias=1.5", 1 },
    { "min-filter=linear-mipmap-nearest zoom=0.25 lod-bias=0.5", 2 },
    { "min-filter=linear-mipmap-nearest zoom=0.25 lod-bias=1.51", 4 },
    /* ρ is a length, and its logarithm is exact. */
    { "zoom=0.333333333333333", log2 (3) },
    { "zoom=0.25 rotate=45", 2 },
    { "corners=0,0,8,0,8,2,0,2", 3 },
    { "corners=0,0,8,0,8,2,0,2 anisotropy=2", 2 },
    { "corners=0,0,8,0,8,2,0,2 anisotropy=16", 1 },
    /* λ and its limits count from the base level. */
    { "zoom=0.125 base-level=1", 3 },
    { "zoom=4 base-level=2", 2 },
    { "zoom=4 base-level=2 min-lod=1.25", 3.25 },
    { "zoom=0.01 base-level=1 max-lod=1.75", 2.75 },
    { "zoom=0.125 lod-bias=2 max-lod=4", 4 },
    { "zoom=0.01 max-level=3", 3 },
    { "zoom=0.01 lod-bias=16", 6 },
    { "zoom=0.125 min-filter=linear base-level=1 max-level=0", 1 },
  };
  g_autoptr (TbImage) image = new_flat (64, BLACK);
  TbScene tinted = tb_test_scene ("tint-levels=true");
  g_autoptr (TbTexture) texture = tb_texture_new (image, &tinted, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *keys = g_strconcat ("tint-levels=true ", cases[i].keys, NULL);
      TbRgba sharper = texture->levels[(int) floor (cases[i].level)]->texels[0];
      TbRgba softer = texture->levels[(int) ceil (cases[i].level)]->texels[0];
      double share = cases[i].level - floor (cases[i].level);
      TbRgba expected = 0;

      for (int c = 0; c < 4; c++)
        expected |=
            (TbRgba) lround ((1 - share) * tb_rgba_channel (sharper, c) + share * tb_rgba_channel (softer, c))
            << 8 * c;
      assert_pixel (draw, image, keys, expected, share > 0);
    }
}

/* Two samples lie a sixth of the footprint either side: a third of a texel from the centre of a white line.
 */
static void
check_anisotropy (TbTestDraw draw)
{
  g_autoptr (TbImage) image = tb_test_image_new (3, 1, (TbRgba[]){ BLACK, WHITE, BLACK });

  assert_pixel (draw, image, "corners=-0.5,0,1.5,0,1.5,1,-0.5,1 anisotropy=16", GREY (170), 0);
}

static void
check_incomplete (TbTestDraw draw)
{
  g_autoptr (TbImage) image = new_flat (4, TB_RGBA (255, 255, 255, 100));

  assert_pixel (draw, image, "zoom=4 base-level=1 max-level=0", BLACK, 0);
  assert_pixel (draw, image, "base-level=3 min-filter=nearest", BLACK, 0);
  assert_pixel (draw, image, "base-level=2", TB_RGBA (255, 255, 255, 100), 0);
}

static void
check_formats (TbTestDraw draw)
{
  g_autoptr (TbImage) ramp = tb_test_image_new (2, 1, (TbRgba[]){ TB_RGBA (0, 0, 0, 0), WHITE });
  g_autoptr (TbImage) flat = new_flat (1, TB_RGBA (100, 100, 100, 100));

  /* A quarter of the light is code 136.96. Alpha and the border colour are linear: 51 is a fifth, or 123.55.
   */
  assert_pixel (draw, ramp, "format=srgb8-alpha8 pan=-0.25,0", TB_RGBA (137, 137, 137, 64), 0);
  assert_pixel (draw, flat, "format=srgb8-alpha8 wrap=clamp-to-border border-color=#333333 uv=2,2,3,3",
                GREY (124), 1);

  /* 12/31, 25/63 and 6/15. A format with no alpha takes it from the border too. */
  assert_pixel (draw, flat, "format=rgb565", TB_RGBA (99, 101, 99, 255), 0);
  assert_pixel (draw, flat, "format=rgba4444", TB_RGBA (102, 102, 102, 102), 0);
  assert_pixel (draw, flat, "format=rgb565 wrap=clamp-to-border border-color=#ff000000 uv=2,2,3,3", RED, 0);
}

/* Alpha is a fifth, and the background's is two fifths. */
static void
check_blending (TbTestDraw draw)
{
  g_autoptr (TbImage) image = new_flat (1, TB_RGBA (200, 50, 0, 51));

  assert_pixel (draw, image, "background=#64646466 blend=straight", TB_RGBA (120, 90, 80, 133), 0);
  assert_pixel (draw, image, "background=#64646466 blend=premultiplied", TB_RGBA (255, 130, 80, 133), 0);
  assert_pixel (draw, image, "background=#64646466 blend=cutout cutoff=0.2", TB_RGBA (200, 50, 0, 255), 0);
  assert_pixel (draw, image, "background=#64646466 blend=cutout cutoff=0.21", TB_RGBA (100, 100, 100, 102),
                0);
  assert_pixel (draw, image, "background=#64646466 blend=off", TB_RGBA (200, 50, 0, 51), 0);

  /* Over white, in linear light: 0.9155, 0.8064 and 0.8. */
  assert_pixel (draw, image, "background=#ffffff blend=straight format=srgb8-alpha8",
                TB_RGBA (245, 232, 231, 255), 0);
}

static void
run_case (gconstpointer data)
{
  const Case *test = data;

  test->check (test->draw);
}

static void
add (const char *name, void (*check) (TbTestDraw draw))
{
  g_autofree char *of_oracle = g_strconcat ("/sampling/oracle/", name, NULL);
  g_autofree char *of_reference = g_strconcat ("/sampling/reference/", name, NULL);

  g_test_add_data_func_full (of_oracle, g_memdup2 (&(Case){ tb_test_draw_oracle, check }, sizeof (Case)),
                             run_case, g_free);
  g_test_add_data_func_full (
      of_reference, g_memdup2 (&(Case){ tb_test_draw_reference, check }, sizeof (Case)), run_case, g_free);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("orientation", check_orientation);
  add ("horizon", check_horizon);
  add ("wrap-table", check_wrap_table);
  add ("legacy-clamp", check_legacy_clamp);
  add ("texel-ties", check_texel_ties);
  add ("switch-over", check_switch_over);
  add ("levels", check_levels);
  add ("anisotropy", check_anisotropy);
  add ("incomplete", check_incomplete);
  add ("formats", check_formats);
  add ("blending", check_blending);
  return tb_test_run ();
}
