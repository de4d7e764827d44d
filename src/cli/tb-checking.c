#include "cli/tb-checking.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-cures.h"
#include "cli/tb-meter.h"
#include "project/tb-check-wording.h"
#include "text/tb-engine-wording.h"

static void
on_checked (TbCheck *check, int n_done, gpointer progress)
{
  tb_progress_set (progress, (double) n_done / check->project->assets->len);
}

GPtrArray *
tb_checking_run (TbInvocation *invocation, const char *excluded, TbCheckFlags flags, TbProject **project,
                 GError **error)
{
  g_autoptr (TbMeter) meter = tb_meter_new (_ ("Checking…"));

  if (!invocation->arguments.paths)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("Give a PATH: a folder, or a map, an atlas or an image"));
      return NULL;
    }

  *project = tb_project_new ((const char *const *) invocation->arguments.paths, &invocation->arguments,
                             excluded, NULL, error);
  return *project ? tb_project_check (*project, flags, on_checked, &meter->progress, NULL, error) : NULL;
}

static void
append_line (GString *text, const char *path, const TbCheck *check, const TbCheckFinding *checked)
{
  const TbFinding *finding = &checked->finding;
  g_autofree char *sentence = tb_check_wording_dup_finding (checked);

  g_string_append_printf (text, "%s: %s: %s", path, tb_severity_get_name (checked->severity), sentence);
  if (finding->n_fixes > 0)
    {
      const TbFix *fix = &finding->fixes[0];
      g_autofree char *steps =
          fix->changes_code ? tb_engine_wording_dup_steps (&check->engine, fix, NULL) : NULL;

      g_string_append_printf (text, steps ? " %s: %s" : " %s.%s", fix->label,
                              steps ? g_strdelimit (steps, "\n", ' ') : "");
    }
  g_string_append_printf (text, " [%s]\n", finding->name);
}

static void
add_finding (TbInvocation *invocation, JsonObject *json, const TbCheckFinding *checked)
{
  const TbFinding *finding = &checked->finding;

  json_object_set_string_member (json, "cause", finding->name);
  json_object_set_string_member (json, "severity", tb_severity_get_name (checked->severity));
  json_object_set_string_member (json, "title", finding->title);
  json_object_set_string_member (json, "summary", finding->sentence);
  json_object_set_string_member (json, "image", checked->image);
  json_object_set_string_member (json, "level", checked->level);
  tb_invocation_add_keys (invocation, json, "view", "", checked->view);
  tb_cures_add_all (invocation, json, finding);
}

static void
add_sentences (JsonObject *json, const char *name, const GPtrArray *sentences)
{
  JsonArray *array = tb_json_add_array (json, name);

  for (guint i = 0; i < sentences->len; i++)
    json_array_add_string_element (array, sentences->pdata[i]);
}

void
tb_checking_add (TbInvocation *invocation, JsonObject *json, const TbCheck *check)
{
  g_autofree char *shown = g_filename_display_name (check->asset->path);
  g_autofree char *path = tb_check_wording_dup_path (check->asset->path);
  gsize length = invocation->text->len;

  invocation->document.engine = check->engine;
  json_object_set_string_member (json, "path", shown);
  json_object_set_string_member (json, "kind", tb_asset_kind_get_name (check->kind));
  json_object_set_string_member (json, "engine", check->engine.engine ? check->engine.engine->name : NULL);
  if (check->error)
    json_object_set_string_member (json, "error", check->error);
  json_object_set_string_member (json, "subject", check->subject);
  tb_invocation_add_keys (invocation, json, "settings", "", check->settings);

  JsonArray *findings = tb_json_add_array (json, "findings");
  for (guint i = 0; i < check->findings->len; i++)
    add_finding (invocation, tb_json_append_object (findings),
                 &g_array_index (check->findings, TbCheckFinding, i));
  tb_cures_add_risks (invocation, json, check->risks);
  add_sentences (json, "unmeasured", check->unmeasured);
  add_sentences (json, "notes", check->notes);

  /* Those wrote the longer text of a diagnosis. */
  g_string_truncate (invocation->text, length);
  if (check->error)
    g_string_append_printf (invocation->text, "%s: error: %s [unreadable]\n", path, check->error);
  for (guint i = 0; i < check->findings->len; i++)
    append_line (invocation->text, path, check, &g_array_index (check->findings, TbCheckFinding, i));
  for (guint i = 0; i < check->unmeasured->len; i++)
    g_string_append_printf (invocation->text, "%s: note: %s\n", path,
                            (const char *) check->unmeasured->pdata[i]);
}
