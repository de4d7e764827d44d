/* The driver's anisotropic filter. OpenGL requires no method, so nothing here is outside. */
#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define SIZE 64
#define CENTRE 32
#define STRETCH 8

/* A profile runs this far to each side of a line, in texels. */
#define REACH 16
#define STEPS_PER_TEXEL 16
#define N_STEPS (2 * REACH * STEPS_PER_TEXEL)

/* A profile's width near its top over that near its foot: about 0.85 for equal taps, and 0.4 for a bell. */
#define FLAT_TOP 0.6

/* Drivers round the number of taps, which moves the level by less than this. */
#define LEVEL_MATCH 0.75

#define KEYS "anisotropy=16 wrap=repeat"
#define FLOOR "zoom=1 tilt=80 wrap=repeat uv=-40,-40,40,40"

static gboolean
check_available (TbExam *exam, TbReportRow *row)
{
  if (exam->info->max_anisotropy > 1)
    return TRUE;

  tb_report_row_set_value (row, _ ("Missing"));
  tb_report_row_explain (row, TB_REPORT_NOT_AVAILABLE, _ ("This driver has no anisotropic filter."));
  return FALSE;
}

static int
get_stretch (const TbExam *exam)
{
  return MIN (STRETCH, exam->info->max_anisotropy);
}

/* A red column and a green row, one texel wide. */
static void
upload_cross (TbExam *exam)
{
  g_autoptr (TbImage) image = tb_exam_new_image (SIZE, SIZE);

  for (int k = 0; k < SIZE; k++)
    {
      image->texels[k * image->stride + CENTRE] |= TB_RGBA (255, 0, 0, 0);
      image->texels[CENTRE * image->stride + k] |= TB_RGBA (0, 255, 0, 0);
    }
  tb_exam_upload (exam, image, "");
}

/* In texels, where the profile is above `share` of its peak. */
static double
find_width (const float *profile, double share)
{
  float peak = 0;
  int count = 0;

  for (int i = 0; i < N_STEPS; i++)
    peak = fmaxf (peak, profile[i]);
  for (int i = 0; i < N_STEPS; i++)
    count += profile[i] > share * peak;
  return (double) count / STEPS_PER_TEXEL;
}

/* Moving a footprint over a thin line draws its profile. A diagonal path crosses both lines at once. */
static void
measure_footprint (TbExam *exam, TbReportRow *row)
{
  TbScene scene = tb_exam_make_scene (KEYS);
  TbSamplePoint points[N_STEPS];
  TbSampledColor colors[N_STEPS];
  float along[N_STEPS];
  float across[N_STEPS];
  int stretch = get_stretch (exam);

  if (!check_available (exam, row))
    return;

  for (int i = 0; i < N_STEPS; i++)
    {
      double at = CENTRE + 0.5 - REACH + (i + 0.5) / STEPS_PER_TEXEL;

      points[i] = (TbSamplePoint){ .u = at, .v = at, .ux = stretch, .vy = 1 };
    }
  upload_cross (exam);
  tb_driver_sampler_sample (exam->probe, &scene, points, N_STEPS, colors);
  for (int i = 0; i < N_STEPS; i++)
    {
      along[i] = colors[i].red;
      across[i] = colors[i].green;
    }

  double length = find_width (along, 0.5);
  double width = find_width (across, 0.5);
  double flatness = find_width (along, 0.8) / find_width (along, 0.2);
  gboolean is_stretched = length > 1.25 * width;

  tb_report_row_add_number (row, "stretch", stretch);
  tb_report_row_add_number (row, "length", length);
  tb_report_row_add_number (row, "width", width);
  tb_report_row_add_number (row, "flatness", flatness);
  tb_report_row_set_value (row, "%s",
                           !is_stretched         ? _ ("Round")
                           : flatness > FLAT_TOP ? _ ("Line of even taps")
                                                 : _ ("Bell-shaped ellipse"));
  tb_report_row_explain (row, is_stretched && flatness > FLAT_TOP ? TB_REPORT_GOOD : TB_REPORT_NOTEWORTHY,
                         _ ("A pixel that covers %d×1 texels gathers from %.1f×%.1f, measured at half of the "
                            "greatest weight."),
                         stretch, length, width);
}

static void
measure_sharpness (TbExam *exam, TbReportRow *row)
{
  if (!check_available (exam, row))
    return;

  upload_cross (exam);

  TbSamplePoint on_line = { .u = CENTRE + 0.5, .v = 0.5, .ux = 1, .vy = 1 };
  double kept = tb_exam_sample (exam, KEYS, on_line).red;
  gboolean is_sharp = kept > 0.9;

  tb_report_row_add_number (row, "line_brightness", kept);
  tb_report_row_set_value (row, "%s", is_sharp ? _ ("Sharp") : _ ("Blurred"));
  tb_report_row_explain (row, is_sharp ? TB_REPORT_GOOD : TB_REPORT_NOTEWORTHY,
                         _ ("Seen flat on at one texel a pixel, with anisotropy on, a thin line keeps %.0f%% "
                            "of its brightness."),
                         100 * kept);
}

static void
measure_limit (TbExam *exam, TbReportRow *row)
{
  if (!check_available (exam, row))
    return;

  /* Two taps must cover 32 texels, so each covers 16. */
  double level = tb_exam_find_level (exam, "anisotropy=2 wrap=repeat", (TbSamplePoint){ .ux = 32, .vy = 1 });
  gboolean is_heeded = fabs (level - 4) < LEVEL_MATCH;

  tb_report_row_add_number (row, "level", level);
  tb_report_row_add_number (row, "max_anisotropy", exam->info->max_anisotropy);
  tb_report_row_set_value (row, "%s",
                           is_heeded   ? _ ("Heeded")
                           : level < 4 ? _ ("Exceeded")
                                       : _ ("Not reached"));
  tb_report_row_explain (row, is_heeded ? TB_REPORT_GOOD : TB_REPORT_NOTEWORTHY,
                         _ ("With anisotropy 2, a pixel that covers 32×1 texels reads level %.1f; OpenGL "
                            "suggests level 4."),
                         level);
}

static void
measure_direction (TbExam *exam, TbReportRow *row)
{
  if (!check_available (exam, row))
    return;

  /* One footprint on the texture, stretched first along the frame's x and then along its diagonal. Its width
   * is clear of a whole level, where a driver that reads one level would flip on rounding. */
  double width = 2.5;
  double length = width * get_stretch (exam);
  double upright = tb_exam_find_level (exam, KEYS, (TbSamplePoint){ .ux = length, .vy = width });
  double diagonal = tb_exam_find_level (
      exam, KEYS,
      (TbSamplePoint){
          .ux = length / G_SQRT2, .vx = -width / G_SQRT2, .uy = length / G_SQRT2, .vy = width / G_SQRT2 });
  gboolean is_even = fabs (diagonal - upright) < LEVEL_MATCH;

  tb_report_row_add_number (row, "upright_level", upright);
  tb_report_row_add_number (row, "diagonal_level", diagonal);
  tb_report_row_set_value (row, "%s",
                           is_even              ? _ ("No effect")
                           : diagonal > upright ? _ ("Softer on diagonals")
                                                : _ ("Sharper on diagonals"));
  tb_report_row_explain (row, is_even ? TB_REPORT_GOOD : TB_REPORT_NOTEWORTHY,
                         _ ("A surface that slopes away along the frame’s axis reads level %.1f, and along "
                            "its diagonal level %.1f."),
                         upright, diagonal);
}

const TbCheck tb_checks_anisotropy[] = {
  { "anisotropy-footprint", N_ ("Footprint"), "sample:checker", "anisotropy=16 " FLOOR, measure_footprint },
  { "anisotropy-sharpness", N_ ("Seen flat on"), "sample:zone-plate", "anisotropy=16 zoom=1",
    measure_sharpness },
  { "anisotropy-limit", N_ ("Limit on taps"), "sample:checker", "anisotropy=2 tint-levels=true " FLOOR,
    measure_limit },
  { "anisotropy-direction", N_ ("Direction of the slope"), "sample:checker",
    "anisotropy=16 tint-levels=true zoom=1 rotate=45 wrap=repeat uv=0,0,2,2 corners=0,0,40,0,40,5,0,5",
    measure_direction },
  { NULL },
};
