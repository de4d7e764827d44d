#include "project/tb-project-settings.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/tb-error.h"
#include "io/tb-destination.h"
#include "project/tb-project-rules.h"

struct TbProjectSettings
{
  GHashTable *files; /* by folder: its rules, or NULL if it has none */
};

static void
free_file (gpointer file)
{
  if (file)
    g_array_unref (file);
}

TbProjectSettings *
tb_project_settings_new (void)
{
  TbProjectSettings *settings = g_new (TbProjectSettings, 1);

  settings->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_file);
  return settings;
}

void
tb_project_settings_free (TbProjectSettings *settings)
{
  g_hash_table_unref (settings->files);
  g_free (settings);
}

static GArray *
load_file (const char *path, const GStatBuf *status, GError **error)
{
  g_autofree char *text = NULL;
  gsize size = 0;

  if (status->st_size > TB_PROJECT_SETTINGS_MAX_SIZE)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("It is larger than %d MB, which is the limit"),
                   TB_PROJECT_SETTINGS_MAX_SIZE >> 20);
      return NULL;
    }
  return g_file_get_contents (path, &text, &size, error) ? tb_project_rules_parse (text, size, error) : NULL;
}

static gboolean
get_file (TbProjectSettings *settings, const char *folder, GArray **file, GError **error)
{
  GStatBuf status;

  if (g_hash_table_lookup_extended (settings->files, folder, NULL, (gpointer *) file))
    return TRUE;

  g_autofree char *path = g_build_filename (folder, TB_PROJECT_SETTINGS_NAME, NULL);
  *file = NULL;
  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && !(*file = load_file (path, &status, error)))
    {
      g_autofree char *name = g_filename_display_name (path);

      g_prefix_error (error, _ ("Cannot open “%s”: "), name);
      return FALSE;
    }
  g_hash_table_insert (settings->files, g_strdup (folder), *file);
  return TRUE;
}

/* From the rule `first` on. Returns whether one ignores the path. */
static gboolean
apply_rules (GArray *file, guint first, const char *relative, TbArguments *arguments)
{
  gboolean is_ignored = FALSE;

  for (guint i = first; i < file->len; i++)
    {
      TbProjectRule *rule = &g_array_index (file, TbProjectRule, i);

      if (!tb_project_rule_matches (rule, relative))
        continue;

      rule->has_matched = TRUE;
      is_ignored |= !rule->settings;
      for (guint j = 0; rule->settings && j < rule->settings->len; j += 2)
        tb_arguments_add_to_project (arguments, rule->settings->pdata[j], rule->settings->pdata[j + 1], NULL);
    }
  return is_ignored;
}

gboolean
tb_project_settings_look_up (TbProjectSettings *settings, const char *path, TbArguments *arguments,
                             gboolean *is_ignored, GError **error)
{
  *is_ignored = FALSE;
  for (const char *slash = strchr (path, '/'); slash; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash + 1 - path);
      GArray *file;

      if (!get_file (settings, folder, &file, error))
        return FALSE;
      if (file)
        *is_ignored |= apply_rules (file, 0, slash + 1, arguments);
    }
  return TRUE;
}

void
tb_project_settings_look_up_groups (TbProjectSettings *settings, const char *path, TbArguments *arguments)
{
  for (const char *slash = strchr (path, '/'); slash; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash + 1 - path);
      GArray *file = g_hash_table_lookup (settings->files, folder);

      if (file)
        apply_rules (file, 1, slash + 1, arguments);
    }
}

void
tb_project_settings_list_unmatched (TbProjectSettings *settings, const char *folder, GPtrArray *list)
{
  g_autofree char *prefix = g_build_filename (folder, "/", NULL);
  g_autoptr (GList) folders = g_list_sort (g_hash_table_get_keys (settings->files), (GCompareFunc) strcmp);

  for (const GList *link = folders; link; link = link->next)
    {
      const GArray *file =
          g_str_has_prefix (link->data, prefix) ? g_hash_table_lookup (settings->files, link->data) : NULL;

      for (guint i = 0; file && i < file->len; i++)
        {
          const TbProjectRule *rule = &g_array_index (file, TbProjectRule, i);

          if (!rule->has_matched)
            g_ptr_array_add (list,
                             g_strdup_printf (rule->settings ? "[%s] (%s%s:%d)" : "%s (%s%s:%d)",
                                              rule->pattern, (const char *) link->data + strlen (prefix),
                                              TB_PROJECT_SETTINGS_NAME, rule->line));
        }
    }
}

char *
tb_project_settings_dup_location (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = tb_destination_dup_real_path (folder);
  g_autofree char *name = g_path_get_basename (path);

  return g_build_filename (real, name, NULL);
}

gboolean
tb_project_settings_apply (TbArguments *arguments, GError **error)
{
  if (!arguments->source || !g_file_test (arguments->source, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  g_autoptr (TbProjectSettings) settings = tb_project_settings_new ();
  g_autofree char *path = tb_project_settings_dup_location (arguments->source);
  gboolean is_ignored;

  return tb_project_settings_look_up (settings, path, arguments, &is_ignored, error);
}

void
tb_project_settings_append (GString *text, const char *relative, const char *keys)
{
  g_autofree char *lines = g_strdelimit (g_strdup (keys), " ", '\n');

  /* A ? stands for each byte that a group's name cannot hold as it is. */
  gboolean is_text = g_utf8_validate (relative, -1, NULL);
  g_string_append (text, "\n[./");
  for (const char *c = relative; *c; c++)
    g_string_append_c (text,
                       strchr ("[]*\\", *c) || g_ascii_iscntrl (*c) || (!is_text && *c & 0x80) ? '?' : *c);
  g_string_append_printf (text, "]\n%s\n", lines);
}
