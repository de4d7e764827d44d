#include "cli/tb-cures.h"

#include <glib/gi18n.h>

#include "runtime/tb-risk.h"
#include "text/tb-engine-wording.h"

static void
add_engine_steps (TbInvocation *invocation, JsonObject *json, const TbFix *fix)
{
  const TbEngineChoice *choice = &invocation->document.engine;
  gboolean is_possible = TRUE;
  g_autofree char *text = tb_engine_wording_dup_steps (choice, fix, &is_possible);

  if (!text)
    return;

  g_auto (GStrv) steps = g_strsplit (text, "\n", -1);
  JsonArray *array = tb_json_add_array (json, "engine_steps");

  json_object_set_boolean_member (json, "engine_can", is_possible);
  g_string_append_printf (invocation->text, _ ("    In %s:\n"), choice->engine->label);
  for (char **step = steps; *step; step++)
    {
      json_array_add_string_element (array, *step);
      g_string_append_printf (invocation->text, "      %s\n", *step);
    }
}

void
tb_cures_add (TbInvocation *invocation, JsonObject *json, const TbFix *fix)
{
  tb_invocation_add_keys (invocation, json, "fix", fix->label, fix->keys);
  json_object_set_string_member (json, "fix_label", fix->label);
  json_object_set_string_member (json, "cost", fix->cost);
  if (fix->cost)
    g_string_append_printf (invocation->text, "  %s\n", fix->cost);
  add_engine_steps (invocation, json, fix);
}

/* `fixes` holds the keys alone, so the words for each are beside it. */
void
tb_cures_add_all (TbInvocation *invocation, JsonObject *json, const TbFinding *finding)
{
  JsonArray *fixes = tb_json_add_array (json, "fixes");
  JsonArray *details = tb_json_add_array (json, "fix_details");
  const TbFix *ranked[TB_MAX_CURES];

  tb_engine_wording_rank_fixes (&invocation->document.engine, finding, ranked);
  for (int i = 0; i < finding->n_fixes; i++)
    {
      const TbFix *fix = ranked[i];
      JsonObject *detail = tb_json_append_object (details);

      tb_invocation_add_keys (invocation, detail, "fix", fix->label, fix->keys);
      json_array_add_object_element (fixes, json_object_ref (json_object_get_object_member (detail, "fix")));
      json_object_set_string_member (detail, "fix_label", fix->label);
      json_object_set_string_member (detail, "cost", fix->cost);
      json_object_set_boolean_member (detail, "changes_file", fix->changes_file);
      json_object_set_boolean_member (detail, "changes_code", fix->changes_code);
      g_string_append_printf (invocation->text, "    %s %s\n", fix->changes, fix->cost);
      add_engine_steps (invocation, detail, fix);
    }
  if (finding->n_fixes == 0)
    g_string_append_printf (invocation->text, "  %s\n", _ ("No setting cures it."));
}

void
tb_cures_add_risks (TbInvocation *invocation, JsonObject *json, const GArray *risks)
{
  JsonArray *array = tb_json_add_array (json, "risks");

  if (risks->len > 0)
    g_string_append_printf (invocation->text, "\n%s\n", _ ("Risks, under settings that nobody has stated:"));
  for (guint i = 0; i < risks->len; i++)
    {
      const TbRisk *risk = &g_array_index (risks, TbRisk, i);
      JsonObject *object = tb_json_append_object (array);
      gsize length = invocation->text->len;

      json_object_set_string_member (object, "cause", tb_cause_get_name (risk->cause));
      json_object_set_string_member (object, "summary", risk->sentence);
      tb_invocation_add_keys (invocation, object, "if", "", risk->keys);
      tb_invocation_add_keys (invocation, object, "view", "", risk->view);
      g_string_truncate (invocation->text, length);
      g_string_append_printf (invocation->text, "  %s (%s)\n", risk->sentence,
                              tb_cause_get_name (risk->cause));
    }
}
