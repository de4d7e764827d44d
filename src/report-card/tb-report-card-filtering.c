/* How the driver blends the texels of one level. */
#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "image/tb-srgb.h"

/* Less than this, in codes, is the rounding of a float. */
#define NEGLIGIBLE 0.01

static void
upload_black_and_white (TbExam *exam, const char *keys)
{
  g_autoptr (TbImage) image = tb_exam_new_image (2, 1);

  image->texels[1] = TB_RGBA (255, 255, 255, 255);
  tb_exam_upload (exam, image, keys);
}

/* The white texel's weight, in even steps from the black one's centre to its own. */
static double *
sweep_weights (TbExam *exam, TbWrap wrap)
{
  g_autofree TbSamplePoint *points = g_new (TbSamplePoint, TB_MAX_SAMPLE_POINTS);
  g_autofree TbSampledColor *colors = g_new (TbSampledColor, TB_MAX_SAMPLE_POINTS);
  double *weights = g_new (double, TB_MAX_SAMPLE_POINTS);
  TbScene scene = tb_exam_make_scene ("");

  scene.sampler.wrap[0] = scene.sampler.wrap[1] = wrap;
  for (int i = 0; i < TB_MAX_SAMPLE_POINTS; i++)
    points[i] = (TbSamplePoint){ .u = 0.5 + (i + 0.5) / TB_MAX_SAMPLE_POINTS, .v = 0.5 };

  upload_black_and_white (exam, "");
  tb_driver_sampler_sample (exam->probe, &scene, points, TB_MAX_SAMPLE_POINTS, colors);
  for (int i = 0; i < TB_MAX_SAMPLE_POINTS; i++)
    weights[i] = colors[i].red;
  return weights;
}

static void
measure_sub_texel_bits (TbExam *exam, TbReportRow *row)
{
  g_autofree double *weights = sweep_weights (exam, TB_WRAP_CLAMP_TO_EDGE);
  int steps = tb_report_row_grade_sweep (row, weights);

  tb_report_row_explain (
      row, row->status,
      row->status == TB_REPORT_GOOD
          ? _ ("A linear filter takes at least %d steps from one texel to the next, too fine to see.")
          : _ ("A linear filter takes only %d steps from one texel to the next, so a magnified texture "
               "shows bands."),
      steps);
}

static void
measure_wrap_independence (TbExam *exam, TbReportRow *row)
{
  g_autofree double *clamped = sweep_weights (exam, TB_WRAP_CLAMP_TO_EDGE);
  g_autofree double *mirrored = sweep_weights (exam, TB_WRAP_MIRRORED_REPEAT);
  double change = 0;

  for (int i = 0; i < TB_MAX_SAMPLE_POINTS; i++)
    change = fmax (change, 255 * fabs (clamped[i] - mirrored[i]));

  tb_report_row_add_number (row, "max_change", change);
  if (change < NEGLIGIBLE)
    {
      tb_report_row_set_value (row, _ ("No effect"));
      tb_report_row_explain (row, TB_REPORT_GOOD,
                             _ ("Away from the edges, clamping and mirroring give the same colours."));
      return;
    }
  tb_report_row_set_value (row, _ ("Up to %.1f codes"), change);
  tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                         _ ("The driver rounds differently when it clamps and when it mirrors, so changing "
                            "the wrap changes pixels far from any edge."));
}

/* A fault here spares every coordinate but the exact one, so the wrap rows' scenes do not meet it. */
static void
measure_mirrored_centres (TbExam *exam, TbReportRow *row)
{
  upload_black_and_white (exam, "");

  /* The first mirrored copy begins with the black texel. */
  double stray = tb_exam_sample (exam, "wrap=mirrored-repeat", (TbSamplePoint){ .u = -0.5, .v = 0.5 }).red;
  gboolean is_right = stray < 1.0 / (1 << TB_LEAST_BITS);

  tb_report_row_add_number (row, "neighbor_weight", stray);
  tb_report_row_set_value (row, "%s", is_right ? _ ("Right texel") : _ ("Wrong texel"));
  tb_report_row_explain (
      row, is_right ? TB_REPORT_GOOD : TB_REPORT_NOTEWORTHY, "%s",
      is_right ? _ ("At a texel’s exact centre in a mirrored copy, a linear filter reads that texel.")
               : _ ("At a texel’s exact centre in a mirrored copy, a linear filter reads its neighbour: a "
                    "driver bug that shifts the copy at one texel a pixel."));
}

static void
measure_srgb_order (TbExam *exam, TbReportRow *row)
{
  upload_black_and_white (exam, "format=srgb8-alpha8");

  float light = 255 * tb_exam_sample (exam, "", (TbSamplePoint){ .u = 1, .v = 0.5 }).red;
  int code = tb_srgb_encode (tb_srgb_get (), fminf (fmaxf (light, 0), 255));

  /* Half the light is code 187.5. Section 8.24 also lets a driver blend the codes and decode the result. */
  tb_report_row_add_number (row, "halfway_code", code);
  if (fabs (code - 187.5) < 4)
    {
      tb_report_row_set_value (row, _ ("Before filtering"));
      tb_report_row_explain (row, TB_REPORT_GOOD,
                             _ ("Texels are blended as light: halfway from black to white is code %d."),
                             code);
    }
  else if (fabs (code - 127.5) < 4)
    {
      tb_report_row_set_value (row, _ ("After filtering"));
      tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                             _ ("Texels are blended as codes, which darkens edges: halfway from black to "
                                "white is code %d, not 188."),
                             code);
    }
  else
    {
      tb_report_row_set_value (row, _ ("Wrong"));
      tb_report_row_explain (
          row, TB_REPORT_OUTSIDE,
          _ ("Halfway from black to white is code %d, where only 188 or 128 is permitted."), code);
    }
}

const TbCheck tb_checks_filtering[] = {
  { "sub-texel-bits", N_ ("Sub-texel precision"), "sample:checker", "zoom=600 pan=0,8",
    measure_sub_texel_bits },
  { "wrap-independence", N_ ("Wrap’s effect on the interior"), "sample:noise", "zoom=40 wrap=mirrored-repeat",
    measure_wrap_independence },
  { "mirrored-centers", N_ ("Mirrored texel centres"), "sample:checker",
    "zoom=1 uv=-1,-1,1,1 wrap=mirrored-repeat", measure_mirrored_centres },
  { "srgb-decoding", N_ ("sRGB decoding"), "sample:checker", "zoom=200 format=srgb8-alpha8",
    measure_srgb_order },
  { NULL },
};
