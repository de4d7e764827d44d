/* A map of an island. Heights are 0 at the shore and about 1 on the summits; x and y run from 0 to 1. */
#include <math.h>

#include "base/tb-parallel.h"
#include "samples/tb-sample-private.h"

#define SIZE 1024
#define SEED 14

/* What varies slowly is computed once for each block of this many texels a side. */
#define BLOCK 4
#define N_REGIONS (SIZE / BLOCK + 3)

/* Heights have a ring of one texel round the map, for the slopes at its edge. */
#define N_HEIGHTS (SIZE + 2)

#define LATTICE 64
#define CONTOURS_PER_UNIT 14
#define RELIEF 120.0F /* texels for a height of 1 */

typedef float Region __attribute__ ((vector_size (16)));
enum
{
  REGION_LAND, /* the height before mountains and roughness */
  REGION_MOISTURE,
  REGION_WARP_X,
  REGION_WARP_Y,
};

typedef struct
{
  float gradients[LATTICE + 1][LATTICE + 1][2];
  Region regions[N_REGIONS][N_REGIONS];
  float heights[N_HEIGHTS][N_HEIGHTS];
} Terrain;

typedef struct
{
  float height;
  int rgb;
} Tint;

static const Tint sea_tints[] = {
  { -0.90F, 0x0e2c50 }, { -0.38F, 0x154a78 }, { -0.16F, 0x1e6f9b },
  { -0.06F, 0x2fa6bb }, { -0.02F, 0x6fd3cb }, { 0.00F, 0xb5ead6 },
};
static const Tint land_tints[] = {
  { 0.000F, 0xeee0b6 }, { 0.006F, 0xe2d3a0 }, { 0.013F, 0xaabb7a }, { 0.100F, 0x88a564 },
  { 0.260F, 0x97a168 }, { 0.400F, 0xa69a76 }, { 0.540F, 0x968c80 }, { 0.800F, 0x908f92 },
};

static inline float
ramp (float from, float to, float value)
{
  float x = CLAMP ((value - from) / (to - from), 0.0F, 1.0F);

  return x * x * (3 - 2 * x);
}

static void
seed_gradients (Terrain *terrain)
{
  for (int j = 0; j <= LATTICE; j++)
    for (int i = 0; i <= LATTICE; i++)
      {
        float angle = 2 * (float) G_PI * tb_sample_random (i % LATTICE, j % LATTICE, SEED);

        terrain->gradients[j][i][0] = 1.5F * cosf (angle);
        terrain->gradients[j][i][1] = 1.5F * sinf (angle);
      }
}

/* Gradient noise, from about -1 to 1, for coordinates above -4096. */
static inline float
noise (const Terrain *terrain, float x, float y)
{
  int i = (int) (x + 4096) - 4096, j = (int) (y + 4096) - 4096;
  float u = x - (float) i, v = y - (float) j;
  const float (*below)[2] = &terrain->gradients[j & (LATTICE - 1)][i & (LATTICE - 1)];
  const float (*above)[2] = &terrain->gradients[(j & (LATTICE - 1)) + 1][i & (LATTICE - 1)];
  float a = below[0][0] * u + below[0][1] * v, b = below[1][0] * (u - 1) + below[1][1] * v;
  float c = above[0][0] * u + above[0][1] * (v - 1), d = above[1][0] * (u - 1) + above[1][1] * (v - 1);
  float across = u * u * u * (10 + u * (6 * u - 15)), up = v * v * v * (10 + v * (6 * v - 15));

  a += (b - a) * across;
  c += (d - c) * across;
  return a + (c - a) * up;
}

/* Doubles the frequency, and turns, so that the lattices of two octaves never line up. */
static inline void
next_octave (float *x, float *y)
{
  float turned = 1.62F * *x - 1.22F * *y + 5.3F;

  *y = 1.22F * *x + 1.62F * *y + 1.7F;
  *x = turned;
}

static float
fractal (const Terrain *terrain, float x, float y, int octaves)
{
  float sum = 0, amplitude = 1;

  for (int octave = 0; octave < octaves; octave++)
    {
      sum += amplitude * noise (terrain, x, y);
      next_octave (&x, &y);
      amplitude /= 2;
    }
  return sum;
}

/* Folded noise has creases, which make ridges. Each octave is weighted by the last, so valleys stay smooth.
 */
static float
ridges (const Terrain *terrain, float x, float y)
{
  float sum = 0, amplitude = 0.55F, weight = 1;

  for (int octave = 0; octave < 6; octave++)
    {
      float ridge = 1 - fabsf (noise (terrain, x, y));

      ridge *= ridge * weight;
      sum += amplitude * ridge;
      weight = MIN (1.6F * ridge, 1.0F);
      next_octave (&x, &y);
      amplitude *= 0.48F;
    }
  return sum;
}

static void
plan_regions (int j, gpointer data)
{
  Terrain *terrain = data;

  for (int i = 0; i < N_REGIONS; i++)
    {
      float x = (float) i * BLOCK / SIZE, y = (float) j * BLOCK / SIZE;
      float warp_x = fractal (terrain, 4 * x + 11, 4 * y + 23, 3);
      float warp_y = fractal (terrain, 4 * x + 37, 4 * y + 5, 3);
      float dx = x - 0.5F, dy = y - 0.5F;
      float dome = 0.41F - 2.9F * (dx * dx + dy * dy);
      float shore = fractal (terrain, 4.4F * x + 0.16F * warp_x + 7, 4.4F * y + 0.16F * warp_y + 17, 6);
      float rim = ramp (0.15F, 0.33F, dx * dx + dy * dy);
      float land = dome + 0.4F * shore * (1 - 0.5F * rim) - 0.06F * rim;
      float moisture = fractal (terrain, 7 * x + 41, 7 * y + 29, 5);

      terrain->regions[j][i] = (Region){ land, moisture, warp_x, warp_y };
    }
}

/* A quadratic B-spline: with straight lines, the shading would show each block as a facet. */
static inline Region
blend_regions (Region before, Region middle, Region after, int texel)
{
  float x = (float) (texel % BLOCK) / BLOCK;

  return middle + (before - middle) * ((1 - x) * (1 - x) / 2) + (after - middle) * (x * x / 2);
}

static inline Region
get_region (const Terrain *terrain, int i, int j)
{
  Region rows[3];

  for (int n = 0; n < 3; n++)
    {
      const Region *row = &terrain->regions[j / BLOCK + n][i / BLOCK];

      rows[n] = blend_regions (row[0], row[1], row[2], i);
    }
  return blend_regions (rows[0], rows[1], rows[2], j);
}

static void
raise_heights (int j, gpointer data)
{
  Terrain *terrain = data;

  for (int i = 0; i < N_HEIGHTS; i++)
    {
      Region region = get_region (terrain, i, j);
      float x = (float) i / SIZE, y = (float) j / SIZE;
      float land = region[REGION_LAND];
      float height = land + 0.004F * noise (terrain, 190 * x + 110 * y, 190 * y - 110 * x);

      if (height > 0)
        height *= 0.2F + 0.2F / (1 + 12 * height);
      if (land > 0.03F)
        height += 0.92F * ramp (0.03F, 0.66F, land)
                  * ridges (terrain, 7 * x + 0.12F * region[REGION_WARP_X] + 2,
                            7 * y + 0.12F * region[REGION_WARP_Y] + 9);
      terrain->heights[j][i] = height;
    }
}

static inline TbPaint
look_up_tint (const Tint *tints, int count, float height)
{
  int n = 1;

  while (n < count - 1 && height > tints[n].height)
    n++;
  return tb_paint_mix (TB_PAINT (tints[n - 1].rgb), TB_PAINT (tints[n].rgb),
                       (height - tints[n - 1].height) / (tints[n].height - tints[n - 1].height));
}

/* How much of a texel the nearest contour line covers. `steepness` is the change of height over a texel. */
static inline float
cover_contour (float height, float steepness)
{
  float level = fabsf (height) * CONTOURS_PER_UNIT;
  float distance = fabsf (level - (float) (int) (level + 0.5F)) / CONTOURS_PER_UNIT;

  return level < 0.5F ? 0 : MAX (1 - distance / steepness, 0.0F);
}

static TbPaint
paint_sea (float height, float steepness, float light, float grain)
{
  TbPaint paint = look_up_tint (sea_tints, G_N_ELEMENTS (sea_tints), height);

  paint = tb_paint_shade (paint, 0.88F + 0.09F * light + 0.04F * grain);
  paint = tb_paint_mix (paint, TB_PAINT (0xbfe6f5), 0.16F * cover_contour (height, steepness));
  return tb_paint_mix (paint, TB_PAINT (0xffffff), 0.6F + height / (4 * steepness));
}

static TbPaint
paint_land (float height, float steepness, float light, float grain, float moisture)
{
  TbPaint paint = look_up_tint (land_tints, G_N_ELEMENTS (land_tints), height);
  float slope = steepness * RELIEF;
  float forest = ramp (0.01F, 0.035F, height) * ramp (0.46F, 0.26F, height) * ramp (-0.3F, 0.15F, moisture);
  float rock = ramp (0.9F, 1.9F, slope) * ramp (0.15F, 0.4F, height);
  float snow = ramp (0.58F, 0.68F, height + 0.08F * moisture - 0.05F * slope + 0.05F * grain);

  paint = tb_paint_mix (paint, tb_paint_shade (TB_PAINT (0x3d6b48), 0.78F + 0.44F * grain),
                        ramp (0.3F, 0.7F, forest + 0.5F * (grain - 0.5F)) * 0.9F);
  paint = tb_paint_mix (paint, TB_PAINT (0x88827c), 0.7F * rock);
  paint = tb_paint_mix (paint, TB_PAINT (0xf4f6fa), snow);
  paint =
      tb_paint_mix (paint, TB_PAINT (0x4a3820), 0.3F * (1 - 0.7F * snow) * cover_contour (height, steepness));

  /* Sunlight is warm, and the sky that fills the shadows is blue. */
  const TbPaint sky = { 0.44F, 0.49F, 0.60F, 1 }, sun = { 0.55F, 0.50F, 0.38F, 0 };
  return paint * (sky + sun * (light + 0.08F * (grain - 0.5F)));
}

static TbPaint
paint_terrain (int i, int j, gconstpointer data)
{
  const Terrain *terrain = data;
  float height = terrain->heights[j + 1][i + 1];
  float east = (terrain->heights[j + 1][i + 2] - terrain->heights[j + 1][i]) / 2;
  float north = (terrain->heights[j + 2][i + 1] - terrain->heights[j][i + 1]) / 2;
  float steepness = sqrtf (east * east + north * north) + 1e-6F;
  float grain = tb_sample_random (i, j, SEED);

  /* The sun stands in the north-west, as on most maps. Level ground gets 1. */
  float light = (1 + 0.8F * RELIEF * (east - north)) / sqrtf (1 + RELIEF * RELIEF * steepness * steepness);
  light = MAX (light, 0.0F);

  if (height < 0)
    return paint_sea (height, steepness, light, grain);
  return paint_land (height, steepness, light, grain, get_region (terrain, i, j)[REGION_MOISTURE]);
}

TbImage *
tb_sample_generate_terrain (void)
{
  g_autofree Terrain *terrain = g_new (Terrain, 1);

  seed_gradients (terrain);
  tb_parallel_for (N_REGIONS, plan_regions, terrain);
  tb_parallel_for (N_HEIGHTS, raise_heights, terrain);
  return tb_sample_paint (SIZE, paint_terrain, terrain);
}
