#include "analysis/diagnosis/tb-data-texture.h"

#include <math.h>

/* The image is judged on a lattice of this many texels a side. */
#define SAMPLES 61

/* Resizing, JPEG and painting by hand all leave normals short or long. */
#define LENGTH_TOLERANCE 0.25
#define UNIT_SHARE 0.85
#define MEAN_TILT 0.12

/* In codes. A bake leaves black or clear what the model does not use. */
#define UNUSED 8

/* A field is judged where it crosses its middle code, on at most this many rows. Its slope, in codes to a
 * texel, is too gentle for an antialiased edge and too steep for a gradient across the image. */
#define FIELD_ROWS 48
#define LEAST_CROSSINGS 24
#define LEAST_SLOPE 3
#define MOST_SLOPE 90
#define SLOPE_TOLERANCE 0.15
#define EVEN_SHARE 0.7

static gboolean
holds_normals (const TbImage *image)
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

static int
get_median (TbRgba texel)
{
  int r = tb_rgba_channel (texel, 0);
  int g = tb_rgba_channel (texel, 1);

  return CLAMP (tb_rgba_channel (texel, 2), MIN (r, g), MAX (r, g));
}

static int
compare_slopes (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Counts the crossings by the quadrant of their direction. One with a flat step beside it is drawn art. */
static void
add_crossings (GArray *slopes, int quadrants[4], const TbImage *image, int y)
{
  const TbRgba *above = tb_image_get_row (image, y - 1);
  const TbRgba *row = tb_image_get_row (image, y);
  const TbRgba *below = tb_image_get_row (image, y + 1);

  for (int x = 1; x < image->width - 2; x++)
    if (row[x] != row[x + 1] && (get_median (row[x]) < 128) != (get_median (row[x + 1]) < 128))
      {
        int across = get_median (row[x + 1]) - get_median (row[x]);
        int down = get_median (below[x]) + get_median (below[x + 1]) - get_median (above[x])
                   - get_median (above[x + 1]);
        int wider = get_median (row[x + 2]) - get_median (row[x - 1]);
        double slope = ABS (wider) > ABS (across) ? hypot (across, down / 4.0) : 255;

        quadrants[(across > 0) + 2 * (down > 0)]++;
        g_array_append_val (slopes, slope);
      }
}

static gboolean
holds_distances (const TbImage *image)
{
  g_autoptr (GArray) slopes = g_array_new (FALSE, FALSE, sizeof (double));
  int quadrants[4] = { 0 };
  int n_even = 0;

  for (int y = 1; y < image->height - 1; y += image->height / FIELD_ROWS + 1)
    add_crossings (slopes, quadrants, image, y);
  if (slopes->len < LEAST_CROSSINGS)
    return FALSE;

  g_array_sort (slopes, compare_slopes);

  double usual = g_array_index (slopes, double, slopes->len / 2);
  for (guint i = 0; i < slopes->len; i++)
    n_even += fabs (g_array_index (slopes, double, i) - usual) <= SLOPE_TOLERANCE * usual;
  for (int i = 0; i < 4; i++)
    if (quadrants[i] < (int) slopes->len / 16)
      return FALSE;
  return usual >= LEAST_SLOPE && usual <= MOST_SLOPE && n_even >= EVEN_SHARE * slopes->len;
}

TbDataTexture
tb_data_texture_detect (const TbImage *image)
{
  if (holds_normals (image))
    return TB_DATA_NORMALS;
  return holds_distances (image) ? TB_DATA_DISTANCES : TB_DATA_NONE;
}
