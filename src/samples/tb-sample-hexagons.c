/* Four hexagons whose soft edges meet exactly, and a map of them. */
#include <math.h>

#include "samples/tb-sample-private.h"

#define CELL 64
#define WIDTH 56 /* between the upright sides */
#define SIDE 30
#define COLUMNS 9
#define ROWS 10
#define SUBSAMPLES 8

static float
find_coverage (int i, int j)
{
  int inside = 0;

  for (int across = 0; across < SUBSAMPLES; across++)
    for (int up = 0; up < SUBSAMPLES; up++)
      {
        double x = fabs (i + (across + 0.5) / SUBSAMPLES - CELL / 2.0);
        double y = fabs (j + (up + 0.5) / SUBSAMPLES - CELL / 2.0);

        inside += x < WIDTH / 2.0 && y < SIDE - x * SIDE / WIDTH;
      }
  return (float) inside / (SUBSAMPLES * SUBSAMPLES);
}

static TbPaint
paint_hexagon (int i, int j, gconstpointer data)
{
  static const int grounds[2][2] = { { 0x8cc265, 0x86bd62 }, { 0xe6d49a, 0x7db8dd } };
  TbPaint paint = TB_PAINT (grounds[j / CELL][i / CELL]);
  float coverage = find_coverage (i % CELL, j % CELL);

  if (coverage == 1)
    paint = tb_paint_shade (paint, 0.98F + 0.03F * tb_sample_random (i / 2, j / 2, 11));
  paint[3] = 255 * coverage;
  return paint;
}

TbImage *
tb_sample_generate_hexagons (void)
{
  return tb_sample_paint (2 * CELL, paint_hexagon, NULL);
}

/* An island: water, then sand, then two kinds of grass. */
static int
choose_cell (double x, double y, guint32 bits)
{
  double distance = hypot (x / (COLUMNS * WIDTH) - 0.5, y / (ROWS * 1.5 * SIDE) - 0.45);

  if (distance > 0.32)
    return 1;
  return distance > 0.19 ? 0 : 2 + (int) (bits & 1);
}

void
tb_sample_map_hexagons (TbAsset *asset)
{
  asset->materials[0]->regions = tb_regions_new ();
  asset->materials[0]->regions->grid = (TbGrid){ { CELL, CELL } };
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++)
      {
        double x = (column + row % 2 / 2.0) * WIDTH;
        double y = row * 1.5 * SIDE;
        TbFace face = { choose_cell (x, y, tb_sample_hash (column, row, 3)), 0, x, y, CELL, CELL, 1 };

        g_array_append_val (asset->faces, face);
        asset->extent[0] = MAX (asset->extent[0], x + CELL);
        asset->extent[1] = y + CELL;
      }
}
