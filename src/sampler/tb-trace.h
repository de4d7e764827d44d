/* One pixel of the reference, step by step. It is taken from the stages that draw, so it adds up to the drawn
 * pixel. Any thread.
 *
 * Where MSAA shares a pixel among quads, the steps follow one of them, by choice one that misses the pixel's
 * centre. They then add up to `written`, and the pixel is the mean of `samples`. */
#pragma once

#include "layout/tb-draw-list.h"

/* Sixteen probes, on two levels, of four taps. */
#define TB_MAX_TAPS 128
#define TB_N_SAMPLES 4

typedef struct
{
  int level;
  int probe;
  double at[2];        /* u and v of its sample on that level, before wrapping */
  double unwrapped[2]; /* i and j, from the lower left, before wrapping: whole, but of any size */
  int index[2];        /* after wrapping; -1 or the level's size stands for the border or the ring */
  gboolean is_border;
  double weight; /* with its level's and its probe's share, so that all of them sum to 1 */
  TbRgba rgba;   /* as stored, or the border colour */
} TbTap;

typedef struct
{
  int x, y;
  TbRgba behind; /* the background, and any quad drawn before this one */
  TbRgba pixel;
  TbRgba samples[TB_N_SAMPLES]; /* without MSAA, all are the pixel */

  /* The rest is set only where a patch covers the pixel. Both belong to the list. */
  const TbPatch *patch;
  const TbTexture *texture;

  int n_covered; /* of the samples */
  gboolean covers_centre;
  gboolean is_overlap; /* it is drawn over another quad */
  TbPoint offset;      /* from the pixel's centre to where centroid takes the coordinates */
  gboolean is_jump; /* the shader's fraction jumps within the pixel's 2×2 block, and so does the footprint */

  double interpolated[2]; /* s and t before the shader */
  double st[2];           /* after it, and before wrapping */
  double d[2][2];         /* the footprint in base-level texels, indexed [x or y][u or v] */
  double rho;             /* with anisotropy, of one probe */
  double lambda;          /* after the bias and the limits */
  gboolean is_magnified;
  TbFilter filter;
  int n_probes;

  int n_levels; /* none if the texture is incomplete */
  int levels[2];
  double shares[2];

  int n_taps;
  TbTap taps[TB_MAX_TAPS];
  double filtered[4]; /* the weighted sum, from 0 to 255; with sRGB its colour is linear light */
  double result[4];   /* in codes after blending, before rounding */
  TbBlend blend;      /* off where nothing can show through */
  TbRgba written;
} TbTrace;

/* (x, y) is in the frame. */
void tb_trace_init (TbTrace *trace, const TbDrawList *list, int x, int y);

/* What the wrap modes read on a level at any whole indices: `is` by column, and `js` by row from the top. */
TbImage *tb_trace_read_texels (const TbTrace *trace, const TbDrawList *list, int level, const double *is,
                               int width, const double *js, int height);
