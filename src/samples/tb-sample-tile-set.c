/* Sixteen kinds of ground in pixel art. Each repeats with its own cell, and differs sharply from the cells
 * beside it in the sheet, so that a stray texel is easy to see. */
#include <math.h>

#include "samples/tb-sample-private.h"

#define CELL 16
#define COLUMNS 4
#define N_SHADES 5
#define ACCENT 5

/* A pattern gives a texel's shade: 0 is the darkest, and past the lightest comes an accent. x and y count
 * from the cell's top left. */
typedef int (*Pattern) (int x, int y, guint32 seed);

static float
chance (int x, int y, guint32 seed)
{
  return tb_sample_random (x & (CELL - 1), y & (CELL - 1), seed);
}

static double
wave (int position, int periods)
{
  return sin (2 * G_PI * periods * position / CELL);
}

/* The nearest of some scattered points. */
typedef struct
{
  double dx, dy; /* from it */
  double gap;    /* how much further the next one is */
  float luck;
} Stone;

static Stone
find_stone (int x, int y, int per_side, guint32 seed)
{
  double pitch = (double) CELL / per_side;
  double nearest[2] = { INFINITY, INFINITY };
  Stone stone = { 0 };

  for (int n = 0; n < per_side * per_side; n++)
    {
      int row = n / per_side;
      double dx = remainder (x - (n % per_side + 0.5 * (row % 2) + 0.5 * chance (n, 0, seed)) * pitch, CELL);
      double dy = remainder (y - (row + 0.3 + 0.5 * chance (n, 1, seed)) * pitch, CELL);
      double distance = hypot (dx, dy);

      nearest[1] = MIN (nearest[1], MAX (distance, nearest[0]));
      if (distance < nearest[0])
        {
          nearest[0] = distance;
          stone = (Stone){ dx, dy, 0, chance (n, 2, seed) };
        }
    }
  stone.gap = nearest[1] - nearest[0];
  return stone;
}

static int
grass (int x, int y, guint32 seed)
{
  for (int down = -1; down < 2; down++)
    if (chance (x, y + down, seed) < 0.06F)
      return (const int[]){ 1, 4, 3 }[down + 1];
  return chance (x / 2, y, seed + 1) < 0.15F ? 1 : 2;
}

static int
meadow (int x, int y, guint32 seed)
{
  Stone flower = find_stone (x, y, 2, seed);
  long across = labs (lround (flower.dx));
  long down = lround (flower.dy);

  if (across + labs (down) <= 1)
    return across || down ? ACCENT : 4;
  return across + labs (down - 1) <= 1 ? 0 : MIN (grass (x, y, seed), 3);
}

static int
water (int x, int y, guint32 seed)
{
  int band = y / 4;
  int row = (y + (int) lround (0.9 * wave (x + band * 5, 2)) + CELL) % 4;
  gboolean is_lit = (x + band * 7 + (int) seed) % CELL < 9;

  if (row == 1)
    return is_lit ? 3 + (chance (x / 2, y, seed) < 0.4F) : 2;
  return row == 2 && is_lit ? 1 : 2;
}

static int
dunes (int x, int y, guint32 seed)
{
  int row = (y + (int) lround (1.6 * wave (x, 1)) + CELL) % 8;

  if (chance (x, y, seed) < 0.04F)
    return 1;
  return (const int[]){ 3, 4, 1, 2, 2 + (x + y) % 2, 3, 3, 3 }[row];
}

static int
cobbles (int x, int y, guint32 seed)
{
  Stone stone = find_stone (x, y, 3, seed);
  double light = -(stone.dx + stone.dy);

  if (stone.gap < 0.8)
    return 0;
  if (stone.gap < 2.2 && fabs (light) > 1)
    return light > 0 ? 4 : 1;
  return stone.luck < 0.5F ? 2 : 3;
}

static int
lava (int x, int y, guint32 seed)
{
  Stone crust = find_stone (x, y, 2, seed);

  if (crust.gap < 3.4)
    return crust.gap < 0.7 ? ACCENT : 4 - (int) ((crust.gap - 0.7) / 0.9);
  return chance (x, y, seed) < 0.3F ? 0 : 1;
}

static int
bricks (int x, int y, guint32 seed)
{
  int along = (x + 2 + y / 4 % 2 * 4) % CELL;
  int row = y % 4;

  if (row == 3 || along % 8 == 7)
    return 0;
  if (row == 0)
    return along % 8 < 5 ? 4 : 3;
  return 2 + (chance (along / 8, y / 4, seed) < 0.5F) - (row == 2 && chance (x, y, seed) < 0.45F);
}

static int
planks (int x, int y, guint32 seed)
{
  int along = (x + y / 4 * 6 + 3) % CELL;
  int row = y % 4;

  if (row == 3 || along == 0)
    return 0;
  if (row == 1 && (along == 2 || along == CELL - 2))
    return 1;
  return (row == 0 ? 4 : 3) - (chance (along / 4, y, seed) < 0.35F);
}

static int
snow (int x, int y, guint32 seed)
{
  Stone drift = find_stone (x, y, 2, seed);
  double ring = hypot (drift.dx / 1.7, drift.dy);

  if (ring < 2.4 && drift.dy > 0)
    return ring > 1.5 ? 1 : 2;
  return ring < 2.4 || chance (x, y, seed) < 0.06F ? 4 : 3;
}

static int
leaves (int x, int y, guint32 seed)
{
  Stone clump = find_stone (x, y, 3, seed);
  int shade = (int) lround (2.2 - 0.45 * clump.dy - 0.25 * clump.dx + chance (x, y, seed) - 0.5);

  return clump.gap < 0.5 && clump.dy > 0 ? 0 : CLAMP (shade, 0, N_SHADES - 1);
}

static int
crystals (int x, int y, guint32 seed)
{
  int across = 2 * (x % 8) - 7;
  int down = 2 * (y % 8) - 7;

  if (abs (across) + abs (down) > 8)
    return abs (across) + abs (down) > 10 ? 1 : 0;
  if (across == -1 && down == -3 && chance (x, y, seed) < 0.8F)
    return ACCENT;
  return 2 + (across < 0) + (down < 0);
}

static int
furrows (int x, int y, guint32 seed)
{
  int across = (x + y / 8 * 4) % 8;

  if ((y % 8 == 2 && (across == 2 || across == 4)) || ((y % 8 == 3 || y % 8 == 4) && across == 3))
    return ACCENT;
  return (const int[]){ 1, 2, 3, 4, 3, 2, 1, 0 }[y % 8]
         + (chance (x / 2, y, seed) < 0.25F ? (y % 8 < 4 && y % 8 ? -1 : 1) : 0);
}

static int
ice (int x, int y, guint32 seed)
{
  Stone floe = find_stone (x, y, 2, seed);

  if (floe.gap < 0.7)
    return 4;
  if (floe.gap < 1.9 && floe.dx + floe.dy < 0)
    return 1;
  return (x + y) % 8 < 2 ? 3 : 2;
}

static int
wheat (int x, int y, guint32 seed)
{
  int height = (y + (int) (chance (x / 2, 0, seed) * 3) + x / 2 % 2 * 4) % 8;

  if (height < 4)
    return 4 - (height + x) % 2 - (height == 3);
  return x % 2 ? (height == 4 ? 0 : 1) : 2;
}

static int
slabs (int x, int y, guint32 seed)
{
  int across = x % 8;
  int down = y % 8;

  if (across == 7 || down == 7)
    return 0;
  if (across == 0 || down == 0)
    return 4;
  if (across == 6 || down == 6)
    return 1;
  return 2 + ((x / 8 + y / 8) % 2 != (chance (x, y, seed) < 0.08F));
}

/* clang-format off */
static const struct
{
  Pattern pattern;
  int colors[N_SHADES + 1];
} grounds[COLUMNS * COLUMNS] = {
  { grass,    { 0x2c6b2f, 0x3f8f35, 0x56ab3c, 0x7bc74a, 0xa8e063 } },
  { lava,     { 0x2a1216, 0x451a1a, 0x8f2314, 0xd6451a, 0xf98a1e, 0xffdb4d } },
  { snow,     { 0x8fa8cc, 0xb0c6e4, 0xcfdff2, 0xe9f1fa, 0xffffff } },
  { water,    { 0x143a85, 0x1a4fa8, 0x2568c8, 0x5aa5ea, 0xc2e8ff } },

  { crystals, { 0x24124a, 0x3a1d6e, 0x6a35b8, 0x9558e0, 0xc495f7, 0xffffff } },
  { dunes,    { 0xb58645, 0xcfa45a, 0xe2bd70, 0xefd28a, 0xfbeab5 } },
  { leaves,   { 0x0c2b24, 0x14452e, 0x1e6337, 0x328543, 0x5cab52 } },
  { bricks,   { 0x4a2226, 0x8a3228, 0xa8402e, 0xc0533a, 0xdd7a55 } },

  { wheat,    { 0x7a5210, 0xa87414, 0xcf9a1c, 0xeec02e, 0xffe474 } },
  { slabs,    { 0x12182b, 0x1f2a47, 0x2c3c61, 0x384c78, 0x566e9e } },
  { planks,   { 0x5a3418, 0x6e4320, 0xb47836, 0xcc9046, 0xe3ae62 } },
  { ice,      { 0x2c8cb0, 0x45aecb, 0x66cde0, 0x98e4ee, 0xe0fbff } },

  { water,    { 0x06514f, 0x0a6e68, 0x0f8c80, 0x3fc2a5, 0xaaf5d8 } },
  { meadow,   { 0x4f8a2a, 0x78ad35, 0x93c541, 0xb2d95a, 0xffd23f, 0xff8fb8 } },
  { furrows,  { 0x2b1810, 0x402416, 0x55321d, 0x6b4226, 0x835533, 0x7fd44a } },
  { cobbles,  { 0x3d3f4c, 0x6d707e, 0x8d909c, 0xa3a6b0, 0xcacdd3 } },
};
/* clang-format on */

static TbPaint
paint_ground (int i, int j, gconstpointer data)
{
  int y = COLUMNS * CELL - 1 - j;
  int cell = y / CELL * COLUMNS + i / CELL;
  int rgb = grounds[cell].colors[grounds[cell].pattern (i % CELL, y % CELL, cell)];

  return TB_PAINT (rgb);
}

TbImage *
tb_sample_generate_tile_set (void)
{
  return tb_sample_paint (COLUMNS * CELL, paint_ground, NULL);
}
