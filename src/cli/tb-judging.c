#include "cli/tb-judging.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"

char *tb_judging_against;
char *tb_judging_simulate;
char *tb_judging_precision;

static int
choose_precision (GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (4, NULL, TRUE);

  for (const TbPrecision *precision = tb_precisions; precision->name; precision++)
    g_ptr_array_add (names, (gpointer) precision->name);
  return tb_option_choose ("--precision", tb_judging_precision ? tb_judging_precision : tb_precisions[0].name,
                           (const char *const *) names->pdata, error);
}

gboolean
tb_judging_open (TbJudging *judging, TbInvocation *invocation, GError **error)
{
  if ((judging->precision = choose_precision (error)) < 0)
    return FALSE;

  if (tb_judging_simulate && (judging->simulation = tb_simulation_find (tb_judging_simulate, error)) < 0)
    return FALSE;
  if (tb_judging_against && judging->simulation != TB_SIMULATION_NONE)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("--against and --simulate both give the frame to judge: choose one"));
      return FALSE;
    }

  if (tb_judging_against)
    {
      if (!(judging->against = tb_source_load (tb_judging_against, NULL, NULL, NULL, error)))
        return FALSE;

      /* As a default, so that a scene file or --size still wins, and a mismatch is reported. */
      g_autofree char *size =
          g_strdup_printf ("%dx%d", judging->against->image->width, judging->against->image->height);
      if (!tb_scene_set (&invocation->document.scene, "size", size, error))
        return FALSE;
    }

  judging->list = tb_invocation_open (invocation, error);
  return judging->list != NULL;
}

void
tb_judging_clear (TbJudging *judging)
{
  g_clear_pointer (&judging->list, tb_draw_list_unref);
  g_clear_pointer (&judging->against, tb_source_unref);
}

void
tb_judging_describe (const TbJudging *judging, TbInvocation *invocation)
{
  const TbSimulation *simulation = &tb_simulations[judging->simulation];

  if (judging->against)
    json_object_set_string_member (invocation->json, "renderer", judging->against->name);
  else if (judging->simulation == TB_SIMULATION_NONE)
    tb_invocation_describe_driver (invocation, tb_runtime_get_driver (invocation->runtime, NULL),
                                   judging->list);
  else
    {
      g_autofree char *renderer = g_strconcat ("simulated: ", simulation->name, NULL);

      json_object_set_string_member (invocation->json, "renderer", renderer);
      json_object_set_string_member (invocation->json, "simulated", simulation->name);
      g_string_append_printf (invocation->text, _ ("Driver: simulated, %s\n%s\n"), simulation->name,
                              _ (simulation->help));
    }
}

TbVerdicts *
tb_judging_run (const TbJudging *judging, TbInvocation *invocation, GError **error)
{
  const TbPrecision *precision = tb_simulation_get_precision (judging->simulation, judging->precision);
  g_autoptr (TbImage) frame = judging->against ? tb_image_ref (judging->against->image)
                                               : tb_simulation_draw (judging->simulation, invocation->runtime,
                                                                     judging->list, NULL, error);
  TbVerdicts *verdicts =
      frame ? tb_judgement_run (invocation->runtime, judging->list, frame, precision, error) : NULL;

  if (verdicts)
    tb_judging_describe (judging, invocation);
  return verdicts;
}
