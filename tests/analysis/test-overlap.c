/* A split equals the uncut image on level k exactly when the overlap is at least 2^k, and it and the tile
 * size are multiples of 2^k. This checks it in drawn pixels, at a join along each axis. */
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* Stripes of noise, which keep their contrast down the levels better than a field of it does. */
static TbImage *
new_stripes (int axis)
{
  g_autoptr (TbImage) row = tb_test_image_new_noise (512, 1, FALSE, 5);
  TbImage *image = tb_image_new (axis == 0 ? 512 : 256, axis == 0 ? 256 : 512);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] = row->texels[axis == 0 ? x : y];
  return image;
}

static void
check_table (TbTestDraw draw)
{
  static const int splits[][2] = { { 256, 0 }, { 256, 1 },  { 256, 2 },  { 256, 3 }, { 256, 4 },
                                   { 256, 8 }, { 256, 12 }, { 256, 16 }, { 252, 16 } };

  for (int axis = 0; axis < 2; axis++)
    {
      g_autoptr (TbImage) image = new_stripes (axis);

      for (int level = 0; level <= 5; level++)
        {
          TbScene scene = tb_test_scene ("size=%s zoom=2 min-lod=%d max-lod=%d",
                                         axis == 0 ? "256x2" : "2x256", level, level);
          g_autoptr (TbImage) uncut = draw (image, &scene);

          for (gsize i = 0; i < G_N_ELEMENTS (splits); i++)
            {
              scene.layout = TB_LAYOUT_SPLIT;
              scene.tile_size = splits[i][0];
              scene.overlap = splits[i][1];

              g_autoptr (TbImage) split = draw (image, &scene);
              int step = 1 << level;
              gboolean is_exact =
                  scene.overlap >= step && scene.overlap % step == 0 && scene.tile_size % step == 0;
              int error = tb_test_image_distance (split, uncut);

              /* Coordinates are inexact unless the size is a power of two, so a half may round either way. */
              int rounding = scene.tile_size == 256 ? 0 : 1;

              if (is_exact ? error > rounding : error <= 4)
                {
                  g_test_message ("Axis %d, tile size %d, overlap %d, level %d: the error is %d", axis,
                                  scene.tile_size, scene.overlap, level, error);
                  g_test_fail ();
                }
            }
        }
    }
}

static void
test_reference (void)
{
  check_table (tb_test_draw_reference);
}

static void
test_gpu (void)
{
  check_table (tb_test_draw_gpu);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/overlap/reference", test_reference);
  g_test_add_func ("/overlap/gpu", test_gpu);
  return tb_test_run ();
}
