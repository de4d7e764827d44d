#include "support/tb-test-diagnosis.h"

#include "support/tb-test-draw.h"

TbImage *
tb_test_image_new_painted (int width, int height, TbTestPaint *paint)
{
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] = paint (x, y);
  return image;
}

TbDiagnosis *
tb_test_diagnose (TbImage *image, TbScene scene, const char *keys)
{
  g_assert_true (tb_scene_set_all (&scene, keys ? keys : "", NULL));

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  TbDiagnosis *diagnosis = tb_diagnosis_new (list, NULL, TB_ALL_CAUSES, NULL, NULL);

  g_assert_nonnull (diagnosis);
  return diagnosis;
}

void
tb_test_assert_clean (TbImage *image, TbScene scene, const char *keys)
{
  g_autoptr (TbDiagnosis) diagnosis = tb_test_diagnose (image, scene, keys);

  g_assert_cmpstr (diagnosis->findings[0].name, ==, NULL);
  g_assert_cmphex (diagnosis->unmeasured, ==, 0);
  g_assert_null (diagnosis->fix.keys);
}

TbDiagnosis *
tb_test_sweep (TbImage *image, TbScene scene, const char *keys)
{
  TbProgress progress = { 0 };

  g_assert_true (tb_scene_set_all (&scene, keys ? keys : "", NULL));

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  TbDiagnosis *diagnosis = tb_diagnosis_new_sweep (list, NULL, &progress, NULL, NULL);
  g_assert_cmpfloat (tb_progress_get (&progress), ==, 1);
  return diagnosis;
}
