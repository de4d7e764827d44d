#include "manual/tb-completion.h"

#include "cli/tb-command.h"
#include "text/tb-help.h"

/* Bash splits words at = and :, so the word is read from the line, and the part of it that bash has already
 * set aside is cut from each reply. */
static const char script_start[] =
    "  local line=${COMP_LINE:0:COMP_POINT} words='' values='' wants_files='' reply\n"
    "  local word=${line##*[[:space:]]}\n"
    "  local kept=${word%\"$2\"} option=$3\n"
    "\n"
    "  COMPREPLY=()\n"
    "  [[ $word != --*=* ]] || option=${word%%=*}\n";

static const char script_end[] = "\n"
                                 "  if [[ -n $values || $word == --*=* ]]; then\n"
                                 "    words=$values\n"
                                 "    [[ $word != --*=* ]] || word=${word#*=} kept=${kept#*=}\n"
                                 "  fi\n"
                                 "  for reply in $words; do\n"
                                 "    [[ $reply != \"$word\"* ]] || COMPREPLY+=(\"${reply#\"$kept\"}\")\n"
                                 "  done\n"
                                 "  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null\n"
                                 "  [[ -z $wants_files ]] || compopt -o default 2>/dev/null\n"
                                 "  return 0\n"
                                 "}\n";

static void
append_word (gpointer words, const char *term, const char *text)
{
  g_string_append_printf (words, " %s", term);
}

static void
append_option_names (GString *words, const GOptionEntry *entries)
{
  for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++)
    g_string_append_printf (words, " --%s%s", entry->long_name, entry->arg_description ? "=" : "");
}

/* The words of a text that has, after a colon, a list such as "a, b (the default) or c". */
static char *
dup_listed_words (const char *text)
{
  g_autoptr (GRegex) aside = g_regex_new (" \\(.*?\\)", 0, 0, NULL);
  g_autoptr (GRegex) list = g_regex_new (": ([\\w.-]+(, [\\w.-]+)* or [\\w.-]*\\w)([.;]( |$)|$)", 0, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (aside, text, -1, 0, "", 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_regex_match (list, plain, 0, &match))
    return NULL;

  g_autofree char *found = g_match_info_fetch (match, 1);
  g_auto (GStrv) words = g_regex_split_simple (", | or ", found, 0, 0);
  return g_strjoinv (" ", words);
}

static void
append_option_values (GString *script, const TbCommand *command)
{
  for (const GOptionEntry *entry = command->options; entry && entry->long_name; entry++)
    {
      g_autofree char *values = entry->arg_description ? dup_listed_words (entry->description) : NULL;

      if (values)
        g_string_append_printf (script, "      [[ $option != --%s ]] || values='%s'\n", entry->long_name,
                                values);
      else if (entry->arg == G_OPTION_ARG_FILENAME)
        g_string_append_printf (script, "      [[ $option != --%s ]] || wants_files=yes\n", entry->long_name);
    }
}

static void
append_keys (GString *script)
{
  g_string_append (script, "  case $option in\n");
  for (const TbKey *key = tb_keys; key->name; key++)
    {
      g_autoptr (GString) values = g_string_new (key->word.name);

      if (key->type == TB_KEY_FLAG)
        g_string_append (values, " true false");
      for (int i = 0; key->type == TB_KEY_CHOICE && key->choices[i].name; i++)
        append_word (values, key->choices[i].name, NULL);
      if (values->len > 0)
        g_string_append_printf (script, "    --%s) values='%s' ;;\n", key->name, g_strchug (values->str));
    }

  /* With nothing typed, files are more likely than samples. */
  g_string_append (script, "  esac\n  case $word in\n    -*)\n      words='");
  append_option_names (script, tb_help_common_options);
  for (const TbKey *key = tb_keys; key->name; key++)
    g_string_append_printf (script, " --%s=", key->name);
  g_string_append (script, "'\n      ;;\n    *:* | sampl* | galler*)\n      wants_files=yes words='");
  tb_help_list_samples (append_word, script);
  tb_help_list_gallery (append_word, script);
  g_string_append (script, "'\n      ;;\n    *) wants_files=yes ;;\n  esac\n");
}

static void
append_commands (GString *script)
{
  g_string_append (script, "  case ${COMP_WORDS[1]} in\n");
  for (const TbCommand *const *command = tb_commands; *command; command++)
    {
      g_string_append_printf (script, "    %s)\n      [[ $word != -* ]] || words+='", (*command)->name);
      append_option_names (script, (*command)->options);
      append_option_names (script, tb_command_common_options);
      g_string_append (script, "'\n");
      append_option_values (script, *command);
      g_string_append (script, "      ;;\n");
    }

  g_string_append (script, "  esac\n  ((COMP_CWORD > 1)) || wants_files='' words='--help --version");
  for (const TbCommand *const *command = tb_commands; *command; command++)
    append_word (script, (*command)->name, NULL);
  g_string_append (script, "'\n");
}

static void
write_script (GString *script, const char *program, gboolean has_commands)
{
  g_autofree char *function = g_strdelimit (g_strconcat ("_", program, NULL), "-", '_');

  g_string_append_printf (script,
                          "# shellcheck shell=bash\n# Generated from Texelbench’s tables.\n\n%s() {\n%s",
                          function, script_start);
  append_keys (script);
  if (has_commands)
    append_commands (script);
  g_string_append_printf (script, "%s\ncomplete -F %s %s\n", script_end, function, program);
}

void
tb_completion_write_window (GString *script)
{
  write_script (script, "texelbench", FALSE);
}

void
tb_completion_write_cli (GString *script)
{
  write_script (script, "texelbench-cli", TRUE);
}
