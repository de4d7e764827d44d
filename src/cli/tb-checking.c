#include "cli/tb-checking.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-cures.h"
#include "cli/tb-meter.h"
#include "io/tb-destination.h"
#include "project/tb-check-wording.h"
#include "project/tb-image-cure.h"
#include "runtime/tb-arguments-line.h"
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
      g_autofree char *first = g_strndup (fix->keys, strcspn (fix->keys, " "));
      g_autofree char *steps = check->engine.engine ? tb_engine_wording_dup_steps (&check->engine, fix, NULL)
                                                    : g_strdup (tb_engine_wording_get_common_step (first));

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

/* By the plan that fix itself would make. */
static gboolean
can_cure (TbInvocation *invocation, const TbCheck *check)
{
  g_autoptr (TbImageCures) cures = tb_image_cures_new ();
  g_autoptr (TbImportCures) imports = tb_import_cures_new ();
  g_autoptr (GError) error = NULL;
  GHashTableIter iter;
  const TbImageCure *cure;

  if (check->error || !tb_image_cures_add (cures, imports, check, invocation->runtime, NULL, &error))
    return FALSE;

  g_hash_table_iter_init (&iter, cures);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &cure))
    if (cure->gutter > 0 || cure->spreads)
      return TRUE;
  return g_hash_table_size (imports) > 0;
}

/* A name that is not taken. A folder's copy goes beside it, where the engine will not import it. */
static char *
dup_copy_folder (char **paths)
{
  g_autofree char *real = tb_destination_dup_real_path (paths[0]);
  g_autofree char *here = tb_destination_dup_real_path (".");
  g_autofree char *parent = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (real);
  g_autofree char *stem = paths[1] || !g_file_test (real, G_FILE_TEST_IS_DIR) ? g_strdup ("fixed")
                          : g_str_equal (real, here)   ? g_strconcat ("../", name, "-fixed", NULL)
                          : g_str_equal (parent, here) ? g_strconcat (name, "-fixed", NULL)
                                                       : g_strconcat (real, "-fixed", NULL);
  char *folder = g_strdup (stem);

  for (int i = 2; g_file_test (folder, G_FILE_TEST_EXISTS); i++)
    {
      g_free (folder);
      folder = g_strdup_printf ("%s-%d", stem, i);
    }
  return folder;
}

static void
append_path (GString *line, const char *path)
{
  g_autofree char *word = g_strconcat (*path == '-' ? "./" : "", path, NULL);

  tb_arguments_line_append (line, word);
}

static void
append_flag (GString *line, const char *name, const char *value)
{
  g_autofree char *word = g_strdup_printf ("--%s=%s", name, value);

  tb_arguments_line_append (line, word);
}

static char *
dup_fix_command (const TbArguments *arguments)
{
  GString *line = g_string_new ("texelbench-cli fix");
  g_autofree char *folder = dup_copy_folder (arguments->paths);

  for (char **path = arguments->paths; *path; path++)
    append_path (line, *path);
  for (int i = 0; tb_engine_choice_names[i]; i++)
    if (arguments->engine.given & 1 << i)
      append_flag (line, tb_engine_choice_names[i],
                   tb_engine_choice_get (&arguments->engine, tb_engine_choice_names[i]));
  for (guint i = 0; i < arguments->settings->len; i += 2)
    append_flag (line, arguments->settings->pdata[i], arguments->settings->pdata[i + 1]);
  if (arguments->level)
    append_flag (line, "level", arguments->level);
  g_string_append (line, " -o");
  append_path (line, folder);
  return g_string_free (line, FALSE);
}

void
tb_checking_add_next_steps (TbInvocation *invocation, const GPtrArray *checks)
{
  gboolean lacks_engine = FALSE;
  gboolean is_curable = FALSE;

  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];

      lacks_engine |= check->subject && !check->engine.engine;
      is_curable = is_curable || can_cure (invocation, check);
    }
  if (lacks_engine)
    g_string_append (invocation->text, _ ("Name your engine with --engine.\n"));

  g_autofree char *command = is_curable ? dup_fix_command (&invocation->arguments) : NULL;
  g_autofree char *shown = command ? g_utf8_make_valid (command, -1) : NULL;
  json_object_set_string_member (invocation->json, "fix_command", shown);
  if (shown)
    g_string_append_printf (invocation->text,
                            _ ("To write a copy with the cures that files can hold, run:\n  %s\n"), shown);
}
