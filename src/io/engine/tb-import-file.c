#include "base/tb-path.h"
#include "io/atlas/tb-atlas-file-private.h"
#include "io/engine/tb-import-private.h"

/* Of project.godot in Godot 4. */
#define CONFIG_VERSION 5

typedef gpointer (*ParseFunc) (GBytes *text, GError **error);

/* NULL without an error if there is no such file, or if an error is set already. */
static gpointer
parse_file (const char *path, ParseFunc parse, GError **error)
{
  if (*error || !path || !g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;

  g_autoptr (GBytes) text = tb_atlas_file_read_text (path, error);
  g_autofree char *name = g_filename_display_basename (path);
  gpointer parsed = text ? parse (text, error) : NULL;

  g_prefix_error (error, _ ("In “%s”: "), name);
  return parsed;
}

static char *
dup_project_file (const char *path, const char *name)
{
  g_autofree char *folder = tb_path_dup_folder_with (path, name);

  return folder ? g_build_filename (folder, name, NULL) : NULL;
}

/* A broken file counts too, and so does one that a project has yet to write. */
static void
list_files (TbImportSettings *settings, const char *project_path, const char *path)
{
  if (project_path)
    g_ptr_array_add (settings->files, g_strdup (project_path));
  if (project_path || g_file_test (path, G_FILE_TEST_EXISTS))
    g_ptr_array_add (settings->files, g_strdup (path));
}

static void
choose (TbImportSettings *settings, const char *engine, gboolean is_3d)
{
  tb_engine_choice_set (&settings->engine, "engine", engine, NULL);
  if (is_3d)
    tb_engine_choice_set (&settings->engine, "use", "material", NULL);
}

static void
read_godot (TbImportSettings *settings, const char *image, GString *keys, GError **error)
{
  g_autofree char *project_path = dup_project_file (image, TB_GODOT_PROJECT);
  g_autofree char *path = g_strconcat (image, ".import", NULL);
  g_autoptr (GPtrArray) project = parse_file (project_path, (ParseFunc) tb_godot_text_parse, error);
  g_autoptr (GPtrArray) import = parse_file (path, (ParseFunc) tb_godot_text_parse, error);
  const char *type = tb_godot_section_get (tb_godot_text_find (import, "remap"), "type");
  gboolean is_texture = g_strcmp0 (type, "\"CompressedTexture2D\"") == 0;

  list_files (settings, project_path, path);
  if (project
          ? tb_godot_section_get_int (project->pdata[0], "config_version", CONFIG_VERSION) < CONFIG_VERSION
          : g_strcmp0 (type, "\"StreamTexture\"") == 0)
    {
      tb_atlas_file_fail (error, _ ("They are Godot 3’s, and only Godot 4’s are known"));
      return;
    }
  if (!project_path && !is_texture)
    return;

  gboolean is_3d = is_texture && tb_godot_import_is_3d (import);
  choose (settings, "godot", is_3d);
  tb_godot_import_append_keys (keys, project, is_texture ? import : NULL, is_3d, TB_GODOT_INHERITED_FILTER);
  settings->file = is_texture ? g_steal_pointer (&path) : NULL;
}

/* Other engines have .meta files too. */
static gpointer
parse_meta (GBytes *text, GError **error)
{
  return tb_atlas_file_content_has (&(TbAtlasFileContent){ .text = text }, "fileFormatVersion:")
             ? tb_unity_text_parse (text, error)
             : NULL;
}

static void
read_unity (TbImportSettings *settings, const char *image, GString *keys, GError **error)
{
  g_autofree char *project_path = dup_project_file (image, TB_UNITY_PROJECT);
  g_autofree char *path = g_strconcat (image, ".meta", NULL);
  g_autoptr (TbUnityNode) meta = parse_file (path, parse_meta, error);
  const TbUnityNode *importer = tb_unity_import_find (meta);

  list_files (settings, project_path, path);
  if (!project_path && !importer)
    return;

  /* A project may keep this file in binary, which leaves only the colour space unknown. */
  g_autoptr (GError) unread = NULL;
  g_autoptr (TbUnityNode) project = parse_file (project_path, (ParseFunc) tb_unity_text_parse, &unread);

  choose (settings, "unity", tb_unity_import_is_3d (importer));
  tb_unity_import_append_keys (keys, project, importer);
  settings->file = importer ? g_steal_pointer (&path) : NULL;
  settings->has_sprites = tb_unity_import_get_sprites (importer) != NULL;
}

gboolean
tb_import_settings_init (TbImportSettings *settings, const char *image, GError **error)
{
  g_autoptr (GString) keys = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;

  *settings = (TbImportSettings){ .files = g_ptr_array_new_with_free_func (g_free) };
  read_godot (settings, image, keys, &failure);
  if (!settings->engine.engine && !failure)
    read_unity (settings, image, keys, &failure);
  settings->keys = keys->len > 0 ? g_strdup (keys->str) : NULL;
  if (!failure)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

void
tb_import_settings_clear (TbImportSettings *settings)
{
  g_clear_pointer (&settings->keys, g_free);
  g_clear_pointer (&settings->file, g_free);
  g_clear_pointer (&settings->files, g_ptr_array_unref);
}

GBytes *
tb_import_file_dup_cured (const char *path, const char *keys, char **rest, GError **error)
{
  g_autoptr (GBytes) whole = tb_atlas_file_read_from_disk (path, error);

  if (!whole)
    return NULL;

  g_autoptr (GBytes) text = tb_atlas_file_dup_without_mark (whole);
  gboolean is_unity = g_str_has_suffix (path, ".meta");
  g_autoptr (TbUnityNode) meta = is_unity ? tb_unity_text_parse (text, error) : NULL;
  g_autoptr (GPtrArray) sections = is_unity ? NULL : tb_godot_text_parse (text, error);
  if (!meta && !sections)
    return NULL;

  gsize size = g_bytes_get_size (text);
  const char *newline = size && memchr (g_bytes_get_data (text, NULL), '\r', size) ? "\r\n" : "\n";
  g_autoptr (GArray) edits = tb_text_edits_new ();
  g_auto (GStrv) settings = g_strsplit (keys, " ", -1);
  GString *others = g_string_new (NULL);
  for (char **setting = settings; *setting; setting++)
    if (!(meta ? tb_unity_import_edit (edits, tb_unity_import_find (meta), *setting, keys)
               : tb_godot_import_edit (edits, sections, *setting, newline)))
      g_string_append_printf (others, "%s%s", others->len ? " " : "", *setting);
  *rest = g_string_free (others, FALSE);

  /* Any byte order mark goes back in front. */
  GByteArray *cured = g_bytes_unref_to_array (tb_text_edits_apply (edits, text));
  g_byte_array_prepend (cured, g_bytes_get_data (whole, NULL), g_bytes_get_size (whole) - size);
  return g_byte_array_free_to_bytes (cured);
}
