#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-judging.h"
#include "io/tb-output.h"
#include "runtime/tb-result.h"

typedef enum
{
  VIEW_GPU,
  VIEW_REFERENCE,
  VIEW_IDEAL,
  VIEW_DRIVER_DIFF,
  VIEW_SEAM_DIFF,
  VIEW_GPU_LEVEL,
  VIEW_LAMBDA,
} View;

static const char *const views[] = { "gpu",       "reference", "ideal",  "driver-diff",
                                     "seam-diff", "gpu-level", "lambda", NULL };

/* The views past the first two are pictures of a comparison. */
static const struct
{
  TbComparison comparison;
  int picture;
} parts[] = {
  [VIEW_DRIVER_DIFF] = { TB_COMPARE_DRIVER, 2 }, [VIEW_IDEAL] = { TB_COMPARE_SEAMS, 1 },
  [VIEW_SEAM_DIFF] = { TB_COMPARE_SEAMS, 2 },    [VIEW_GPU_LEVEL] = { TB_COMPARE_LEVELS, 0 },
  [VIEW_LAMBDA] = { TB_COMPARE_LEVELS, 1 },
};

static const char *const maps[] = { "verdicts", "absolute", "signed", NULL };
static const char *const channels[] = { "all", "r", "g", "b", "a", NULL };

static char *view_name;
static char *map_name;
static char *channel_name;
static char *output;
static TbCompareOptions compare = TB_COMPARE_OPTIONS_DEFAULT;

static const GOptionEntry options[] = {
  { "view", 0, 0, G_OPTION_ARG_STRING, &view_name,
    N_ ("The picture: gpu, reference (the default), ideal, driver-diff, seam-diff, gpu-level or lambda."),
    "V" },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("The PNG to write; - is standard output. It replaces only a PNG that the source does not refer to."),
    "FILE" },
  { "map", 0, 0, G_OPTION_ARG_STRING, &map_name,
    N_ ("How a difference is shown: verdicts (the default, where there are any), absolute or signed."), "M" },
  { "gain", 0, 0, G_OPTION_ARG_INT, &compare.gain,
    N_ ("Multiplies an absolute or signed difference; the default is 8."), "N" },
  { "threshold", 0, 0, G_OPTION_ARG_INT, &compare.threshold,
    N_ ("Leaves such differences of up to N codes black; the default is 0."), "N" },
  { "channel", 0, 0, G_OPTION_ARG_STRING, &channel_name,
    N_ ("Takes such a difference in one channel: r, g, b or a."), "C" },
  TB_JUDGING_OPTIONS,
  { NULL },
};

static gboolean
choose_compare_options (GError **error)
{
  int map = tb_option_choose ("--map", map_name ? map_name : maps[0], maps, error);
  int channel =
      map < 0 ? -1
              : tb_option_choose ("--channel", channel_name ? channel_name : channels[0], channels, error);

  compare.map = map;
  compare.channel = channel - 1;
  return channel >= 0 && tb_option_check_range ("--gain", compare.gain, 1, 255, error)
         && tb_option_check_range ("--threshold", compare.threshold, 0, 254, error);
}

static TbImage *
draw (TbInvocation *invocation, const TbJudging *judging, View view, GError **error)
{
  if (view == VIEW_REFERENCE)
    return tb_runtime_draw_reference (judging->list, error);
  if (view == VIEW_GPU)
    return tb_simulation_draw (judging->simulation, invocation->runtime, judging->list, NULL, error);

  compare.comparison = parts[view].comparison;
  compare.precision = judging->precision;
  compare.simulation = judging->simulation;

  g_autoptr (TbRequest) request = tb_request_new (&invocation->document, &compare, judging->against);
  g_autoptr (TbResult) result = tb_result_new (invocation->runtime, request, NULL, error);
  if (result && !result->pictures[parts[view].picture])
    g_propagate_error (error, g_error_copy (result->problem));
  else if (result)
    return tb_image_ref (result->pictures[parts[view].picture]);
  return NULL;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  const char *usual = views[tb_judging_simulate ? VIEW_GPU : VIEW_REFERENCE];
  int view = tb_option_choose ("--view", view_name ? view_name : usual, views, error);
  g_auto (TbJudging) judging = { 0 };

  if (view < 0 || !choose_compare_options (error))
    return TB_EXIT_FAILED;
  if (!output)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give the file to write with -o FILE.png"));
      return TB_EXIT_FAILED;
    }
  invocation->fills_standard_output = tb_destination_is_standard_output (output);
  if (!tb_judging_open (&judging, invocation, error))
    return TB_EXIT_FAILED;

  if (judging.simulation && view != VIEW_GPU && view != VIEW_DRIVER_DIFF && view != VIEW_GPU_LEVEL)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                   _ ("No GPU draws the view “%s”: --simulate goes with gpu, driver-diff or gpu-level"),
                   views[view]);
      return TB_EXIT_FAILED;
    }

  g_autoptr (TbImage) picture = draw (invocation, &judging, view, error);
  g_auto (GStrv) kept =
      tb_document_dup_files_of_both (&invocation->document, &(TbDocument){ judging.against });
  if (!picture || !tb_output_write_picture (picture, output, (const char *const *) kept, error))
    return TB_EXIT_FAILED;

  if (judging.simulation || (view == VIEW_DRIVER_DIFF && !judging.against))
    tb_judging_describe (&judging, invocation);
  else if (view == VIEW_GPU)
    tb_invocation_describe_driver (invocation, tb_runtime_get_driver (invocation->runtime, NULL),
                                   judging.list);

  g_autofree char *name = g_filename_display_name (output);
  json_object_set_string_member (invocation->json, "view", views[view]);
  json_object_set_string_member (invocation->json, "output", name);
  json_object_set_int_member (invocation->json, "width", picture->width);
  json_object_set_int_member (invocation->json, "height", picture->height);
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_render = { "render", "SOURCE --view=V -o FILE.png",
                                      N_ ("Draws one picture to a PNG file."), options, run };
