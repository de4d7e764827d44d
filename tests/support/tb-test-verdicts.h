/* What the tests of verdicts share. */
#pragma once

#include "runtime/tb-judgement.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* At the default precision. With no frame, judges the driver's. */
TbVerdicts *tb_test_judge (TbImage *image, const TbScene *scene, TbImage *frame);

TbScene tb_test_scene_change (TbScene scene, const char *keys);

/* A sheet of noise, with a map of 4×4 cells of 16 texels. Alpha is noise too, and some layers are faded. */
TbImage *tb_test_map_new (int n_layers, guint32 seed);
