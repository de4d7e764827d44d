/* The entry points that are compiled once for each instruction set. */
#pragma once

#include "sampler/tb-reference.h"
#include "sampler/tb-shading.h"

#define TB_MAX_LANES 16
#define TB_BATCH_SIZE 256

/* A rotated view crosses the texture's rows, so it is drawn in columns this wide to stay in the cache. So is
 * one whose derivatives are shared by two rows of pixels. */
#define TB_COLUMN_WIDTH 32

/* Some pixels of one patch, in any order. */
typedef struct
{
  int count;

  /* Each has room past the end, so that it can be filled in whole vectors. */
  _Alignas(64) float x[TB_BATCH_SIZE + TB_MAX_LANES];
  _Alignas(64) float y[TB_BATCH_SIZE + TB_MAX_LANES];
  _Alignas(64) TbRgba pixels[TB_BATCH_SIZE + TB_MAX_LANES];
} TbBatch;

static inline void
tb_batch_add (TbBatch *batch, float x, float y, TbRgba pixel)
{
  batch->x[batch->count] = x;
  batch->y[batch->count] = y;
  batch->pixels[batch->count++] = pixel;
}

/* The pixels [left, right) of a row. */
typedef struct
{
  int left, right;
} TbPixelSpan;

typedef enum
{
  TB_PASS_COLOR,
  TB_PASS_LAMBDA, /* each pixel gets the bits of a float */
} TbPass;

/* How far a sampler may stray from exact arithmetic. */
typedef struct
{
  float codes; /* in the pixel */

  gboolean moves;   /* its coordinates may be off, by the sum of these three: */
  float texels;     /* of the level being read */
  float pixels;     /* of the frame */
  float rounding;   /* times the largest values that the patch interpolates, which are: */
  float largest[3]; /* of s, t and q as the shading has them */
  guint jump_sides; /* a bit for s and for t: to which side of a jump in the shader's fraction they stray */
  float q_error;    /* and q by this, as llvmpipe moves s and t to the centroid, but not q */

  gboolean estimates; /* ρ may lie anywhere within the specification's bounds, and λ be off by: */
  float lod;
} TbTolerance;

/* Fills in `largest`. */
TbTolerance tb_tolerance_for_patch (TbTolerance tolerance, const TbShading *shading, const TbPatch *patch);

typedef enum
{
  TB_REFUSED,
  TB_ADMITTED,
  TB_TOO_WIDE, /* not found, but the coordinates may stray over more texels than were tried */
} TbAdmission;

/* How much of what a sampler may do is searched. */
typedef enum
{
  TB_SEARCH_QUICK, /* only for anisotropy: the likeliest level, and no rows of probes */
  TB_SEARCH_ALL,
} TbSearch;

/* Each channel of a pixel or texel lies between that of `low` and that of `high`. */
typedef struct
{
  TbRgba low, high;
  gboolean is_too_wide; /* more texels may have been read than were searched */
} TbColorRange;

struct TbKernel
{
  const char *name;

  /* Draws a patch over `frame`: `spans[0]` on row `top`, and so on down. */
  void (*draw) (TbPass pass, const TbShading *shading, const TbPixelSpan *spans, int top, int n_rows,
                TbImage *frame);

  /* Draws a patch over each pixel of a batch that is not empty. Positions need not be whole. */
  void (*shade) (const TbShading *shading, TbBatch *batch);

  /* Replaces each pixel of a batch that `admit` has seen with the bits of its λ. */
  void (*find_lambdas) (const TbShading *shading, TbBatch *batch);

  /* Says for each pixel of the batch whether a sampler with this much tolerance could have drawn it. The
   * texture is complete, and there is no anisotropy. */
  void (*admit) (const TbShading *shading, const TbTolerance *tolerance, TbBatch *batch,
                 TbAdmission answers[TB_BATCH_SIZE]);

  /* Draws a patch over the range of each pixel of a batch that is not empty, with every sampler that the
   * tolerance allows. Where that is too wide to search, the sample may be anywhere in `texels`, unless that
   * is NULL. */
  void (*bound) (const TbShading *shading, const TbTolerance *tolerance, TbSearch search,
                 const TbColorRange *texels, TbBatch *batch, TbColorRange ranges[TB_BATCH_SIZE]);
};

extern const TbKernel tb_kernel_baseline;
extern const TbKernel tb_kernel_avx2;
extern const TbKernel tb_kernel_avx512;
