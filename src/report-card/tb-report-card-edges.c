/* The two things at a texture's edge that only the compatibility profile has. */
#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define SIZE 4

/* The textures are black and the border colour is blue, so blue is its share. */
#define CLAMP_KEYS "wrap=clamp border-color=#0000ff"

static const TbSamplePoint past_edge = { .u = 1.5 * SIZE, .v = 0.5 * SIZE };
static const TbSamplePoint past_corner = { .u = 1.5 * SIZE, .v = 1.5 * SIZE };

static gboolean
is_near (double share, double expected)
{
  return fabs (share - expected) <= 1.0 / (1 << TB_LEAST_BITS);
}

static void
measure_clamp (TbExam *exam, TbReportRow *row)
{
  if (!exam->info->has_legacy_clamp)
    {
      tb_report_row_set_value (row, _ ("Missing"));
      tb_report_row_explain (row, TB_REPORT_NOT_AVAILABLE,
                             _ ("This driver has no GL_CLAMP, so the shader emulates it."));
      return;
    }

  g_autoptr (TbImage) image = tb_exam_new_image (SIZE, SIZE);
  tb_exam_upload (exam, image, "");

  /* Where hardware lacks the mode, a driver may imitate it only while both filters are linear. */
  double edge = tb_exam_sample (exam, CLAMP_KEYS, past_edge).blue;
  double corner = tb_exam_sample (exam, CLAMP_KEYS, past_corner).blue;
  double mixed = tb_exam_sample (exam, CLAMP_KEYS " min-filter=nearest", past_edge).blue;

  tb_report_row_add_number (row, "border_at_edge", edge);
  tb_report_row_add_number (row, "border_at_corner", corner);
  tb_report_row_add_number (row, "border_with_mixed_filters", mixed);
  if (!is_near (edge, 0.5) || !is_near (corner, 0.75))
    {
      tb_report_row_set_value (row, "%s", is_near (edge, 0) ? _ ("Clamps to the edge") : _ ("Wrong"));
      tb_report_row_explain (row, TB_REPORT_OUTSIDE,
                             _ ("Past an edge a linear filter reads %.0f%% border colour and past a corner "
                                "%.0f%%, where OpenGL asks for 50%% and 75%%."),
                             100 * edge, 100 * corner);
    }
  else if (!is_near (mixed, 0.5))
    {
      row->scene.sampler.min_filter = TB_MIN_NEAREST;
      tb_report_row_set_value (row, _ ("Partly real"));
      tb_report_row_explain (row, TB_REPORT_OUTSIDE,
                             _ ("A linear magnifying filter reads half border colour past an edge, but "
                                "%.0f%% once the minifying filter is nearest."),
                             100 * mixed);
    }
  else
    {
      tb_report_row_set_value (row, _ ("Real"));
      tb_report_row_explain (row, TB_REPORT_GOOD,
                             _ ("Past an edge a linear filter reads half border colour, as OpenGL asks, so "
                                "tiles that use it get dark seams."));
    }
}

static void
measure_border_texels (TbExam *exam, TbReportRow *row)
{
  g_autoptr (TbImage) image = tb_exam_new_image (SIZE + 2, SIZE + 2);

  for (int y = 0; y < image->height; y++)
    tb_image_get_row (image, y)[SIZE + 1] = TB_RGBA (255, 0, 0, 255);

  if (!exam->info->has_legacy_clamp || !tb_driver_sampler_upload_bordered (exam->probe, image))
    {
      tb_report_row_set_value (row, _ ("Refused"));
      tb_report_row_explain (row, TB_REPORT_NOT_AVAILABLE,
                             _ ("This driver does not take a texture with border texels."));
      return;
    }

  TbSampledColor color = tb_exam_sample (exam, CLAMP_KEYS, past_edge);
  tb_report_row_add_number (row, "border_texel_share", color.red);
  tb_report_row_add_number (row, "border_color_share", color.blue);
  if (is_near (color.red, 0.5))
    {
      tb_report_row_set_value (row, _ ("Kept"));
      tb_report_row_explain (row, TB_REPORT_GOOD,
                             _ ("A ring of border texels is sampled, so tiles that carry their neighbours’ "
                                "texels in it join cleanly."));
    }
  else if (is_near (color.red, 0))
    {
      /* A scene's rings are emulated and always work. Without them it shows what this driver draws. */
      row->scene.tile_border = FALSE;
      tb_report_row_set_value (row, _ ("Discarded"));
      tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                             _ ("The driver takes a ring of border texels without an error and never reads "
                                "it, so tiles need overlap instead."));
    }
  else
    {
      tb_report_row_set_value (row, _ ("Wrong"));
      tb_report_row_explain (row, TB_REPORT_OUTSIDE,
                             _ ("Past an edge a linear filter reads %.0f%% of the border texel, where OpenGL "
                                "asks for 50%%."),
                             100 * color.red);
    }
}

const TbCheck tb_checks_edges[] = {
  { "gl-clamp", N_ ("Legacy GL_CLAMP"), "sample:texels",
    "uv=-0.5,-0.5,1.5,1.5 wrap=clamp border-color=#ff00ff", measure_clamp },
  { "border-texels", N_ ("Border texels"), "sample:terrain",
    "layout=split tile-border=true wrap=clamp zoom=8", measure_border_texels },
  { NULL },
};
