#include <glib/gi18n.h>

#include "analysis/tb-heat-map.h"
#include "cli/tb-command.h"
#include "core/tb-error.h"
#include "io/tb-image-file.h"

typedef enum
{
  VIEW_GPU,
  VIEW_REFERENCE,
  VIEW_DRIVER_DIFF,
} View;

static const char *const views[] = { "gpu", "reference", "driver-diff", NULL };

static char *view_name;
static char *output;
static TbHeatStyle style = TB_HEAT_STYLE_DEFAULT;

static const GOptionEntry options[] = {
  { "view", 0, 0, G_OPTION_ARG_STRING, &view_name,
    N_ ("The picture: gpu, reference (the default) or driver-diff."), "V" },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("The PNG to write. It is replaced, unless it is the source."), "FILE" },
  { "gain", 0, 0, G_OPTION_ARG_INT, &style.gain, N_ ("Multiplies a difference; the default is 8."), "N" },
  { "threshold", 0, 0, G_OPTION_ARG_INT, &style.threshold,
    N_ ("Leaves differences of up to N codes black; the default is 0."), "N" },
  { NULL },
};

static TbImage *
draw (TbInvocation *invocation, TbDrawList *list, View view, GError **error)
{
  if (view == VIEW_REFERENCE)
    return tb_engine_draw_reference (list, error);

  g_autoptr (TbImage) gpu = tb_engine_draw_gpu (invocation->engine, list, NULL, error);
  if (!gpu)
    return NULL;

  tb_invocation_describe_driver (invocation, tb_engine_get_driver (invocation->engine, NULL));
  if (view == VIEW_GPU)
    return g_steal_pointer (&gpu);

  g_autoptr (TbImage) reference = tb_engine_draw_reference (list, error);
  g_autoptr (TbDifference) difference = reference ? tb_difference_new (gpu, reference) : NULL;
  return difference ? tb_heat_map_new (difference, &style) : NULL;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  int view = tb_option_choose ("--view", view_name ? view_name : "reference", views, error);

  if (view < 0 || !tb_option_check_range ("--gain", style.gain, 1, 255, error)
      || !tb_option_check_range ("--threshold", style.threshold, 0, 254, error))
    return TB_EXIT_FAILED;
  if (!output)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give the file to write with -o FILE.png"));
      return TB_EXIT_FAILED;
    }

  g_autoptr (TbDrawList) list = tb_invocation_open (invocation, error);
  if (!list || !tb_document_check_output (&invocation->document, output, FALSE, error))
    return TB_EXIT_FAILED;

  g_autoptr (TbImage) picture = draw (invocation, list, view, error);
  if (!picture || !tb_image_file_save_png (picture, output, error))
    return TB_EXIT_FAILED;

  g_autofree char *name = g_filename_display_name (output);
  json_object_set_string_member (invocation->json, "view", views[view]);
  json_object_set_string_member (invocation->json, "output", name);
  json_object_set_int_member (invocation->json, "width", picture->width);
  json_object_set_int_member (invocation->json, "height", picture->height);
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_render = { "render", "SOURCE --view=V -o FILE.png",
                                      N_ ("Draws one picture to a PNG file."), options, run };
