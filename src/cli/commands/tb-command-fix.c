#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-checking.h"
#include "cli/tb-meter.h"
#include "cli/tb-signals.h"
#include "project/tb-check-wording.h"
#include "project/tb-repair.h"

static char *folder;
static gboolean force;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, N_ ("The folder for the copy."), "FOLDER" },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force,
    N_ ("Writes into a folder that is not empty, and replaces the files that are in the way.") },
  { NULL },
};

static TbRepair *
new_repair (TbProject *project, const GPtrArray *checks, GError **error)
{
  g_autoptr (TbSignals) signals = tb_signals_new ();
  g_autoptr (TbMeter) meter = tb_meter_new (_ ("Fixing…"));
  GError *failure = NULL;
  TbRepair *repair =
      tb_repair_new (project, checks, folder, force, &meter->progress, signals->cancellable, &failure);

  if (failure)
    tb_option_propagate_unforced (error, failure);
  return repair;
}

static void
add_asset (TbInvocation *invocation, JsonObject *json, const TbRepairedAsset *asset)
{
  g_autofree char *path = tb_check_wording_dup_path (asset->before->asset->path);
  JsonArray *cured = tb_json_add_array (json, "cured");

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (asset->cured & TB_CAUSE_BIT (cause))
      {
        json_array_add_string_element (cured, tb_cause_get_name (cause));
        g_string_append_printf (invocation->text, "%s: cured: %s [%s]\n", path, tb_cause_get_title (cause),
                                tb_cause_get_name (cause));
      }
  tb_checking_add (invocation, json, asset->after);
  json_object_remove_member (json, "risks");
  json_object_set_string_member (json, "reason", asset->reason);
  if (asset->reason)
    g_string_append_printf (invocation->text, "%s: note: %s\n", path, asset->reason);
}

static void
add_summary (TbInvocation *invocation, const TbRepair *repair)
{
  g_autofree char *name = tb_check_wording_dup_path (folder);
  g_autofree char *summary = tb_repair_dup_summary (repair, name);
  JsonArray *changed = tb_json_add_array (invocation->json, "files");
  JsonArray *advice = tb_json_add_array (invocation->json, "advice");

  json_object_set_string_member (invocation->json, "output", name);
  json_object_set_string_member (invocation->json, "summary", summary);
  for (guint i = 0; i < repair->changed->len; i++)
    {
      g_autofree char *path = g_filename_display_name (repair->changed->pdata[i]);
      g_autofree char *line = tb_check_wording_dup_path (repair->changed->pdata[i]);

      json_array_add_string_element (changed, path);
      g_string_append_printf (invocation->text, "%s: changed\n", line);
    }
  g_string_append_printf (invocation->text, "%s%s\n", invocation->text->len > 0 ? "\n" : "", summary);
  for (guint i = 0; i < repair->advice->len; i++)
    {
      json_array_add_string_element (advice, repair->advice->pdata[i]);
      g_string_append_printf (invocation->text, "%s\n", (const char *) repair->advice->pdata[i]);
    }
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  const char *const *paths = (const char *const *) invocation->arguments.paths;
  g_autoptr (TbProject) project = NULL;
  TbExit status = TB_EXIT_CLEAN;

  if (!folder)
    g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give the folder for the copy with -o FOLDER"));
  if (!folder || (paths && !tb_repair_check_folder (paths, folder, error)))
    return TB_EXIT_FAILED;

  g_autoptr (GPtrArray) checks = tb_checking_run (invocation, folder, TB_CHECK_NO_RISKS, &project, error);
  g_autoptr (TbRepair) repair = checks ? new_repair (project, checks, error) : NULL;
  if (!repair)
    return TB_EXIT_FAILED;

  JsonArray *assets = tb_json_add_array (invocation->json, "assets");
  for (guint i = 0; i < repair->assets->len; i++)
    {
      const TbRepairedAsset *asset = &g_array_index (repair->assets, TbRepairedAsset, i);

      add_asset (invocation, tb_json_append_object (assets), asset);
      status = MAX (status, asset->after->error                           ? TB_EXIT_FAILED
                            : asset->after->severity == TB_SEVERITY_ERROR ? TB_EXIT_FOUND
                                                                          : TB_EXIT_CLEAN);
    }
  add_summary (invocation, repair);
  return status;
}

const TbCommand tb_command_fix = {
  "fix",
  "PATH… -o FOLDER [--engine=NAME] [--force]",
  N_ ("Writes a copy of a project with the cures that its files can hold, and lists the rest."),
  options,
  run,
  .takes_paths = TRUE,
};
