#include <glib/gi18n.h>

#include "cli/tb-command.h"
#include "report-card/tb-report-card.h"
#include "text/tb-help.h"

static gboolean is_verbose;

static const GOptionEntry options[] = {
  { "verbose", 'v', 0, G_OPTION_ARG_NONE, &is_verbose,
    N_ ("Explains the good rows too, and gives their scenes.") },
  { NULL },
};

/* Adds the row's scene to `json`, and returns the command that opens it. No value needs a shell's quotes. */
static char *
describe_scene (const TbReportRow *row, JsonObject *json)
{
  GString *command = g_string_new ("texelbench ");
  JsonArray *flags = tb_json_add_array (json, "flags");
  TbScene defaults;

  tb_scene_init (&defaults);
  json_object_set_string_member (json, "source", row->source);
  g_string_append (command, row->source);

  g_autofree char *changes = tb_scene_dup_changes (&defaults, &row->scene);
  g_auto (GStrv) settings = g_strsplit (changes, " ", -1);
  for (char **setting = settings; *setting; setting++)
    {
      g_autofree char *flag = g_strconcat ("--", *setting, NULL);

      json_array_add_string_element (flags, flag);
      g_string_append_printf (command, " %s", flag);
    }
  return g_string_free (command, FALSE);
}

static void
describe_row (const TbReportRow *row, JsonObject *json, GString *text)
{
  JsonObject *numbers = json_object_new ();

  json_object_set_string_member (json, "id", row->id);
  json_object_set_string_member (json, "title", row->title);
  json_object_set_string_member (json, "status", tb_report_status_get_name (row->status));
  json_object_set_string_member (json, "value", row->value);
  json_object_set_string_member (json, "sentence", row->sentence);
  json_object_set_object_member (json, "numbers", numbers);
  for (int i = 0; i < row->n_numbers; i++)
    tb_json_set_number (numbers, row->numbers[i].name, row->numbers[i].value);

  g_autofree char *command = describe_scene (row, json);
  g_autofree char *headline = g_strdup_printf (_ ("%s: %s"), row->title, row->value);

  tb_help_append_entry (text, tb_report_status_get_label (row->status), headline);
  if (row->status == TB_REPORT_GOOD && !is_verbose)
    return;

  /* The command stays on one line, to be copied. */
  tb_help_append_entry (text, "", row->sentence);
  g_string_append_printf (text, "%*s%s\n", TB_HELP_INDENT, "", command);
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  const TbDriver *driver = tb_invocation_refuse_scene (invocation, error)
                               ? tb_runtime_get_driver (invocation->runtime, error)
                               : NULL;
  g_autoptr (TbReportCard) card =
      driver ? tb_report_card_new (invocation->arguments.device, NULL, NULL, error) : NULL;

  if (!card)
    return TB_EXIT_FAILED;

  JsonObject *counts = json_object_new ();
  tb_invocation_describe_driver (invocation, driver, NULL);
  json_object_set_string_member (invocation->json, "summary", card->summary);
  json_object_set_object_member (invocation->json, "counts", counts);
  for (TbReportStatus status = 0; status < TB_REPORT_N_STATUSES; status++)
    json_object_set_int_member (counts, tb_report_status_get_name (status), card->counts[status]);

  JsonArray *sections = tb_json_add_array (invocation->json, "sections");
  for (const TbReportSection *section = card->sections; section < card->sections + card->n_sections;
       section++)
    {
      JsonObject *json = tb_json_append_object (sections);

      json_object_set_string_member (json, "id", section->id);
      json_object_set_string_member (json, "title", section->title);
      g_string_append_printf (invocation->text, "\n%s\n", section->title);

      JsonArray *rows = tb_json_add_array (json, "rows");
      for (guint i = 0; i < section->rows->len; i++)
        describe_row (section->rows->pdata[i], tb_json_append_object (rows), invocation->text);
    }

  g_string_append_printf (invocation->text, "\n%s\n", card->summary);
  return card->counts[TB_REPORT_OUTSIDE] ? TB_EXIT_FOUND : TB_EXIT_CLEAN;
}

const TbCommand tb_command_check_driver = {
  "check-driver", "", N_ ("Measures how this driver samples, and prints its report card."), options, run
};
