#include "io/engine/tb-godot-reader.h"

#include "base/tb-path.h"
#include "io/engine/tb-import-private.h"

#define RESOURCE_PREFIX "res://"
#define MAX_FILES 4096

/* Godot 3 wrote format 2. */
#define FIRST_FORMAT 3

static void
file_free (gpointer data)
{
  TbGodotFile *file = data;

  g_free (file->path);
  g_hash_table_unref (file->resources);
  g_ptr_array_unref (file->nodes);
  g_ptr_array_unref (file->sections);
  g_free (file);
}

GPtrArray *
tb_godot_reader_parse_settings (const TbGodotReader *reader, const char *path)
{
  g_autoptr (GError) unread = NULL;
  g_autoptr (GBytes) whole = reader->atlas_file->read_file (path, &unread);
  g_autoptr (GBytes) text = whole ? tb_atlas_file_dup_without_mark (whole) : NULL;

  return text ? tb_godot_text_parse (text, NULL) : NULL;
}

TbGodotReader *
tb_godot_reader_new (TbAtlasFile *atlas_file)
{
  TbGodotReader *reader = g_new (TbGodotReader, 1);
  const char *path = atlas_file->files->pdata[0];

  *reader = (TbGodotReader){
    .atlas_file = atlas_file,
    .root = atlas_file->read_file == tb_atlas_file_read_from_disk
                ? tb_path_dup_folder_with (path, TB_GODOT_PROJECT)
                : g_path_get_dirname (path),
    .files = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, file_free),
    .pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .listed = g_hash_table_new (NULL, NULL),
  };
  tb_frame_list_init (&reader->frames);

  g_autofree char *project = reader->root ? g_build_filename (reader->root, TB_GODOT_PROJECT, NULL) : NULL;
  reader->project = project ? tb_godot_reader_parse_settings (reader, project) : NULL;

  /* In a copy without it, res:// would stand for another folder. */
  if (project)
    g_ptr_array_add (atlas_file->files, g_steal_pointer (&project));
  return reader;
}

void
tb_godot_reader_free (TbGodotReader *reader)
{
  tb_frame_list_clear (&reader->frames);
  g_free (reader->root);
  g_clear_pointer (&reader->project, g_ptr_array_unref);
  g_hash_table_unref (reader->files);
  g_hash_table_unref (reader->pages);
  g_hash_table_unref (reader->places);
  g_hash_table_unref (reader->listed);
  g_free (reader);
}

const TbGodotFile *
tb_godot_reader_add_file (TbGodotReader *reader, const char *path, GBytes *text, GError **error)
{
  g_autoptr (GPtrArray) sections = tb_godot_text_parse (text, error);

  if (!sections)
    return NULL;

  g_autofree char *format =
      tb_godot_section_dup_attribute (sections->len > 1 ? sections->pdata[1] : NULL, "format");
  if (format && g_ascii_strtoll (format, NULL, 10) < FIRST_FORMAT)
    {
      tb_atlas_file_fail (error, _ ("It is from Godot 3, and only Godot 4’s tile sets are read"));
      return NULL;
    }

  TbGodotFile *file = g_new (TbGodotFile, 1);
  *file = (TbGodotFile){ g_strdup (path), g_steal_pointer (&sections), g_ptr_array_new (),
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  for (guint i = 1; i < file->sections->len; i++)
    {
      TbGodotSection *section = file->sections->pdata[i];
      g_autofree char *id = tb_godot_section_dup_attribute (section, "id");

      if (g_str_equal (section->tag, "node"))
        g_ptr_array_add (file->nodes, section);
      else if (id)
        g_hash_table_insert (file->resources, g_strconcat (section->tag, "/", id, NULL), section);
    }
  g_hash_table_insert (reader->files, file->path, file);
  return file;
}

static const TbGodotSection *
find_reference (const TbGodotFile *file, const char *value)
{
  if (!value)
    return NULL;

  g_autofree char *id = tb_godot_value_dup_content (value);
  g_autofree char *key =
      g_strconcat (g_str_has_prefix (value, "Ext") ? "ext_resource/" : "sub_resource/", id, NULL);
  return g_hash_table_lookup (file->resources, key);
}

/* NULL without an error for a section that names no file. */
static char *
dup_external_path (const char *root, const char *from, const TbGodotSection *section, GError **error)
{
  g_autofree char *path = tb_godot_section_dup_attribute (section, "path");

  if (!path || !g_str_has_prefix (path, RESOURCE_PREFIX))
    return path ? tb_atlas_file_dup_target (from, path) : NULL;
  if (root)
    return g_canonicalize_filename (path + strlen (RESOURCE_PREFIX), root);

  tb_atlas_file_fail (error, _ ("It refers to “%s”, and no folder above it has a project.godot"), path);
  return NULL;
}

GStrv
tb_godot_file_dup_references (const char *path)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GBytes) text = g_str_has_suffix (path, ".tres") || g_str_has_suffix (path, ".tscn")
                                ? tb_atlas_file_read_text (path, NULL)
                                : NULL;
  g_autoptr (GPtrArray) sections = text ? tb_godot_text_parse (text, NULL) : NULL;
  g_autofree char *root = sections ? tb_path_dup_folder_with (path, TB_GODOT_PROJECT) : NULL;

  for (guint i = 1; sections && i < sections->len; i++)
    {
      g_autofree char *target = dup_external_path (root, path, sections->pdata[i], NULL);

      if (target)
        g_strv_builder_add (paths, target);
    }
  return g_strv_builder_end (paths);
}

char *
tb_godot_reader_dup_base (TbGodotReader *reader, TbGodotResource node, GError **error)
{
  const char *value = g_hash_table_lookup (node.section->attributes, "instance");

  return dup_external_path (reader->root, node.file->path, find_reference (node.file, value), error);
}

const TbGodotFile *
tb_godot_reader_open_file (TbGodotReader *reader, const char *path, GError **error)
{
  const TbGodotFile *file = g_hash_table_lookup (reader->files, path);

  if (file)
    return file;
  if (g_hash_table_size (reader->files) == MAX_FILES)
    tb_atlas_file_fail (error, _ ("It refers to more than %d resources, which is the limit"), MAX_FILES);
  else if (g_str_has_suffix (path, ".res"))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("It is a binary resource; save it as .tres"));

  g_autoptr (GBytes) text = *error ? NULL : tb_atlas_file_read_file (reader->atlas_file, path, error);
  g_autofree char *name = g_filename_display_basename (path);

  file = text ? tb_godot_reader_add_file (reader, path, text, error) : NULL;
  g_prefix_error (error, _ ("In “%s”: "), name);
  return file;
}

TbGodotResource
tb_godot_reader_follow (TbGodotReader *reader, TbGodotResource owner, const char *property, const char *type,
                        GError **error)
{
  const TbGodotSection *section =
      *error ? NULL : find_reference (owner.file, tb_godot_section_get (owner.section, property));

  if (tb_godot_section_is (section, "sub_resource", type))
    return (TbGodotResource){ owner.file, section };
  if (!tb_godot_section_is (section, "ext_resource", type))
    return (TbGodotResource){ NULL };

  g_autofree char *path = dup_external_path (reader->root, owner.file->path, section, error);
  const TbGodotFile *file = path ? tb_godot_reader_open_file (reader, path, error) : NULL;
  return (TbGodotResource){ file, file ? tb_godot_text_find (file->sections, "resource") : NULL };
}

char *
tb_godot_reader_dup_image (TbGodotReader *reader, TbGodotResource source, GError **error)
{
  TbGodotResource lit = tb_godot_reader_follow (reader, source, "texture", "CanvasTexture", error);
  TbGodotResource owner = lit.section ? lit : source;
  const TbGodotSection *texture = find_reference (
      owner.file, tb_godot_section_get (owner.section, lit.section ? "diffuse_texture" : "texture"));
  g_autofree char *path = *error ? NULL : dup_external_path (reader->root, owner.file->path, texture, error);

  return path && !g_str_has_suffix (path, ".tres") && !g_str_has_suffix (path, ".res")
             ? g_steal_pointer (&path)
             : NULL;
}
