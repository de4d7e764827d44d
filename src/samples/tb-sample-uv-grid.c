/* Eight by eight cells, named as on a chessboard: letters along s, digits along t, A1 at the origin. */
#include <math.h>

#include "samples/tb-glyph.h"
#include "samples/tb-sample-private.h"

#define CELLS 8
#define CELL 128
#define RULING 16

static const char *const letters[CELLS] = {
  "00283850 1242", "04445351400008485755 5544", "5748180701104051", "00083856523000", "58080050 0444",
  "580800 0444",   "57481807011040515434",      "0008 5058 0454",
};
static const char arrow_right[] = "0494 769472";
static const char arrow_up[] = "4049 274967";
static const char letter_s[] = "4536160504133342413010 1001";
static const char letter_t[] = "18112030 0636";

static float
cover_label (int column, int row, float u, float v)
{
  const float scale = 4.5F, gap = 6, half_width = 2.6F;
  float y = v - (CELL - TB_GLYPH_HEIGHT * scale) / 2;

  if (u < CELL / 2.0F)
    return tb_glyph_cover (letters[column], u - (CELL / 2.0F - gap - TB_GLYPH_WIDTH * scale), y, scale,
                           half_width);
  return tb_glyph_cover (tb_glyph_digits[row + 1], u - (CELL / 2.0F + gap), y, scale, half_width);
}

/* The bottom row of cells points along s, and the left column along t. */
static float
cover_axes (int column, int row, float u, float v)
{
  const float scale = 2.5F, half_width = 1.2F;
  float s = row > 0 ? 0
                    : fmaxf (tb_glyph_cover (letter_s, u - 44, v - 13, scale, half_width),
                             tb_glyph_cover (arrow_right, u - 62, v - 10, scale, half_width));
  float t = column > 0 ? 0
                       : fmaxf (tb_glyph_cover (letter_t, u - 13, v - 40, scale, half_width),
                                tb_glyph_cover (arrow_up, u - 7, v - 66, scale, half_width));

  return fmaxf (s, t);
}

static TbPaint
paint_grid (int i, int j, gconstpointer data)
{
  const TbPaint white = TB_PAINT (0xffffff), black = TB_PAINT (0x161a2b);
  int column = i / CELL, row = j / CELL, x = i % CELL, y = j % CELL;
  float s = (float) column / (CELLS - 1), t = (float) row / (CELLS - 1);
  float u = (float) x + 0.5F, v = (float) y + 0.5F;
  gboolean is_light = (column + row) % 2;

  TbPaint paint = tb_paint_mix (tb_paint_mix (TB_PAINT (0x2d4fc4), TB_PAINT (0xe0356f), s),
                                tb_paint_mix (TB_PAINT (0x0fb5a6), TB_PAINT (0xf7b019), s), t);
  paint = is_light ? tb_paint_mix (paint, white, 0.55F) : tb_paint_shade (paint, 0.86F);

  TbPaint ink = is_light ? black : white;
  if (x == 0 || y == 0 || x == CELL - 1 || y == CELL - 1)
    return black;
  if (x % RULING == 0 || y % RULING == 0)
    paint = tb_paint_mix (paint, ink, 0.13F);
  return tb_paint_mix (paint, ink, fmaxf (cover_label (column, row, u, v), cover_axes (column, row, u, v)));
}

TbImage *
tb_sample_generate_uv_grid (void)
{
  return tb_sample_paint (CELLS * CELL, paint_grid, NULL);
}
