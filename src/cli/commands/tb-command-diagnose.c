#include <glib/gi18n.h>

#include "cli/tb-cures.h"
#include "cli/tb-subject.h"
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-risk.h"
#include "text/tb-engine-wording.h"
#include "text/tb-wording.h"

static gboolean sweeps;

static const GOptionEntry options[] = {
  { "sweep", 0, 0, G_OPTION_ARG_NONE, &sweeps,
    N_ ("Judge the worst frame among nearby offsets and zooms, and tilts if the view has one, instead of the "
        "view as set.") },
  { NULL },
};

static void
add_finding (TbInvocation *invocation, JsonObject *json, const TbFinding *finding)
{
  const TbErrorStats *stats = &finding->stats;
  g_autofree char *before = tb_wording_dup_count (stats->pixels);
  g_autofree char *after = tb_wording_dup_count (finding->pixels_after);

  json_object_set_string_member (json, "cause", finding->name);
  json_object_set_string_member (json, "title", finding->title);
  json_object_set_string_member (json, "summary", finding->sentence);
  json_object_set_int_member (json, "x", stats->worst[0]);
  json_object_set_int_member (json, "y", stats->worst[1]);
  json_object_set_int_member (json, "max_error", stats->max_error);
  json_object_set_int_member (json, "total_error", stats->total);
  json_object_set_int_member (json, "pixels_before", stats->pixels);
  json_object_set_int_member (json, "pixels_after", finding->pixels_after);

  g_string_append_printf (invocation->text, "\n%s (%s)\n  %s\n  ", finding->title, finding->name,
                          finding->sentence);
  if (finding->fix.keys)
    g_string_append_printf (
        invocation->text,
        _ ("Pixels affected: %s, and %s after the fix. The worst is %d,%d, out by %d in 255.\n"), before,
        after, stats->worst[0], stats->worst[1], stats->max_error);
  else
    g_string_append_printf (invocation->text, _ ("Pixels affected: %s. The worst is %d,%d.\n"), before,
                            stats->worst[0], stats->worst[1]);

  /* The text has the fix in its place among the others. */
  gsize length = invocation->text->len;
  tb_cures_add (invocation, json, &finding->fix);
  g_string_truncate (invocation->text, length);
  tb_cures_add_all (invocation, json, finding);
}

static gboolean
add_risks (TbInvocation *invocation, const TbDrawList *list, const TbDiagnosis *diagnosis, GError **error)
{
  g_autoptr (TbScan) scan = tb_scan_new (list->textures, NULL);
  g_autoptr (GArray) risks = tb_risks_new ();
  TbCauses found = 0;

  for (int i = 0; i < diagnosis->n_findings; i++)
    found |= TB_CAUSE_BIT (diagnosis->findings[i].cause);
  if (!tb_risks_add (risks, scan, &invocation->document, found, error))
    return FALSE;

  tb_cures_add_risks (invocation, invocation->json, risks);
  return TRUE;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  invocation->arguments.recognizes_layout = TRUE;

  g_autoptr (TbDrawList) list = tb_invocation_open (invocation, error);
  if (!list)
    return TB_EXIT_FAILED;

  const char *note = tb_engine_wording_get_note (&invocation->document.engine);
  if (note)
    tb_invocation_note (invocation, "%s", note);
  tb_subject_describe (invocation);

  g_autoptr (TbDiagnosis) diagnosis =
      sweeps ? tb_diagnosis_new_sweep (list, &invocation->document.engine, NULL, NULL, error)
             : tb_diagnosis_new (list, &invocation->document.engine, TB_ALL_CAUSES, NULL, error);
  if (!diagnosis)
    return TB_EXIT_FAILED;

  json_object_set_string_member (invocation->json, "summary", diagnosis->summary);
  g_string_append_printf (invocation->text, "%s\n", diagnosis->summary);
  if (sweeps)
    {
      json_object_set_string_member (invocation->json, "searched", diagnosis->searched);
      g_string_append_printf (invocation->text, "%s\n", diagnosis->searched);
      tb_invocation_add_keys (invocation, invocation->json, "camera", _ ("To see it"), diagnosis->camera);
    }
  else if (tb_diagnosis_is_clean (diagnosis))
    g_string_append_printf (invocation->text, "%s\n",
                            _ ("With --sweep, other offsets, zooms and cells are tried as well."));

  JsonArray *findings = tb_json_add_array (invocation->json, "findings");
  for (int i = 0; i < diagnosis->n_findings; i++)
    add_finding (invocation, tb_json_append_object (findings), &diagnosis->findings[i]);

  JsonArray *unmeasured = tb_json_add_array (invocation->json, "unmeasured");
  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (diagnosis->unmeasured & TB_CAUSE_BIT (cause))
      json_array_add_string_element (unmeasured, tb_cause_get_name (cause));

  if (diagnosis->n_findings > 0)
    g_string_append_printf (invocation->text, "\n%s\n",
                            diagnosis->is_cured ? _ ("With this fix, a second diagnosis finds nothing:")
                                                : _ ("No fix was found that cures everything."));
  tb_cures_add (invocation, invocation->json, &diagnosis->fix);
  json_object_set_boolean_member (invocation->json, "cured", diagnosis->is_cured);
  if (!add_risks (invocation, list, diagnosis, error))
    return TB_EXIT_FAILED;
  return tb_diagnosis_is_clean (diagnosis) ? TB_EXIT_CLEAN : TB_EXIT_FOUND;
}

const TbCommand tb_command_diagnose = {
  "diagnose", "SOURCE [--sweep]", N_ ("Names the causes of seams and fringes, and the keys that cure them."),
  options, run
};
