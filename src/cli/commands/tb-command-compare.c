#include <glib/gi18n.h>

#include "cli/tb-judging.h"
#include "text/tb-wording.h"

static const GOptionEntry options[] = { TB_JUDGING_OPTIONS, { NULL } };

static void
append_count (GString *text, const char *indent, const char *label, gint64 count, gint64 n_pixels)
{
  g_autofree char *number = tb_wording_dup_count (count);
  g_autofree char *share = tb_wording_dup_share (count, n_pixels);
  int padding = 28 - (int) (strlen (indent) + g_utf8_strlen (label, -1));

  g_string_append_printf (text, "%s%s%*s%12s  %s\n", indent, label, MAX (padding, 0), "", number, share);
}

static void
report_counts (TbInvocation *invocation, const TbVerdicts *verdicts)
{
  gint64 n_pixels = tb_difference_count_above (verdicts->difference, -1);
  JsonObject *causes = json_object_new ();

  json_object_set_int_member (invocation->json, "pixels", n_pixels);
  for (TbVerdict verdict = 0; verdict < TB_N_VERDICTS; verdict++)
    {
      json_object_set_int_member (invocation->json, tb_verdict_infos[verdict].name,
                                  verdicts->by_verdict[verdict]);
      append_count (invocation->text, "", _ (tb_verdict_infos[verdict].label), verdicts->by_verdict[verdict],
                    n_pixels);

      for (TbReason reason = TB_REASON_IDENTICAL + 1; reason < TB_REASON_OUTSIDE; reason++)
        if (tb_reason_infos[reason].verdict == verdict)
          {
            json_object_set_int_member (causes, tb_reason_infos[reason].name, verdicts->by_reason[reason]);
            if (verdicts->by_reason[reason] > 0)
              append_count (invocation->text, "  ", _ (tb_reason_infos[reason].label),
                            verdicts->by_reason[reason], n_pixels);
          }
    }
  json_object_set_object_member (invocation->json, "causes", causes);
}

static void
report_errors (TbInvocation *invocation, const TbVerdicts *verdicts)
{
  const TbDifference *difference = verdicts->difference;
  JsonObject *worst = json_object_new ();

  json_object_set_string_member (invocation->json, "precision", verdicts->precision->name);
  json_object_set_int_member (invocation->json, "max_error", difference->max_error);
  tb_json_set_number (invocation->json, "psnr", difference->psnr);
  json_object_set_int_member (worst, "x", verdicts->worst[0]);
  json_object_set_int_member (worst, "y", verdicts->worst[1]);
  json_object_set_int_member (worst, "error", verdicts->worst_error);
  json_object_set_object_member (invocation->json, "worst", worst);

  JsonArray *histogram = tb_json_add_array (invocation->json, "histogram");
  for (int error = 0; error <= difference->max_error; error++)
    json_array_add_int_element (histogram, difference->histogram[error]);

  if (difference->max_error > 0)
    g_string_append_printf (invocation->text,
                            _ ("\nPSNR is %.1f dB. To follow the worst pixel: probe --at=%d,%d\n"),
                            difference->psnr, verdicts->worst[0], verdicts->worst[1]);
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  g_auto (TbJudging) judging = { 0 };
  g_autoptr (TbVerdicts) verdicts =
      tb_judging_open (&judging, invocation, error) ? tb_judging_run (&judging, invocation, error) : NULL;

  if (!verdicts)
    return TB_EXIT_FAILED;

  g_autofree char *summary = judging.simulation ? tb_simulation_dup_summary (judging.simulation, verdicts)
                                                : tb_judgement_dup_summary (verdicts, !judging.against);
  json_object_set_string_member (invocation->json, "summary", summary);
  g_string_append_printf (invocation->text, "%s\n\n", summary);
  report_counts (invocation, verdicts);
  report_errors (invocation, verdicts);
  return tb_verdicts_pass (verdicts) ? TB_EXIT_CLEAN : TB_EXIT_FOUND;
}

const TbCommand tb_command_compare = {
  "compare", "SOURCE [--against=FILE.png]",
  N_ ("Judges each pixel of the driver’s frame, or of a frame from elsewhere, by the specification."),
  options, run
};
