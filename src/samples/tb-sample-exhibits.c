/* Small pictures, each made to show one bug of the gallery as plainly as it can be shown. */
#include <math.h>

#include "image/tb-cube.h"
#include "samples/tb-sample-private.h"

#define BRICKS_SIZE 256
#define BRICK_WIDTH 64
#define BRICK_HEIGHT 32

#define SAND_SIZE 128
#define TREE_SIZE 16
#define WEAVE_SIZE 512
#define STUD_PITCH 32

/* The swatches and the spaced sheet have cells 18 texels apart. */
#define SHEET_CELLS 8
#define SHEET_PITCH 18

#define MEADOW_CELLS 24
#define MEADOW_PITCH 36

/* It tiles, and its edges run through the middle of bricks that are far from its mean colour. */
static TbPaint
paint_bricks (int i, int j, gconstpointer data)
{
  int v = (j + BRICK_HEIGHT / 2) % BRICKS_SIZE;
  int course = v / BRICK_HEIGHT;
  int u = (i + BRICK_WIDTH / 4 + course % 2 * BRICK_WIDTH / 2) % BRICKS_SIZE;
  int across = ABS (2 * (u % BRICK_WIDTH) + 1 - BRICK_WIDTH);
  int down = ABS (2 * (v % BRICK_HEIGHT) + 1 - BRICK_HEIGHT);
  float inside = (float) MIN (BRICK_WIDTH - across, BRICK_HEIGHT - down) / 2;
  TbPaint brick =
      tb_paint_mix (TB_PAINT (0x5a1a14), TB_PAINT (0x8c3018), tb_sample_random (u / BRICK_WIDTH, course, 1));

  brick = tb_paint_shade (brick, 0.96F + 0.08F * tb_sample_random (i, j, 2));
  return tb_paint_mix (TB_PAINT (0xf0e8d8), brick, (inside - 3) / 2);
}

TbImage *
tb_sample_generate_bricks (void)
{
  return tb_sample_paint (BRICKS_SIZE, paint_bricks, NULL);
}

/* The ground fills the bottom row, and the top row is clear. */
static TbPaint
paint_tree (int i, int j, gconstpointer data)
{
  float radius = hypotf ((float) i - 7.5F, (float) j - 8.5F);
  TbPaint paint = tb_paint_mix (TB_PAINT (0x1f6b35), TB_PAINT (0x6fb944), (float) (j - i + 6) / 14);

  if (j < 2)
    return TB_PAINT (0x4a2c14);
  if (radius < 4.6F)
    return paint;
  if (j < 5 && (i == 7 || i == 8))
    return TB_PAINT (0x6b4423);

  paint[3] = 0;
  return paint;
}

TbImage *
tb_sample_generate_tree (void)
{
  return tb_sample_paint (TREE_SIZE, paint_tree, NULL);
}

/* Rings of a one-texel checker, between rings of the grey that gives as much light. */
static TbPaint
paint_weave (int i, int j, gconstpointer data)
{
  float radius = hypotf ((float) i + 0.5F - WEAVE_SIZE / 2.0F, (float) j + 0.5F - WEAVE_SIZE / 2.0F);

  if ((int) (radius / 48) % 2)
    return TB_PAINT (0xbcbcbc);
  return (i + j) % 2 ? TB_PAINT (0xffffff) : TB_PAINT (0x000000);
}

TbImage *
tb_sample_generate_weave (void)
{
  return tb_sample_paint (WEAVE_SIZE, paint_weave, NULL);
}

/* The normals of round studs on a plane. */
static TbPaint
paint_studs (int i, int j, gconstpointer data)
{
  float x = ((float) (i % STUD_PITCH) + 0.5F) / STUD_PITCH * 2 - 1;
  float y = ((float) (j % STUD_PITCH) + 0.5F) / STUD_PITCH * 2 - 1;
  TbPaint normal =
      hypotf (x, y) < 0.8F ? (TbPaint){ x, y, sqrtf (1 - x * x - y * y), 1 } : (TbPaint){ 0, 0, 1, 1 };

  return (normal + 1) * 127.5F;
}

TbImage *
tb_sample_generate_studs (void)
{
  return tb_sample_paint (4 * STUD_PITCH, paint_studs, NULL);
}

/* No three of the four lie on a line, so no compressed block can hold them. */
static TbPaint
paint_swatches (int i, int j, gconstpointer data)
{
  static const int colors[] = { 0xff2810, 0x10c721, 0x1841ff, 0xffe308 };

  return TB_PAINT (colors[i / SHEET_PITCH % 2 + j / SHEET_PITCH % 2 * 2]);
}

TbImage *
tb_sample_generate_swatches (void)
{
  return tb_sample_paint (SHEET_CELLS * SHEET_PITCH, paint_swatches, NULL);
}

/* Cells of 16 with a margin of 1 and a spacing of 2, each with a disc in its middle. */
static TbPaint
paint_spaced_sheet (int i, int j, gconstpointer data)
{
  float u = (float) (i % SHEET_PITCH) - 8.5F;
  float v = (float) (j % SHEET_PITCH) - 8.5F;
  float random = tb_sample_random (i / SHEET_PITCH, j / SHEET_PITCH, 3);

  if (fmaxf (fabsf (u), fabsf (v)) > 8)
    return TB_PAINT (0xff00ff);
  if (hypotf (u, v) < 2.5F + 2.5F * random)
    return tb_paint_mix (TB_PAINT (0xf6d55c), TB_PAINT (0xf4f1e6), random);
  return tb_paint_shade (TB_PAINT (0x2f7d5b), 0.94F + 0.12F * tb_sample_random (i, j, 4));
}

TbImage *
tb_sample_generate_spaced_sheet (void)
{
  return tb_sample_paint (SHEET_CELLS * SHEET_PITCH, paint_spaced_sheet, NULL);
}

/* Cells of grass, 32 texels a side with a margin of 2 and a spacing of 4. Each is extruded by one texel, and
 * the rest is black, as a packer leaves it. */
static TbPaint
paint_meadow (int i, int j, gconstpointer data)
{
  int u = i % MEADOW_PITCH;
  int v = j % MEADOW_PITCH;

  if (MIN (u, v) == 0 || MAX (u, v) == MEADOW_PITCH - 1)
    return TB_PAINT (0x000000);

  int x = i - u + CLAMP (u, 2, MEADOW_PITCH - 3);
  int y = j - v + CLAMP (v, 2, MEADOW_PITCH - 3);
  if (tb_sample_random (x / 2, y / 2, 5) < 0.008F)
    return TB_PAINT (0xf6e98c);
  return tb_paint_mix (TB_PAINT (0x79bd4c), TB_PAINT (0x9ad363), tb_sample_random (x, y / 2, 6));
}

TbImage *
tb_sample_generate_meadow (void)
{
  return tb_sample_paint (MEADOW_CELLS * MEADOW_PITCH, paint_meadow, NULL);
}

/* Ripples in sand, lit from one corner as a photograph would be. */
static TbPaint
paint_sand (int i, int j, gconstpointer data)
{
  float ripple = sinf (0.3F * (float) j + 0.06F * (float) i + 1.5F * sinf (0.07F * (float) i));
  float light = 0.62F + 0.25F * (float) (i + j) / SAND_SIZE + 0.05F * ripple;

  return tb_paint_shade (TB_PAINT (0xd9b877), light + 0.04F * tb_sample_random (i, j, 7));
}

TbImage *
tb_sample_generate_sand (void)
{
  return tb_sample_paint (SAND_SIZE, paint_sand, NULL);
}

/* The top face has a pale rim, as it gets from being resized on a white canvas. */
TbImage *
tb_sample_generate_rimmed_sky (void)
{
  TbImage *cross = tb_sample_generate_sky ();
  int side = tb_cube_get_side (cross);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      if (MIN (x, y) == 0 || MAX (x, y) == side - 1)
        tb_image_get_row (cross, y)[side + x] = TB_RGBA (240, 240, 240, 255);
  return cross;
}
