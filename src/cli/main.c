#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "base/tb-error.h"
#include "cli/tb-command.h"
#include "text/tb-help.h"

static const TbCommand *
find_command (const char *name)
{
  for (int i = 0; name && tb_commands[i]; i++)
    if (g_str_equal (tb_commands[i]->name, name))
      return tb_commands[i];
  return NULL;
}

static void
write_help (GString *help, const TbCommand *command)
{
  if (command)
    g_string_append_printf (help, _ ("Usage: texelbench-cli %s %s [--KEY=VALUE…]\n\n%s\n"), command->name,
                            command->usage, _ (command->summary));
  else
    {
      g_string_append (help, _ ("Usage: texelbench-cli COMMAND [SOURCE] [--KEY=VALUE…]\n\n"
                                "Commands, each with a --help of its own:\n"));
      for (int i = 0; tb_commands[i]; i++)
        tb_help_append_entry (help, tb_commands[i]->name, _ (tb_commands[i]->summary));
    }

  g_string_append (help, _ ("\nOptions:\n"));
  tb_help_append_options (help, command ? command->options : NULL);
  tb_help_append_options (help, tb_command_common_options);
  tb_help_append_common (help);
  g_string_append (help, _ ("\nExit status: 0 if nothing is wrong, 1 if something was found, 2 if the "
                            "command could not run.\n"));
}

static void
replace_text_with_json (TbInvocation *invocation, JsonObject *object)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *json = json_to_string (root, TRUE);

  g_string_printf (invocation->text, "%s\n", json);
}

static void
add_notes (TbInvocation *invocation)
{
  JsonArray *notes = tb_json_add_array (invocation->json, "notes");

  for (guint i = 0; i < invocation->notes->len; i++)
    json_array_add_string_element (notes, invocation->notes->pdata[i]);
}

static void
complain (char *message)
{
  (void) fprintf (stderr, "texelbench-cli: %s\n", g_strdelimit (message, "\r\n", ' '));
}

/* The flags may be what failed to parse, so this looks for --json itself. */
static void
replace_text_with_error (TbInvocation *invocation, char **argv, const GError *error)
{
  g_autoptr (JsonObject) json = json_object_new ();
  g_autofree char *message = g_utf8_make_valid (error->message, -1);

  json_object_set_string_member (json, "error", message);
  g_string_truncate (invocation->text, 0);
  if (g_strv_contains ((const char *const *) argv, "--json"))
    replace_text_with_json (invocation, json);
}

static TbExit
run (TbInvocation *invocation, char **argv, GError **error)
{
  const TbCommand *command = find_command (argv[1]);
  gboolean wants_json = FALSE;
  g_autoptr (GArray) options = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  if (!command && argv[1] && argv[1][0] != '-')
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("There is no command “%s”; --help lists them"),
                   argv[1]);
      return TB_EXIT_FAILED;
    }

  g_array_append_vals (options, &(GOptionEntry){ "json", 0, 0, G_OPTION_ARG_NONE, &wants_json }, 1);
  for (const GOptionEntry *entry = command ? command->options : NULL; entry && entry->long_name; entry++)
    g_array_append_vals (options, entry, 1);
  invocation->arguments.takes_paths = command && command->takes_paths;
  if (!tb_arguments_parse (&invocation->arguments, command ? argv + 1 : argv, (GOptionEntry *) options->data,
                           error))
    return TB_EXIT_FAILED;

  if (invocation->arguments.wants_help)
    write_help (invocation->text, command);
  else if (invocation->arguments.wants_version)
    g_string_append (invocation->text, "texelbench-cli " TB_VERSION "\n");
  else if (!command)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give a command first; --help lists them"));
      return TB_EXIT_FAILED;
    }
  else
    {
      g_autoptr (TbRuntime) runtime = invocation->runtime = tb_runtime_new (invocation->arguments.device);
      TbExit status = command->run (invocation, error);

      if (invocation->notes->len > 0)
        add_notes (invocation);
      if (wants_json)
        replace_text_with_json (invocation, invocation->json);
      return status;
    }
  return TB_EXIT_CLEAN;
}

int
main (int argc, char **argv)
{
  g_autoptr (JsonObject) json = json_object_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  TbInvocation invocation = { .json = json, .text = text, .notes = notes };

  tb_arguments_set_up_locale ();
  tb_arguments_init (&invocation.arguments);
  tb_document_init (&invocation.document);

  TbExit status = run (&invocation, argv, &error);
  FILE *answer = invocation.fills_standard_output ? stderr : stdout;

  if (error)
    replace_text_with_error (&invocation, argv, error);
  for (guint i = 0; !error && i < notes->len; i++)
    complain (notes->pdata[i]);
  if ((fputs (text->str, answer) < 0 || fflush (answer) != 0) && !error)
    g_set_error (&error, G_FILE_ERROR, g_file_error_from_errno (errno), _ ("Cannot write the answer: %s"),
                 g_strerror (errno));
  if (error)
    complain (error->message);

  tb_arguments_clear (&invocation.arguments);
  tb_document_clear (&invocation.document);
  return (int) (error ? TB_EXIT_FAILED : status);
}
