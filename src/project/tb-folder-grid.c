#include "project/tb-folder-grid.h"

#include <glib/gi18n.h>

#include "scene/tb-key-set.h"

#define GRID_KEYS "cell margin spacing"

/* Appends those of the settings in `text` whose keys are among `keys`. */
static void
append_some (GString *to, const char *text, TbKeySet keys)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (char **word = words; *word; word++)
    if (**word && tb_key_set_from_text (*word) & keys)
      g_string_append_printf (to, " %s", *word);
}

gboolean
tb_folder_grid_remove (TbProjectAsset *asset, gboolean is_named, TbProjectSettings *settings)
{
  TbArguments *arguments = &asset->arguments;
  GPtrArray *flags = arguments->settings;
  TbKeySet grid = tb_key_set_from_text (GRID_KEYS);
  TbKeySet own = 0;
  g_auto (TbArguments) groups = { NULL };

  for (guint i = 0; i < flags->len;)
    if (is_named || !(tb_key_set_from_text (flags->pdata[i]) & grid))
      {
        own |= tb_key_set_from_text (flags->pdata[i]) & grid;
        i += 2;
      }
    else
      {
        tb_arguments_add_to_project (arguments, flags->pdata[i], flags->pdata[i + 1], NULL);
        g_ptr_array_remove_range (flags, i, 2);
      }

  g_autofree char *all = g_strdup (arguments->project_settings->str);
  if (!(tb_key_set_from_text (all) & grid))
    return FALSE;

  tb_arguments_init (&groups);
  tb_project_settings_look_up_groups (settings, asset->location, &groups);
  own |= tb_key_set_from_text (groups.project_settings->str) & grid;

  TbKeySet dropped = own ? tb_key_set_from_text ("cell") : grid;
  g_string_truncate (arguments->project_settings, 0);
  append_some (arguments->project_settings, all, ~dropped);
  append_some (arguments->project_settings, groups.project_settings->str, grid);
  return (tb_key_set_from_text (all) & dropped & ~own) != 0;
}

char *
tb_folder_grid_dup_advice (const TbProjectAsset *asset, TbGrid grid)
{
  g_autofree char *file =
      g_strdup_printf ("%.*s" TB_PROJECT_SETTINGS_NAME, (int) asset->folder_length, asset->path);
  g_autofree char *name = g_filename_display_name (file);
  g_autofree char *relative = g_filename_display_name (asset->path + asset->folder_length);
  g_autoptr (GString) keys = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  g_string_printf (keys, "cell=%dx%d", grid.cell[0], grid.cell[1]);
  if (grid.margin > 0 || grid.spacing > 0)
    g_string_append_printf (keys, " margin=%d spacing=%d", grid.margin, grid.spacing);
  g_string_printf (text,
                   _ ("The sheet was not repacked, because your code addresses its cells. To have that done, "
                      "add these lines to “%s”, with the grid that your code uses:"),
                   name);
  tb_project_settings_append (text, relative, keys->str);
  return g_strchomp (g_string_free (text, FALSE));
}
