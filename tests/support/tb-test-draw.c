#include "support/tb-test-draw.h"

#include <math.h>
#include <stdio.h>

#include "oracle/oracle.h"

static TbRuntime *runtime;

TbRuntime *
tb_test_get_runtime (void)
{
  if (!runtime)
    runtime = tb_runtime_new (TB_DEVICE_DEFAULT);
  return runtime;
}

/* Some builds of Mesa leave softpipe out. CI's has it, so there its absence is a failure. */
static gboolean
lacks_softpipe (void)
{
  return g_strcmp0 (g_getenv ("GALLIUM_DRIVER"), "softpipe") == 0 && !g_getenv ("CI")
         && !tb_runtime_get_driver (tb_test_get_runtime (), NULL);
}

int
tb_test_run (void)
{
  int status = 0;

  if (lacks_softpipe ())
    puts ("1..0 # SKIP This Mesa has no softpipe");
  else
    status = g_test_run ();

  tb_test_lend_image (NULL);
  g_clear_pointer (&runtime, tb_runtime_free);
  return status;
}

TbDrawList *
tb_test_new_draw_list (TbImage *image, const TbScene *scene)
{
  g_autoptr (GError) error = NULL;
  TbDrawList *list =
      tb_runtime_new_draw_list (tb_test_get_runtime (), tb_test_get_asset (image), scene, NULL, &error);

  g_assert_no_error (error);
  return list;
}

TbImage *
tb_test_draw_oracle (TbImage *image, const TbScene *scene)
{
  g_autoptr (Oracle) oracle = oracle_new (tb_test_get_asset (image), scene);
  TbImage *frame = tb_image_new (scene->size[0], scene->size[1]);

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      {
        OracleColor color = oracle_draw (oracle, x, y);

        tb_image_get_row (frame, y)[x] =
            TB_RGBA (lround (color.channel[0] * 255), lround (color.channel[1] * 255),
                     lround (color.channel[2] * 255), lround (color.channel[3] * 255));
      }
  return frame;
}

TbImage *
tb_test_draw_reference (TbImage *image, const TbScene *scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  g_autoptr (GError) error = NULL;
  TbImage *frame = tb_runtime_draw_reference (list, &error);

  g_assert_no_error (error);
  return frame;
}

TbImage *
tb_test_draw_gpu (TbImage *image, const TbScene *scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  g_autoptr (GError) error = NULL;
  TbImage *frame = tb_runtime_draw_gpu (runtime, list, NULL, &error);

  g_assert_no_error (error);
  return frame;
}
