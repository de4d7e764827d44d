#include "analysis/diagnosis/tb-normal-map.h"

#include <math.h>

/* The image is judged on a lattice of this many texels a side. */
#define SAMPLES 61

/* Resizing, JPEG and painting by hand all leave normals short or long. */
#define LENGTH_TOLERANCE 0.25
#define UNIT_SHARE 0.85
#define MEAN_TILT 0.12

/* In codes. A bake leaves black or clear what the model does not use. */
#define UNUSED 8

gboolean
tb_normal_map_detect (const TbImage *image)
{
  double tilt[2] = { 0 };
  int n_used = 0;
  int n_unit = 0;

  for (int j = 0; j < SAMPLES; j++)
    for (int i = 0; i < SAMPLES; i++)
      {
        TbRgba texel = tb_image_get_row (image, j * image->height / SAMPLES)[i * image->width / SAMPLES];
        double x = tb_rgba_channel (texel, 0) / 127.5 - 1;
        double y = tb_rgba_channel (texel, 1) / 127.5 - 1;
        double z = tb_rgba_channel (texel, 2) / 127.5 - 1;

        if (tb_rgba_distance (texel & TB_RGBA (255, 255, 255, 0), 0) <= UNUSED)
          continue;
        n_used++;
        n_unit += z >= 0 && fabs (sqrt (x * x + y * y + z * z) - 1) < LENGTH_TOLERANCE;
        tilt[0] += x;
        tilt[1] += y;
      }
  return n_unit > UNIT_SHARE * n_used && hypot (tilt[0], tilt[1]) < MEAN_TILT * n_used;
}
