#include "project/tb-project-rules.h"

#include <fnmatch.h>
#include <glib/gi18n.h>

#include "base/tb-error.h"

#define OWN_GROUP "project"
#define IGNORE "ignore"

/* GKeyFile would drop the first of two ignore lists, reorder a repeated group, and name no line. */
typedef struct
{
  GArray *rules;
  guint group; /* the rule that takes the next setting */
  int line;
  TbArguments scratch;
} Reading;

static void
rule_clear (gpointer data)
{
  TbProjectRule *rule = data;

  g_free (rule->pattern);
  g_clear_pointer (&rule->settings, g_ptr_array_unref);
}

/* Without the spaces and quotation marks round it, in place. */
static char *
unwrap (char *text)
{
  gsize length = strlen (g_strstrip (text));

  if (length < 2 || !strchr ("\"'", *text) || text[length - 1] != *text)
    return text;
  text[length - 1] = '\0';
  return text + 1;
}

/* A comment follows a space. A # that starts the text is a colour's. */
static void
cut_comment (char *text, const char *marks)
{
  for (char *c = g_strchug (text); *c; c++)
    if (c > text && strchr (marks, *c) && g_ascii_isspace (c[-1]))
      {
        *c = '\0';
        return;
      }
}

static void
add_rule (Reading *reading, const char *pattern, gboolean is_group)
{
  TbProjectRule rule = { pattern ? g_strdelimit (g_strdup (pattern), "\\", '/') : NULL,
                         is_group ? g_ptr_array_new_with_free_func (g_free) : NULL, reading->line };

  if (is_group)
    reading->group = reading->rules->len;
  g_array_append_val (reading->rules, rule);
}

static gboolean
read_ignore_list (Reading *reading, char *list, GError **error)
{
  if (reading->group > 0)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("ignore belongs under [project]"));
      return FALSE;
    }
  cut_comment (list, "#");

  /* The marks may be round each pattern, or round them all. */
  g_auto (GStrv) patterns = g_strsplit_set (g_strdelimit (list, "\"", ' '), ";,", -1);
  for (char **pattern = patterns; *pattern; pattern++)
    if (*g_strstrip (*pattern))
      add_rule (reading, unwrap (*pattern), FALSE);
  return TRUE;
}

static gboolean
read_setting (Reading *reading, char *name, char *value, GError **error)
{
  GPtrArray *settings = g_array_index (reading->rules, TbProjectRule, reading->group).settings;

  /* As a flag, or with underscores. */
  name = g_strchomp (g_strdelimit (name + strspn (name, "-"), "_", '-'));
  if (g_ascii_strcasecmp (name, IGNORE) == 0)
    return read_ignore_list (reading, value, error);

  cut_comment (value, "#;");
  value = unwrap (value);
  g_ptr_array_add (settings, g_strdup (name));
  g_ptr_array_add (settings, g_strdup (value));
  return tb_arguments_add_to_project (&reading->scratch, name, value, error);
}

/* The bracket after which there is at most a comment, or NULL. */
static char *
find_group_end (char *line)
{
  char *end = strchr (line, ']');

  while (end && !strchr ("#;", end[1 + strspn (end + 1, " \t")]))
    end = strchr (end + 1, ']');
  return end;
}

static gboolean
read_line (Reading *reading, char *line, GError **error)
{
  char *end = *line == '[' ? find_group_end (line) : strpbrk (line, "=:");

  if (!*line || strchr ("#;", *line))
    return TRUE;
  if (!end)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("“%s” is no [group], key=value or # comment"), line);
      return FALSE;
    }

  *end = '\0';
  if (*line != '[')
    return read_setting (reading, line, end + 1, error);

  const char *name = unwrap (line + 1);
  if (g_ascii_strcasecmp (name, OWN_GROUP) == 0)
    reading->group = 0;
  else
    add_rule (reading, name, TRUE);
  return TRUE;
}

GArray *
tb_project_rules_parse (const char *text, gsize size, GError **error)
{
  if (!g_utf8_validate_len (text, size, NULL))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is not UTF-8 text; save it as UTF-8"));
      return NULL;
    }

  g_autoptr (GArray) rules = g_array_new (FALSE, FALSE, sizeof (TbProjectRule));
  g_autoptr (GString) plain = g_string_new_len (text, (gssize) size);

  /* Text pasted from a page has no-break spaces. */
  g_string_replace (plain, "\xc2\xa0", " ", 0);
  for (char *c = plain->str; *c; c++)
    if (*c == '\r')
      *c = c[1] == '\n' ? ' ' : '\n';

  g_auto (GStrv) lines =
      g_strsplit (plain->str + (g_str_has_prefix (plain->str, "\xef\xbb\xbf") ? 3 : 0), "\n", -1);
  Reading reading = { rules };
  gboolean is_read = TRUE;

  g_array_set_clear_func (rules, rule_clear);
  add_rule (&reading, NULL, TRUE);
  tb_arguments_init (&reading.scratch);
  while (is_read && lines[reading.line])
    is_read = read_line (&reading, g_strstrip (lines[reading.line++]), error);
  tb_arguments_clear (&reading.scratch);
  if (is_read)
    return g_steal_pointer (&rules);

  g_prefix_error (error, _ ("Line %d: "), reading.line);
  return NULL;
}

/* A pattern that matches a folder matches all that is in it. One with no slash but at its end may begin at
 * any depth. */
gboolean
tb_project_rule_matches (const TbProjectRule *rule, const char *relative)
{
  if (!rule->pattern)
    return TRUE;

  g_autofree char *copy = g_strdup (rule->pattern);
  char *bare = copy + (g_str_has_prefix (copy, "./") ? 1 : 0);

  if (g_str_has_suffix (bare, "/"))
    bare[strlen (bare) - 1] = '\0';

  gboolean floats = !strchr (bare, '/') || g_str_has_prefix (bare, "**/");
  bare += g_str_has_prefix (bare, "**/") ? 3 : *bare == '/';
  for (const char *rest = relative; *bare; rest++)
    {
      if (fnmatch (bare, rest, FNM_LEADING_DIR) == 0)
        return TRUE;
      if (!floats || !(rest = strchr (rest, '/')))
        break;
    }
  return FALSE;
}
