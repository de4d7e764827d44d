/* Frames for tests, from one runtime that the whole program shares. Any failure to draw fails the test. */
#pragma once

#include "runtime/tb-runtime.h"
#include "support/tb-test-scene.h"

/* The three have one signature, so that a test can run on each. */
typedef TbImage *(*TbTestDraw) (TbImage *image, const TbScene *scene);

TbImage *tb_test_draw_oracle (TbImage *image, const TbScene *scene);
TbImage *tb_test_draw_reference (TbImage *image, const TbScene *scene);
TbImage *tb_test_draw_gpu (TbImage *image, const TbScene *scene);

TbRuntime *tb_test_get_runtime (void);
TbDrawList *tb_test_new_draw_list (TbImage *image, const TbScene *scene);

/* g_test_run(), and then frees the runtime so that what it leaks shows. */
int tb_test_run (void);
