#include "support/tb-test-cli.h"

const char *
tb_test_cli_get_path (void)
{
  return TB_TEST_CLI;
}

static void
spawn (TbTestFolder *folder, const char *line, int status, char **output, char **errors)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  int first = 0;

  g_test_message ("texelbench-cli %s", line);
  g_assert_true (!line[0] || g_shell_parse_argv (line, NULL, &words, NULL));
  for (; words && words[first] && g_regex_match_simple ("^\\w+=", words[first], 0, 0); first++)
    {
      g_auto (GStrv) pair = g_strsplit (words[first], "=", 2);
      g_subprocess_launcher_setenv (launcher, pair[0], pair[1], TRUE);
    }

  g_strv_builder_add (builder, TB_TEST_CLI);
  if (words)
    g_strv_builder_addv (builder, (const char **) words + first);
  g_subprocess_launcher_set_cwd (launcher, tb_test_folder_get_path (folder, "."));

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (GSubprocess) process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, NULL, NULL, output, errors, &error);
  g_assert_no_error (error);

  if (!g_subprocess_get_if_exited (process) || g_subprocess_get_exit_status (process) != status)
    g_error ("Wait status %#x where exit status %d was expected:\n%s%s", g_subprocess_get_status (process),
             status, *output, *errors);
}

char *
tb_test_cli_run (TbTestFolder *folder, const char *line, int status)
{
  g_autofree char *errors = NULL;
  char *output = NULL;

  spawn (folder, line, status, &output, &errors);
  g_assert_cmpstr (errors, ==, "");
  return output;
}

char *
tb_test_cli_run_noting (TbTestFolder *folder, const char *line, int status, char **errors)
{
  char *output = NULL;

  spawn (folder, line, status, &output, errors);
  return output;
}

JsonObject *
tb_test_cli_run_json (TbTestFolder *folder, const char *line, int status)
{
  g_autofree char *with_json = g_strconcat (line, " --json", NULL);
  g_autofree char *output = tb_test_cli_run (folder, with_json, status);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = json_from_string (output, &error);

  g_assert_no_error (error);
  return json_node_dup_object (root);
}

void
tb_test_cli_assert_fails (TbTestFolder *folder, const char *line, const char *cause)
{
  g_autofree char *output = NULL;
  g_autofree char *errors = NULL;

  spawn (folder, line, 2, &output, &errors);
  g_assert_cmpstr (output, ==, "");
  g_assert_cmpstr (strchr (errors, '\n'), ==, "\n");
  if (!strstr (errors, cause))
    g_error ("The message does not name “%s”: %s", cause, errors);
}
