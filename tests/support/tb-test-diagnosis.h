/* Diagnoses of painted images, for tests. */
#pragma once

#include "runtime/tb-diagnosis.h"

/* The texel at (x, y) from the top left. */
typedef TbRgba TbTestPaint (int x, int y);

TbImage *tb_test_image_new_painted (int width, int height, TbTestPaint *paint);

/* Of the scene with `keys` set, which may be NULL. */
TbDiagnosis *tb_test_diagnose (TbImage *image, TbScene scene, const char *keys);
TbDiagnosis *tb_test_sweep (TbImage *image, TbScene scene, const char *keys);
void tb_test_assert_clean (TbImage *image, TbScene scene, const char *keys);
