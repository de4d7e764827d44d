#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "runtime/tb-level-map.h"

TbScene
tb_exam_make_scene (const char *keys)
{
  g_autoptr (GError) error = NULL;
  TbScene scene;

  tb_scene_init (&scene);
  if (!tb_scene_set_all (&scene, keys, &error))
    g_error ("%s", error->message);
  return scene;
}

TbImage *
tb_exam_new_image (int width, int height)
{
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] = TB_RGBA (0, 0, 0, 255);
  return image;
}

void
tb_exam_upload (TbExam *exam, TbImage *image, const char *keys)
{
  g_autoptr (TbAsset) asset = tb_asset_new_for_image (image);
  TbScene scene = tb_exam_make_scene (keys);
  g_autoptr (TbDrawList) list =
      exam->error ? NULL : tb_runtime_new_draw_list (exam->runtime, asset, &scene, NULL, &exam->error);

  if (list)
    tb_driver_sampler_upload (exam->probe, tb_texture_set_get (list->textures, 0),
                              scene.recipe.format == TB_FORMAT_SRGB8_ALPHA8);
}

TbSampledColor
tb_exam_sample (TbExam *exam, const char *keys, TbSamplePoint point)
{
  TbScene scene = tb_exam_make_scene (keys);
  TbSampledColor color;

  tb_driver_sampler_sample (exam->probe, &scene, &point, 1, &color);
  return color;
}

static TbLevelCodes
get_codes (TbSampledColor color)
{
  return (TbLevelCodes){ 255 * color.red, 255 * color.green };
}

void
tb_exam_find_levels (TbExam *exam, const TbScene *scene, const TbSamplePoint *points, int n_points,
                     double *levels)
{
  g_autoptr (TbImage) image = tb_exam_new_image (TB_EXAM_SOLID_SIZE, TB_EXAM_SOLID_SIZE);
  g_autofree TbSampledColor *first = g_new (TbSampledColor, n_points);
  g_autofree TbSampledColor *second = g_new (TbSampledColor, n_points);
  TbScene shifted = tb_level_map_shift_scene (scene);

  tb_exam_upload (exam, image, "solid-levels=true");
  tb_driver_sampler_sample (exam->probe, scene, points, n_points, first);
  tb_driver_sampler_sample (exam->probe, &shifted, points, n_points, second);
  for (int i = 0; i < n_points; i++)
    levels[i] = tb_level_map_decode (get_codes (first[i]), get_codes (second[i]));
}

double
tb_exam_find_level (TbExam *exam, const char *keys, TbSamplePoint point)
{
  TbScene scene = tb_exam_make_scene (keys);
  double level = 0;

  tb_exam_find_levels (exam, &scene, &point, 1, &level);
  return level;
}

int
tb_report_row_grade_sweep (TbReportRow *row, const double *values)
{
  double reached = values[0];
  int steps = 1;

  /* Counting only new heights keeps rounding noise on a flat step from passing for precision. */
  for (int i = 1; i < TB_MAX_SAMPLE_POINTS; i++)
    if (values[i] > reached + 0.25 / TB_MAX_SAMPLE_POINTS)
      {
        reached = values[i];
        steps++;
      }

  int bits = (int) lround (log2 (steps));
  if (1 << bits == TB_MAX_SAMPLE_POINTS)
    tb_report_row_set_value (row, _ ("%d bits or more"), bits);
  else
    tb_report_row_set_value (row, ngettext ("%d bit", "%d bits", bits), bits);
  tb_report_row_add_number (row, "bits", bits);
  tb_report_row_add_number (row, "steps", steps);
  row->status = bits < TB_LEAST_BITS   ? TB_REPORT_OUTSIDE
                : bits < TB_AMPLE_BITS ? TB_REPORT_NOTEWORTHY
                                       : TB_REPORT_GOOD;
  return steps;
}

void
tb_report_row_set_value (TbReportRow *row, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_free (row->value);
  row->value = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
tb_report_row_explain (TbReportRow *row, TbReportStatus status, const char *format, ...)
{
  va_list arguments;

  row->status = status;
  va_start (arguments, format);
  g_free (row->sentence);
  row->sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
tb_report_row_add_number (TbReportRow *row, const char *name, double value)
{
  g_return_if_fail (row->n_numbers < TB_REPORT_MAX_NUMBERS);

  row->numbers[row->n_numbers++] = (TbReportNumber){ name, value };
}
