/* The generators behind tb_samples, and the paint that they share. */
#pragma once

#include "asset/tb-asset.h"

TbImage *tb_sample_generate_terrain (void);
TbImage *tb_sample_generate_tile_set (void);
TbImage *tb_sample_generate_uv_grid (void);
TbImage *tb_sample_generate_leaves (void);
TbImage *tb_sample_generate_sky (void);
TbImage *tb_sample_generate_bricks (void);
TbImage *tb_sample_generate_cottage (void);
TbImage *tb_sample_generate_duck (void);
TbImage *tb_sample_generate_road (void);
TbImage *tb_sample_generate_tree (void);
TbImage *tb_sample_generate_weave (void);
TbImage *tb_sample_generate_studs (void);
TbImage *tb_sample_generate_swatches (void);
TbImage *tb_sample_generate_spaced_sheet (void);
TbImage *tb_sample_generate_meadow (void);
TbImage *tb_sample_generate_sand (void);
TbImage *tb_sample_generate_rimmed_sky (void);
TbImage *tb_sample_generate_hexagons (void);
void tb_sample_map_hexagons (TbAsset *asset);

/* Red, green, blue and alpha, in codes. */
typedef float TbPaint __attribute__ ((vector_size (16)));

#define TB_PAINT(rgb) ((TbPaint){ (rgb) >> 16, (rgb) >> 8 & 0xff, (rgb) &0xff, 255 })

/* The colour of texel (i, j), where j counts from the bottom. Called from several threads at once. */
typedef TbPaint (*TbPaintFunc) (int i, int j, gconstpointer data);

TbImage *tb_sample_paint (int size, TbPaintFunc func, gconstpointer data);

/* `amount` is clamped to [0, 1]. */
static inline TbPaint
tb_paint_mix (TbPaint from, TbPaint to, float amount)
{
  return from + (to - from) * CLAMP (amount, 0.0F, 1.0F);
}

/* Changes the brightness and leaves alpha. */
static inline TbPaint
tb_paint_shade (TbPaint paint, float factor)
{
  return paint * (TbPaint){ factor, factor, factor, 1 };
}

/* Random bits that depend on nothing but the arguments, so the order of painting does not matter. */
static inline guint32
tb_sample_hash (guint32 i, guint32 j, guint32 seed)
{
  guint32 bits = i * 0x9e3779b1U + j * 0x85ebca77U + seed * 0xc2b2ae3dU;

  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

/* In [0, 1). */
static inline float
tb_sample_random (guint32 i, guint32 j, guint32 seed)
{
  return (float) (tb_sample_hash (i, j, seed) >> 8) * 0x1p-24F;
}
