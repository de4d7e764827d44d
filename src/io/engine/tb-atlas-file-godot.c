/* Godot 4's text resources and scenes that hold or use a tile set: its tiles, or the scene's tile maps. */
#include "io/engine/tb-godot-tile-map.h"
#include "io/engine/tb-godot-tile-set.h"
#include "io/tb-foreign-file.h"

static void
add_tile_sets (TbGodotReader *reader, const TbGodotFile *file, const GPtrArray *nodes, GError **error)
{
  gboolean is_set =
      tb_godot_section_is (tb_godot_text_find (file->sections, "gd_resource"), "gd_resource", "TileSet");

  for (guint i = 1; !*error && i < file->sections->len; i++)
    {
      TbGodotResource resource = { file, file->sections->pdata[i] };

      if (!(is_set && g_str_equal (resource.section->tag, "resource"))
          && !tb_godot_section_is (resource.section, "sub_resource", "TileSet"))
        resource = tb_godot_reader_follow (reader, resource, "tile_set", "TileSet", error);
      tb_godot_tile_set_add_all (reader, resource, error);
    }
  for (guint i = 0; !*error && i < nodes->len; i++)
    {
      const TbGodotNode *node = nodes->pdata[i];

      tb_godot_tile_set_add_all (
          reader, tb_godot_reader_follow (reader, node->tile_set, "tile_set", "TileSet", error), error);
    }
}

static gboolean
has_tiles (const TbAtlasFileContent *content)
{
  return tb_atlas_file_content_has (content, "type=\"TileSet\"")
         || tb_atlas_file_content_has (content, "tile_map_data")
         || tb_atlas_file_content_has (content, "/tile_data");
}

/* Such a file is sound: a script may make its tiles, or they may be scenes or gradients. */
static void
refuse_empty (const TbAtlasFile *atlas_file, const TbAtlasFileContent *content, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("Its tile set has no tiles that are cut from an image"));
  if (!has_tiles (content) && atlas_file->read_file == tb_atlas_file_read_from_disk)
    tb_foreign_file_identify (atlas_file->files->pdata[0], error);
}

static gboolean
read_godot (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbGodotReader *reader = atlas_file->data = tb_godot_reader_new (atlas_file);
  const TbGodotFile *file =
      tb_godot_reader_add_file (reader, atlas_file->files->pdata[0], content->text, error);

  if (!file)
    return FALSE;

  g_autoptr (GError) unread = NULL;
  g_autoptr (GPtrArray) nodes = tb_godot_scene_list_nodes (reader, file, &unread, error);
  atlas_file->is_tile_set = TRUE;
  tb_godot_tile_map_add_all (reader, nodes, error);
  atlas_file->is_map = reader->frames.faces->len > 0;
  if (reader->frames.faces->len == 0)
    add_tile_sets (reader, file, nodes, error);
  g_string_append (atlas_file->note,
                   reader->frames.faces->len > 0 ? _ ("Godot tile map") : _ ("Godot tile set"));
  if (*error || atlas_file->pages->len > 0)
    return !*error;

  if (unread && has_tiles (content))
    g_propagate_error (error, g_steal_pointer (&unread));
  else
    refuse_empty (atlas_file, content, error);
  return FALSE;
}

static gboolean
rewrite_godot (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  return tb_atlas_file_fail (
      error, _ ("Godot pads a tile set’s tiles itself, so it needs no export; turn on Use Texture Padding"));
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return (g_strcmp0 (content->suffix, ".tres") == 0 || g_strcmp0 (content->suffix, ".tscn") == 0)
         && (has_tiles (content) || tb_atlas_file_content_has (content, "instance=ExtResource"));
}

const TbAtlasFileFormat tb_godot_format = {
  .suffixes = { ".tres", ".tscn" },
  .recognises = recognises,
  .read = read_godot,
  .rewrite = rewrite_godot,
  .free_data = (GDestroyNotify) tb_godot_reader_free,
  .measure_page = tb_frame_list_measure_page,
  .place_faces = tb_frame_list_place_faces,
  .is_sure = TRUE,
};
