#include <glib/gi18n.h>

#include "analysis/tb-difference.h"
#include "cli/tb-command.h"

static TbExit
run (TbInvocation *invocation, GError **error)
{
  g_autoptr (TbDrawList) list = tb_invocation_open (invocation, error);
  g_autoptr (TbImage) gpu = list ? tb_engine_draw_gpu (invocation->engine, list, NULL, error) : NULL;
  g_autoptr (TbImage) reference = gpu ? tb_engine_draw_reference (list, error) : NULL;

  if (!reference)
    return TB_EXIT_FAILED;

  g_autoptr (TbDifference) difference = tb_difference_new (gpu, reference);
  tb_invocation_describe_driver (invocation, tb_engine_get_driver (invocation->engine, NULL));
  json_object_set_int_member (invocation->json, "pixels", tb_difference_count_above (difference, -1));
  json_object_set_int_member (invocation->json, "identical", difference->histogram[0]);
  json_object_set_int_member (invocation->json, "max_error", difference->max_error);
  g_string_append_printf (invocation->text, _ ("%lld pixels differ, by at most %d.\n"),
                          (long long) tb_difference_count_above (difference, 0), difference->max_error);
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_compare = { "compare", "SOURCE",
                                       N_ ("Compares the driver’s frame with the reference."), NULL, run };
