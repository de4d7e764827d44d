/* The bugs that engine habits cause, with figures worked out by hand, on the oracle, the reference and the
 * driver. */
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "text/tb-explanation.h"

#define BLACK TB_RGBA (0, 0, 0, 255)
#define WHITE TB_RGBA (255, 255, 255, 255)
#define RED TB_RGBA (255, 0, 0, 255)

#define GAPS "layout=grid grid=11x1 zoom=0.7 size=300x4 background=#000000 "
#define EDGE "uv=0.5,0,1,1 mag-filter=nearest zoom=4 size=80x8 pan=-0.175,0 background=#000000 "
#define JUMP "uv=0,0,4,4 wrap=repeat zoom=1 size=16x4 solid-levels=true "

typedef struct
{
  const char *name;
  TbTestDraw draw;
} Side;

static TbImage *
draw (gconstpointer side, TbImage *image, TbScene scene)
{
  return ((const Side *) side)->draw (image, &scene);
}

/* Two by two cells, or two side by side. */
static TbImage *
new_sheet (int cell, int n_rows, const TbRgba *colors)
{
  TbImage *sheet = tb_image_new (2 * cell, n_rows * cell);

  for (int y = 0; y < sheet->height; y++)
    for (int x = 0; x < sheet->width; x++)
      tb_image_get_row (sheet, y)[x] = colors[y / cell * 2 + x / cell];
  return sheet;
}

static int
count_gaps (gconstpointer side, const char *snap)
{
  g_autoptr (TbImage) tile = new_sheet (16, 2, (TbRgba[]){ WHITE, WHITE, WHITE, WHITE });
  g_autoptr (TbImage) frame = draw (side, tile, tb_test_scene (GAPS "snap=%s", snap));
  const TbRgba *row = tb_image_get_row (frame, 2);
  int n_runs = 0;

  for (int x = 1; x < frame->width; x++)
    n_runs += row[x] == WHITE && row[x - 1] == BLACK;
  return n_runs - 1;
}

/* Ten steps of 22.4 pixels make 224, and ten quads of 22 leave four over. */
static void
test_gaps (gconstpointer side)
{
  g_assert_cmpint (count_gaps (side, "round"), ==, 4);
  g_assert_cmpint (count_gaps (side, "floor-ceil"), ==, 0);
  g_assert_cmpint (count_gaps (side, "off"), ==, 0);
}

static void
test_camera (gconstpointer side)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (8, 8, FALSE, 1);
  g_autoptr (TbImage) whole = draw (side, image, tb_test_scene ("size=40x40 zoom=4 pan=0.25,-0.5"));
  g_autoptr (TbImage) snapped =
      draw (side, image, tb_test_scene ("size=40x40 zoom=4 pan=0.13,-0.6 snap=camera"));

  g_assert_cmpint (tb_test_image_distance (whole, snapped), <=, 1);

  /* As Phaser's Camera.preRender() does: the floor in texels, though that is half a pixel here. */
  g_autoptr (TbImage) floored = draw (side, image, tb_test_scene ("size=40x40 zoom=2.5 pan=1,-1"));
  g_autoptr (TbImage) on_texel =
      draw (side, image, tb_test_scene ("size=40x40 zoom=2.5 pan=1.9,-0.1 snap=texel"));
  g_assert_cmpint (tb_test_image_distance (floored, on_texel), <=, 1);
}

/* The quad begins at x = 8.7, so it covers one sample of pixel 8, whose centre is in the red cell. */
static void
test_extrapolation (gconstpointer side)
{
  g_autoptr (TbImage) sheet = new_sheet (16, 1, (TbRgba[]){ RED, BLACK });
  g_autoptr (TbImage) plain = draw (side, sheet, tb_test_scene (EDGE));
  g_autoptr (TbImage) centre = draw (side, sheet, tb_test_scene (EDGE "msaa=4"));
  g_autoptr (TbImage) centroid = draw (side, sheet, tb_test_scene (EDGE "msaa=4 centroid=true"));

  if (((const Side *) side)->draw == tb_test_draw_gpu
      && !tb_driver_get_info (tb_runtime_get_driver (tb_test_get_runtime (), NULL))->has_msaa)
    {
      g_test_skip ("The driver has no MSAA");
      return;
    }
  for (int y = 0; y < 8; y++)
    {
      g_assert_cmphex (tb_image_get_row (plain, y)[8], ==, BLACK);
      g_assert_cmpint (tb_rgba_distance (tb_image_get_row (centre, y)[8], TB_RGBA (64, 0, 0, 255)), <=, 1);
      g_assert_cmphex (tb_image_get_row (centre, y)[9], ==, BLACK);
      g_assert_cmphex (tb_image_get_row (centroid, y)[8], ==, BLACK);
    }
}

/* A bit for each column that reads level 8. The others must read level 0. */
static guint
find_line (gconstpointer side, const char *keys)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, FALSE, 2);
  g_autoptr (TbImage) frame = draw (side, image, tb_test_scene (JUMP "%s", keys));
  guint columns = 0;

  for (int x = 0; x < frame->width; x++)
    {
      int level = (tb_rgba_channel (tb_image_get_row (frame, 1)[x], 1) + TB_SOLID_LEVEL_STEP / 2)
                  / TB_SOLID_LEVEL_STEP;

      g_assert_true (level == 0 || level == 8);
      columns |= (guint) (level == 8) << x;
    }
  return columns;
}

static void
test_jump (gconstpointer side)
{
  g_assert_cmphex (find_line (side, "shader-wrap=fract pan=1,100"), ==, 3 << 6);
  g_assert_cmphex (find_line (side, "shader-wrap=fract pan=0,100"), ==, 0);
  g_assert_cmphex (find_line (side, "shader-wrap=fract-grad pan=1,100"), ==, 0);
}

static int
count_wrong_columns (gconstpointer side, const char *keys)
{
  g_autoptr (TbImage) image = tb_image_new (4096, 1);
  int count = 0;

  for (int x = 0; x < 4096; x++)
    image->texels[x] = BLACK | x;

  g_autoptr (TbImage) frame =
      draw (side, image, tb_test_scene ("size=4096x1 zoom=1 mag-filter=nearest min-filter=nearest %s", keys));
  for (int x = 0; x < 4096; x++)
    count += frame->texels[x] != image->texels[x];
  return count;
}

/* Every other column is wrong from s = ¼ on. The last rounds to s = 1, which clamping forgives. */
static void
test_half (gconstpointer side)
{
  g_assert_cmpint (count_wrong_columns (side, "uv-precision=full"), ==, 0);
  g_assert_cmpint (count_wrong_columns (side, "uv-precision=half wrap=repeat"), ==, 1536);
  g_assert_cmpint (count_wrong_columns (side, "uv-precision=half"), ==, 1535);
}

/* The colours of a block lie on a line, and these four do not. */
static void
test_blocks (gconstpointer side)
{
  static const TbRgba colors[] = { RED, TB_RGBA (0, 255, 0, 255), TB_RGBA (0, 0, 255, 255), WHITE };

  for (int i = 0; i < 4; i++)
    {
      int cell = i % 2 ? 18 : 16;
      g_autoptr (TbImage) sheet = new_sheet (cell, 2, colors);
      TbScene scene = tb_test_scene ("size=64x64 zoom=8 mag-filter=nearest");
      g_autoptr (TbImage) plain = draw (side, sheet, scene);

      scene.recipe.format = i < 2 ? TB_FORMAT_BC1 : TB_FORMAT_BC3;
      g_autoptr (TbImage) compressed = draw (side, sheet, scene);
      if (cell == 18)
        g_assert_cmpint (tb_test_image_distance (plain, compressed), >, 80);
      else
        g_assert_cmpint (tb_test_image_distance (plain, compressed), <=, 2);
    }
}

static TbImage *
draw_ideal (TbImage *image, TbScene scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (TbDrawList) ideal = tb_draw_list_new_ideal (list, NULL, NULL);

  return tb_runtime_draw_reference (ideal, NULL);
}

static void
test_ideal (void)
{
  static const char *const layouts[] = { "quad uv=-1,-1,2,2", "grid", "split tile-size=16",
                                         "atlas cell=8x8" };
  static const char *const habits[] = { "msaa=4", "shader-wrap=fract", "uv-precision=half", "snap=round",
                                        "format=bc1" };
  g_autoptr (TbImage) image = tb_test_image_new_noise (40, 40, TRUE, 3);

  for (gsize l = 0; l < G_N_ELEMENTS (layouts); l++)
    for (gsize h = 0; h < G_N_ELEMENTS (habits); h++)
      {
        g_autofree char *keys = g_strconcat ("size=70x60 zoom=1.3 wrap=repeat layout=", layouts[l], NULL);
        g_autoptr (TbImage) without = draw_ideal (image, tb_test_scene ("%s", keys));
        g_autoptr (TbImage) with = draw_ideal (image, tb_test_scene ("%s %s", keys, habits[h]));

        g_assert_cmpint (tb_test_image_distance (with, without), ==, 0);
      }
}

static gboolean
mentions (TbImage *image, TbScene scene, int x, const char *words)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  gboolean is_found = FALSE;
  TbTrace trace;

  tb_trace_init (&trace, list, x, 1);
  for (TbStep step = 0; step < TB_N_STEPS; step++)
    {
      g_autofree char *text = tb_explanation_dup_step (&trace, list, step);
      is_found |= text && strstr (text, words);
    }
  return is_found;
}

static void
test_explanations (void)
{
  g_autoptr (TbImage) sheet = new_sheet (16, 1, (TbRgba[]){ RED, BLACK });
  int n_gaps = 0;

  g_assert_true (mentions (sheet, tb_test_scene (EDGE "msaa=4"), 8, "covers 1 of the pixel’s 4 samples"));
  g_assert_true (mentions (sheet, tb_test_scene (EDGE "msaa=4"), 8, "the pixel is 64 0 0 255"));
  g_assert_true (mentions (sheet, tb_test_scene (EDGE "msaa=4 centroid=true"), 8, "Centroid"));
  g_assert_false (mentions (sheet, tb_test_scene (EDGE "msaa=4"), 9, "MSAA"));
  g_assert_true (mentions (sheet, tb_test_scene (JUMP "shader-wrap=fract pan=1,8"), 6, "jumps"));
  g_assert_false (mentions (sheet, tb_test_scene (JUMP "shader-wrap=fract pan=1,8"), 8, "jumps"));
  g_assert_true (mentions (sheet, tb_test_scene (EDGE "uv-precision=half"), 20, "16-bit"));
  g_assert_true (mentions (sheet, tb_test_scene (EDGE "snap=camera"), 20, "moved the camera"));
  g_assert_true (mentions (sheet, tb_test_scene (EDGE "format=bc1"), 20, "block compression"));
  for (int x = 30; x < 270; x++)
    n_gaps += mentions (sheet, tb_test_scene (GAPS "snap=round"), x, "gap");
  g_assert_cmpint (n_gaps, ==, 4);
}

/* As they stand, these settings crash llvmpipe 22.3. */
static void
test_anisotropic_gradients (void)
{
  g_autoptr (TbImage) image = tb_test_image_new (1, 1, &(TbRgba){ RED });
  TbScene scene = tb_test_scene ("size=8x8 anisotropy=8 min-filter=nearest shader-wrap=fract-grad");
  g_autoptr (TbImage) frame = tb_test_draw_gpu (image, &scene);

  g_assert_cmpint (tb_rgba_distance (tb_image_get_row (frame, 4)[4], RED), <=, 1);
}

int
main (int argc, char **argv)
{
  static const Side sides[] = {
    { "reference", tb_test_draw_reference },
    { "gpu", tb_test_draw_gpu },
    { "oracle", tb_test_draw_oracle },
  };
  static const struct
  {
    const char *name;
    GTestDataFunc func;
    int n_sides;
  } cases[] = {
    { "gaps", test_gaps, 3 }, { "camera", test_camera, 3 }, { "extrapolation", test_extrapolation, 3 },
    { "jump", test_jump, 3 }, { "half", test_half, 3 },     { "blocks", test_blocks, 2 },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (int side = 0; side < cases[i].n_sides; side++)
      {
        g_autofree char *path = g_strdup_printf ("/habits/%s/%s", cases[i].name, sides[side].name);
        g_test_add_data_func (path, &sides[side], cases[i].func);
      }
  g_test_add_func ("/habits/ideal", test_ideal);
  g_test_add_func ("/habits/explanations", test_explanations);
  g_test_add_func ("/habits/anisotropic-gradients", test_anisotropic_gradients);
  return tb_test_run ();
}
