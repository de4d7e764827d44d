#include <glib/gi18n.h>

#include "cli/tb-checking.h"
#include "io/tb-output.h"
#include "project/tb-check-page.h"
#include "project/tb-check-wording.h"

/* More assets than this that share a risk are counted, not named. */
#define MAX_NAMED 3

static char *fail_on;
static char *page_path;

static const GOptionEntry options[] = {
  { "fail-on", 0, 0, G_OPTION_ARG_STRING, &fail_on,
    N_ ("The mildest finding that makes the exit status 1: error, which is the default, warning or never."),
    "K" },
  { "html", 0, 0, G_OPTION_ARG_FILENAME, &page_path,
    N_ ("Also writes one HTML page, with a picture of each finding; - is standard output."), "FILE" },
  { NULL },
};

static void
append_risks (GString *text, const GPtrArray *checks)
{
  g_autoptr (GArray) groups = tb_risk_groups_new (checks);

  for (guint i = 0; i < groups->len; i++)
    {
      const TbRiskGroup *group = &g_array_index (groups, TbRiskGroup, i);

      for (guint j = 0; j < MIN (group->checks->len, MAX_NAMED); j++)
        {
          g_autofree char *path =
              tb_check_wording_dup_path (((const TbCheck *) group->checks->pdata[j])->asset->path);

          g_string_append_printf (text, "%s%s", j ? ", " : "", path);
        }
      if (group->checks->len > MAX_NAMED)
        g_string_append_printf (text, _ (" and %u more"), group->checks->len - MAX_NAMED);
      g_string_append_printf (text, ": risk: %s [%s]\n", group->risk->sentence,
                              tb_cause_get_name (group->risk->cause));
    }
}

/* It replaces an earlier page, as a job that runs again needs, and no other kind of file. */
static gboolean
write_page (TbInvocation *invocation, const TbProject *project, const GPtrArray *checks, GError **error)
{
  g_autoptr (GBytes) page = tb_check_page_new (project, checks);
  g_autofree char *name = g_filename_display_name (page_path);
  TbDestination destination = { page_path, FALSE,
                                tb_check_page_is_at (page_path) ? TB_REPLACE_ANY : TB_REPLACE_NONE };

  invocation->fills_standard_output = tb_destination_is_standard_output (page_path);
  if (tb_destination_check_suffix (page_path, ".html", error) && tb_output_write (destination, page, error))
    return TRUE;

  g_prefix_error (error, _ ("Cannot save “%s”: "), name);
  return FALSE;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  static const char *const levels[] = { "warning", "error", "never", NULL };
  int level = tb_option_choose ("--fail-on", fail_on ? fail_on : "error", levels, error);
  g_autoptr (TbProject) project = NULL;
  g_autoptr (GPtrArray) checks =
      level < 0 ? NULL : tb_checking_run (invocation, NULL, page_path ? TB_CHECK_CROPS : 0, &project, error);
  TbExit status = TB_EXIT_CLEAN;

  if (!checks || (page_path && !write_page (invocation, project, checks, error)))
    return TB_EXIT_FAILED;

  JsonArray *assets = tb_json_add_array (invocation->json, "assets");
  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];

      tb_checking_add (invocation, tb_json_append_object (assets), check);
      status = MAX (status, check->error                    ? TB_EXIT_FAILED
                            : (int) check->severity > level ? TB_EXIT_FOUND
                                                            : TB_EXIT_CLEAN);
    }
  append_risks (invocation->text, checks);

  g_autofree char *summary = tb_check_wording_dup_summary (project, checks);
  g_string_append_printf (invocation->text, "%s%s\n", invocation->text->len > 0 ? "\n" : "", summary);
  json_object_set_string_member (invocation->json, "summary", g_strdelimit (summary, "\n", ' '));
  tb_checking_add_next_steps (invocation, checks);
  return status;
}

const TbCommand tb_command_check = {
  "check",
  "PATH… [--engine=NAME] [--fail-on=K] [--html=FILE]",
  N_ ("Finds what will go wrong with a project’s maps, sheets and images, wherever the camera is."),
  options,
  run,
  .takes_paths = TRUE,
};
