/* What glGenerateMipmap does. OpenGL 4.6, section 8.14.4, only advises a box, so nothing here is outside. */
#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* Two codes. */
#define WEIGHT_MATCH (2.0 / 255)

/* Texel (at, at) of the level that the driver makes of the image. */
static TbRgba
generate_texel (TbExam *exam, TbImage *image, gboolean is_srgb, int at)
{
  TbDriver *driver = tb_runtime_get_driver (exam->runtime, NULL);
  TbImage *levels[2] = { image };
  gboolean is_made = tb_driver_make_levels (driver, levels, 2, is_srgb, NULL, &exam->error);
  g_autoptr (TbImage) level = levels[1];

  return is_made ? tb_image_get_row (level, at)[at] : 0;
}

/* Marks up to four texels, each with a channel of its own. Each channel of the new texel at `at` is then the
 * weight that the driver gave that texel. */
static void
find_weights (TbExam *exam, TbImage *image, const int (*marks)[2], int n_marks, int at, double *weights)
{
  for (int y = 0; y < image->height; y++)
    memset (tb_image_get_row (image, y), 0, image->width * sizeof (TbRgba));
  for (int c = 0; c < n_marks; c++)
    tb_image_get_row (image, marks[c][1])[marks[c][0]] = (TbRgba) 0xff << 8 * c;

  TbRgba texel = generate_texel (exam, image, FALSE, at);
  for (int c = 0; c < n_marks; c++)
    weights[c] = tb_rgba_channel (texel, c) / 255.0;
}

static gboolean
are_equal_shares (const double *weights, int count)
{
  for (int i = 0; i < count; i++)
    if (fabs (weights[i] - 1.0 / count) > WEIGHT_MATCH)
      return FALSE;
  return TRUE;
}

static void
measure_even_sizes (TbExam *exam, TbReportRow *row)
{
  static const int marks[4][2] = { { 6, 6 }, { 7, 6 }, { 6, 7 }, { 7, 7 } };
  g_autoptr (TbImage) image = tb_image_new (16, 16);
  double weights[4];

  find_weights (exam, image, marks, 4, 3, weights);

  double total = weights[0] + weights[1] + weights[2] + weights[3];
  tb_report_row_add_number (row, "total_weight", total);
  if (are_equal_shares (weights, 4))
    {
      tb_report_row_set_value (row, _ ("2×2 box"));
      tb_report_row_explain (row, TB_REPORT_GOOD,
                             _ ("A new texel is the average of the four that it covers."));
      return;
    }
  tb_report_row_set_value (row, _ ("Not a box"));
  tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                         _ ("The four texels that a new one covers weigh %.2f, %.2f, %.2f and %.2f, where a "
                            "box gives each a quarter."),
                         weights[0], weights[1], weights[2], weights[3]);
}

static void
measure_odd_sizes (TbExam *exam, TbReportRow *row)
{
  static const int marks[3][2] = { { 0, 0 }, { 1, 0 }, { 2, 0 } };
  g_autoptr (TbImage) image = tb_image_new (3, 1);
  double weights[3];

  find_weights (exam, image, marks, 3, 0, weights);
  tb_report_row_add_number (row, "first_weight", weights[0]);
  tb_report_row_add_number (row, "middle_weight", weights[1]);
  tb_report_row_add_number (row, "last_weight", weights[2]);
  if (are_equal_shares (weights, 3))
    {
      tb_report_row_set_value (row, _ ("Box by area"));
      tb_report_row_explain (row, TB_REPORT_GOOD,
                             _ ("When three texels become one, each counts for a third."));
      return;
    }
  tb_report_row_set_value (row, "%s",
                           are_equal_shares (weights + 1, 1) ? _ ("One sample at the centre")
                           : are_equal_shares (weights, 2)   ? _ ("Drops the last texel")
                                                             : _ ("Uneven weights"));
  tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                         _ ("When three texels become one they weigh %.2f, %.2f and %.2f, not a third each, "
                            "so thin lines can vanish or swell."),
                         weights[0], weights[1], weights[2]);
}

static void
measure_srgb (TbExam *exam, TbReportRow *row)
{
  g_autoptr (TbImage) image = tb_exam_new_image (2, 2);

  tb_image_get_row (image, 0)[0] = tb_image_get_row (image, 1)[1] = TB_RGBA (255, 255, 255, 255);

  int code = tb_rgba_channel (generate_texel (exam, image, TRUE, 0), 0);
  gboolean is_linear = fabs (code - 187.5) < 2;

  tb_report_row_add_number (row, "average_code", code);
  tb_report_row_set_value (row, "%s",
                           is_linear                 ? _ ("In linear light")
                           : fabs (code - 127.5) < 2 ? _ ("As codes")
                                                     : _ ("Not an average"));
  tb_report_row_explain (row, is_linear ? TB_REPORT_GOOD : TB_REPORT_NOTEWORTHY,
                         is_linear ? _ ("Black and white average to code %d, so an sRGB texture keeps its "
                                        "brightness in the distance.")
                                   : _ ("Black and white average to code %d, not 188, so an sRGB texture "
                                        "changes brightness in the distance."),
                         code);
}

const TbCheck tb_checks_mipmaps[] = {
  { "mipmap-even-sizes", N_ ("Even sizes"), "sample:zone-plate", "mip-filter=driver min-lod=1 max-lod=1",
    measure_even_sizes },
  { "mipmap-odd-sizes", N_ ("Odd sizes"), "sample:zone-plate",
    "mip-filter=driver layout=split tile-size=511 min-lod=3 max-lod=3", measure_odd_sizes },
  { "mipmap-srgb", N_ ("sRGB textures"), "sample:checker",
    "mip-filter=driver format=srgb8-alpha8 zoom=0.3 tilt=75 wrap=repeat uv=-200,-200,200,200", measure_srgb },
  { NULL },
};
