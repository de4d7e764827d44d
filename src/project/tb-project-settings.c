#include "project/tb-project-settings.h"

#include <fnmatch.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/tb-error.h"
#include "io/tb-destination.h"

#define OWN_GROUP "project"
#define IGNORE "ignore"

struct TbProjectSettings
{
  GHashTable *files; /* by folder: its GKeyFile, or NULL if it has none */
};

static void
free_file (gpointer file)
{
  if (file)
    g_key_file_unref (file);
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

static gboolean
is_own_group (const char *group)
{
  return g_ascii_strcasecmp (group, OWN_GROUP) == 0;
}

static gboolean
is_ignore_list (const char *group, const char *name)
{
  return is_own_group (group) && g_ascii_strcasecmp (name, IGNORE) == 0;
}

static gboolean
add_group (GKeyFile *file, const char *group, TbArguments *arguments, GError **error)
{
  g_auto (GStrv) names = g_key_file_get_keys (file, group, NULL, NULL);

  for (char **name = names; name && *name; name++)
    {
      g_autofree char *value = g_key_file_get_value (file, group, *name, NULL);

      if (!is_ignore_list (group, *name) && !tb_arguments_add_to_project (arguments, *name, value, error))
        {
          g_autofree char *valid = g_utf8_make_valid (group, -1);

          g_prefix_error (error, "[%s]: ", valid);
          return FALSE;
        }
    }
  return TRUE;
}

/* A mistake is refused at once, even in a group that no file matches today. */
static GKeyFile *
load_file (const char *path, const GStatBuf *status, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *text = NULL;
  g_auto (TbArguments) scratch = { NULL };
  gsize size = 0;

  if (status->st_size > TB_PROJECT_SETTINGS_MAX_SIZE)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("It is larger than %d MB, which is the limit"),
                   TB_PROJECT_SETTINGS_MAX_SIZE >> 20);
      return NULL;
    }
  if (!g_file_get_contents (path, &text, &size, error))
    return NULL;

  gsize mark = g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0;
  if (!g_key_file_load_from_data (file, g_strdelimit (text, "\r", '\n') + mark, size - mark, G_KEY_FILE_NONE,
                                  error))
    return NULL;

  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  tb_arguments_init (&scratch);
  for (char **group = groups; *group; group++)
    if (!add_group (file, *group, &scratch, error))
      return NULL;
  return g_steal_pointer (&file);
}

static gboolean
get_file (TbProjectSettings *settings, const char *folder, GKeyFile **file, GError **error)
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

/* A pattern that matches a folder matches all that is in it. One with no slash but at its end may begin at
 * any depth. */
static gboolean
matches (const char *pattern, const char *relative)
{
  g_autofree char *copy = g_strstrip (g_strdup (pattern));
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

static gboolean
ignores (GKeyFile *file, const char *group, const char *relative)
{
  g_auto (GStrv) names = g_key_file_get_keys (file, group, NULL, NULL);

  for (char **name = names; name && *name; name++)
    {
      g_autofree char *list = g_key_file_get_value (file, group, *name, NULL);
      g_auto (GStrv) patterns = g_strsplit (is_ignore_list (group, *name) ? list : "", ";", -1);

      for (char **pattern = patterns; *pattern; pattern++)
        if (matches (*pattern, relative))
          return TRUE;
    }
  return FALSE;
}

static void
apply_file (GKeyFile *file, const char *relative, TbArguments *arguments, gboolean *is_ignored)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  for (char **group = groups; *group; group++)
    if (is_own_group (*group))
      {
        *is_ignored |= ignores (file, *group, relative);
        add_group (file, *group, arguments, NULL);
      }
  for (char **group = groups; *group; group++)
    if (!is_own_group (*group) && matches (*group, relative))
      add_group (file, *group, arguments, NULL);
}

gboolean
tb_project_settings_look_up (TbProjectSettings *settings, const char *path, TbArguments *arguments,
                             gboolean *is_ignored, GError **error)
{
  *is_ignored = FALSE;
  for (const char *slash = strchr (path, '/'); slash; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash + 1 - path);
      GKeyFile *file;

      if (!get_file (settings, folder, &file, error))
        return FALSE;
      if (file)
        apply_file (file, slash + 1, arguments, is_ignored);
    }
  return TRUE;
}

void
tb_project_settings_look_up_groups (TbProjectSettings *settings, const char *path, TbArguments *arguments)
{
  for (const char *slash = strchr (path, '/'); slash; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, slash + 1 - path);
      GKeyFile *file = g_hash_table_lookup (settings->files, folder);
      g_auto (GStrv) groups = file ? g_key_file_get_groups (file, NULL) : NULL;

      for (char **group = groups; group && *group; group++)
        if (!is_own_group (*group) && matches (*group, slash + 1))
          add_group (file, *group, arguments, NULL);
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

  /* A group's name can hold no bracket. */
  g_string_append (text, "\n[./");
  for (const char *c = relative; *c; c++)
    if (strchr ("[]", *c) || g_ascii_iscntrl (*c))
      g_string_append_c (text, '?');
    else
      g_string_append_printf (text, "%s%c", strchr ("*?\\", *c) ? "\\" : "", *c);
  g_string_append_printf (text, "]\n%s\n", lines);
}
