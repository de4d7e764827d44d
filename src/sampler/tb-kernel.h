/* The entry points that are compiled once for each instruction set. Private to the sampler. */
#pragma once

#include "sampler/tb-reference.h"
#include "sampler/tb-shading.h"

#define TB_MAX_LANES 16
#define TB_BATCH_SIZE 256

/* Some pixels of one patch, in any order. */
typedef struct
{
  int count;

  /* Each has room past the end, so that it can be filled in whole vectors. */
  _Alignas(64) float x[TB_BATCH_SIZE + TB_MAX_LANES];
  _Alignas(64) float y[TB_BATCH_SIZE + TB_MAX_LANES];
  _Alignas(64) TbRgba pixels[TB_BATCH_SIZE + TB_MAX_LANES];
} TbBatch;

/* The pixels [left, right) of a row. */
typedef struct
{
  int left, right;
} TbSpan;

struct TbKernel
{
  const char *name;

  /* Draws a patch over `frame`: `spans[0]` on row `top`, and so on down. */
  void (*draw) (const TbShading *shading, const TbSpan *spans, int top, int n_rows, TbImage *frame);
};

extern const TbKernel tb_kernel_baseline;
extern const TbKernel tb_kernel_avx2;
extern const TbKernel tb_kernel_avx512;
