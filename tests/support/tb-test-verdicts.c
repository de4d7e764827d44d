#include "support/tb-test-verdicts.h"

#define CELL 16
#define CELLS_A_SIDE 4

TbVerdicts *
tb_test_judge (TbImage *image, const TbScene *scene, TbImage *frame)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  g_autoptr (GError) error = NULL;
  TbVerdicts *verdicts = tb_judgement_run (tb_test_get_runtime (), list, frame, &tb_precisions[0], &error);

  g_assert_no_error (error);
  return verdicts;
}

TbScene
tb_test_scene_change (TbScene scene, const char *keys)
{
  g_assert_true (tb_scene_set_all (&scene, keys, NULL));
  return scene;
}

TbImage *
tb_test_map_new (int n_layers, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  TbImage *image = tb_test_image_new_noise (CELL * CELLS_A_SIDE, CELL * CELLS_A_SIDE, TRUE, seed);
  TbAsset *asset = tb_test_get_asset (image);
  TbRegions *sheet = asset->materials[0]->regions = tb_regions_new ();

  sheet->grid = (TbGrid){ { CELL, CELL } };
  asset->extent[0] = asset->extent[1] = CELL * CELLS_A_SIDE;
  for (int layer = 0; layer < n_layers; layer++)
    {
      double opacity = g_rand_boolean (rand) ? 1 : g_rand_double_range (rand, 0.3, 1);

      for (int row = 0; row < CELLS_A_SIDE; row++)
        for (int column = 0; column < CELLS_A_SIDE; column++)
          {
            TbFace placement = {
              .region = g_rand_int_range (rand, 0, CELLS_A_SIDE * CELLS_A_SIDE),
              .x = column * CELL,
              .y = row * CELL,
              .width = CELL,
              .height = CELL,
              .opacity = opacity,
            };

            g_array_append_val (asset->faces, placement);
          }
    }
  return image;
}
