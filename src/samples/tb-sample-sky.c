/* A cube map as a cross. It is painted by direction, so it runs on across every edge, and its faces are small
 * and full of slanting bands, so a filter that stops at an edge leaves a plain line. */
#include <math.h>

#include "image/tb-cube.h"
#include "samples/tb-sample-private.h"

#define SIDE 32
#define SUBSAMPLES 4

static TbPaint
paint_direction (TbVector to)
{
  double length = sqrt (tb_vector_dot (to, to));
  double height = to.y / length;
  double bearing = atan2 (to.x, to.z);
  double to_sun = tb_vector_dot (to, (TbVector){ 0.22, 0.3, 0.928 }) / length;
  double ridge = 0.03 + 0.1 * sin (3 * bearing + 1) + 0.06 * sin (7 * bearing);

  if (height < ridge)
    {
      double furrow = sin (30 * tb_vector_dot (to, (TbVector){ 0.8, 0.5, 0.33 }) / length);
      TbPaint field = furrow > 0 ? TB_PAINT (0x1d5c3a) : TB_PAINT (0xd8c25a);

      return tb_paint_mix (TB_PAINT (0x2b2450), field, (float) (5 * (ridge - height) - 0.5));
    }
  if (to_sun > 0.988)
    return TB_PAINT (0xfff3b0);

  TbPaint sky = tb_paint_mix (TB_PAINT (0xf29e5c), TB_PAINT (0x1b4f9c), (float) (2.2 * height));
  gboolean is_cloud =
      sin (30 * tb_vector_dot (to, (TbVector){ -0.55, 0.8, 0.24 }) / length + sin (4 * to.z / length)) > 0.45;
  return tb_paint_mix (sky, TB_PAINT (0xfdf6ec), is_cloud ? (float) (0.4 + 2 * height) : 0);
}

static TbPaint
paint_face (int i, int j, gconstpointer face)
{
  TbPaint sum = { 0 };

  for (int row = 0; row < SUBSAMPLES; row++)
    for (int column = 0; column < SUBSAMPLES; column++)
      sum += paint_direction (tb_cube_get_direction (*(const int *) face,
                                                     (i + (column + 0.5) / SUBSAMPLES) / SIDE,
                                                     (j + (row + 0.5) / SUBSAMPLES) / SIDE));
  return sum / (float) (SUBSAMPLES * SUBSAMPLES);
}

TbImage *
tb_sample_generate_sky (void)
{
  TbImage *cross = tb_image_new (4 * SIDE, 3 * SIDE);

  tb_image_fill_from (cross, &(TbImage){ 1, 1, 1, &(TbRgba){ TB_RGBA (32, 32, 32, 255) } }, 0, 0);
  for (int face = 0; face < TB_CUBE_FACES; face++)
    {
      g_autoptr (TbImage) painted = tb_sample_paint (SIDE, paint_face, &face);
      g_autoptr (TbImage) place = tb_cube_new_face (cross, face, NULL);

      tb_image_paste (place, painted, 0, 0);
    }
  return cross;
}
