/* The scenes of the benchmark. Each draws seeded noise, which no cache or shortcut can flatter. */
#pragma once

#include "asset/tb-asset.h"

typedef struct
{
  const char *name;
  int image_size[2];
  const char *keys;
} TbBenchCase;

/* Each is ended by a case with no name. The first are three filters under three cameras, and the others
 * change one thing at a time. */
extern const TbBenchCase tb_bench_basic_cases[];
extern const TbBenchCase tb_bench_other_cases[];

TbScene tb_bench_case_get_scene (const TbBenchCase *bench_case);
TbAsset *tb_bench_new_noise (int width, int height);

/* `start` is from g_get_monotonic_time(). */
double tb_bench_get_ms_since (gint64 start);
