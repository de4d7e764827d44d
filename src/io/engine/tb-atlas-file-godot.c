/* Godot 4's text resources and scenes that hold or use a tile set: its tiles, or the scene's tile maps. */
#include "io/engine/tb-godot-tile-set.h"

#define CELL_BYTES 12

/* Before the cells of a TileMapLayer: the number of their format. */
#define HEADER_BYTES 2

/* Of a TileMap's cells, as Godot 4 writes them. */
#define TILE_MAP_FORMAT 2

/* What a node passes on to its children. */
typedef struct
{
  double position[2];
  double opacity; /* 0 if it is hidden */
  int filter;
} Placement;

static int
get_uint16 (const guint8 *bytes)
{
  return bytes[0] | bytes[1] << 8;
}

/* A PackedByteArray, as Base64 or as numbers, or a PackedInt32Array. */
static GByteArray *
new_bytes (const char *value)
{
  g_autofree char *content = tb_godot_value_dup_content (value);
  guint width = g_str_has_prefix (value, "PackedInt32Array") ? 4 : 1;
  gsize size = 0;

  if (strchr (value, '"'))
    {
      guint8 *decoded = g_base64_decode (content, &size);
      return g_byte_array_new_take (decoded, size);
    }

  GByteArray *bytes = g_byte_array_new ();
  for (char *at = content, *end = NULL;; at = end + strspn (end, ", \t\r\n"))
    {
      guint32 number = GUINT32_TO_LE ((guint32) g_ascii_strtoll (at, &end, 10));

      if (end == at)
        return bytes;
      g_byte_array_append (bytes, (const guint8 *) &number, width);
    }
}

static int
compare_faces (gconstpointer a, gconstpointer b, gpointer data)
{
  const TbFace *first = a, *second = b;
  double down = (first->y + first->height) - (second->y + second->height);

  return down != 0 ? (down > 0) - (down < 0) : (first->x > second->x) - (first->x < second->x);
}

/* Returns how many cells were left out. */
static int
add_cells (TbGodotReader *reader, TbGodotResource set, const char *value, gsize header,
           const Placement *placement, GError **error)
{
  g_autoptr (GByteArray) bytes = new_bytes (value);
  GArray *faces = reader->frames.faces;
  guint first = faces->len;
  int n_missing = 0;

  if (bytes->len > 0 && (bytes->len % CELL_BYTES != header || (header && get_uint16 (bytes->data) != 0)))
    tb_atlas_file_fail (error, _ ("A tile map’s cells are cut short, or in an unknown format"));
  else if (first + bytes->len / CELL_BYTES > TB_MAX_FACES)
    tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"), TB_MAX_FACES);

  for (gsize at = header; !*error && at < bytes->len; at += CELL_BYTES)
    {
      const guint8 *data = bytes->data + at;
      TbGodotCell cell = { (gint16) get_uint16 (data),
                           (gint16) get_uint16 (data + 2),
                           get_uint16 (data + 4),
                           { get_uint16 (data + 6), get_uint16 (data + 8) },
                           get_uint16 (data + 10) };
      TbFace face;

      if (!tb_godot_tile_set_get_face (reader, set, &cell, placement->filter, &face, error))
        {
          n_missing++;
          continue;
        }
      face.x += placement->position[0];
      face.y += placement->position[1];
      face.opacity *= placement->opacity;
      g_array_append_val (faces, face);
    }

  /* The file has them in the order in which they were painted. */
  if (faces->len > first)
    g_qsort_with_data (&g_array_index (faces, TbFace, first), (int) (faces->len - first), sizeof (TbFace),
                       compare_faces, NULL);
  return n_missing;
}

/* A TileMapLayer has one layer, and the older TileMap any number. Returns how many cells were left out. */
static int
add_layers (TbGodotReader *reader, TbGodotResource node, const Placement *placement, GError **error)
{
  TbGodotResource set = tb_godot_reader_follow (reader, node, "tile_set", "TileSet", error);
  int n_missing = 0;

  for (guint i = 0; !*error && i < node.section->properties->len; i++)
    {
      const TbGodotProperty *property = node.section->properties->pdata[i];
      g_autofree char *layer = g_strndup (property->name, strcspn (property->name, "/"));
      g_autofree char *enabled = g_strconcat (layer, "/enabled", NULL);

      if (g_str_equal (property->name, "tile_map_data")
          && tb_godot_section_get_int (node.section, "enabled", TRUE))
        n_missing += add_cells (reader, set, property->value, HEADER_BYTES, placement, error);
      else if (g_str_has_prefix (layer, "layer_") && g_str_has_suffix (property->name, "/tile_data")
               && tb_godot_section_get_int (node.section, enabled, TRUE)
               && tb_godot_section_get_int (node.section, "format", TILE_MAP_FORMAT) == TILE_MAP_FORMAT)
        n_missing += add_cells (reader, set, property->value, 0, placement, error);
    }
  return n_missing;
}

/* `placements` has those of the nodes before it, by their paths. */
static const Placement *
place_node (GHashTable *placements, const TbGodotSection *node)
{
  g_autofree char *parent = tb_godot_section_dup_attribute (node, "parent");
  g_autofree char *name = tb_godot_section_dup_attribute (node, "name");
  const Placement *above = parent ? g_hash_table_lookup (placements, parent) : NULL;
  Placement *placement = g_memdup2 (above ? above : &(Placement){ .opacity = 1 }, sizeof (Placement));
  int filter = tb_godot_section_get_int (node, "texture_filter", 0);
  double position[2] = { 0 }, color[4] = { 1, 1, 1, 1 };

  tb_godot_section_get_numbers (node, "position", position, 2);
  tb_godot_section_get_numbers (node, "modulate", color, 4);
  placement->position[0] += position[0];
  placement->position[1] += position[1];
  placement->opacity *= tb_godot_section_get_int (node, "visible", TRUE) ? CLAMP (color[3], 0, 1) : 0;
  placement->filter = filter ? filter : placement->filter;
  g_hash_table_insert (placements,
                       !parent                     ? g_strdup (".")
                       : g_str_equal (parent, ".") ? g_strdup (name ? name : "")
                                                   : g_strconcat (parent, "/", name, NULL),
                       placement);
  return placement;
}

static void
add_maps (TbGodotReader *reader, const TbGodotFile *file, GError **error)
{
  g_autoptr (GHashTable) placements = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  int n_missing = 0;

  for (guint i = 1; !*error && i < file->sections->len; i++)
    {
      const TbGodotSection *section = file->sections->pdata[i];
      const Placement *placement =
          g_str_equal (section->tag, "node") ? place_node (placements, section) : NULL;

      if (placement && placement->opacity > 0)
        n_missing += add_layers (reader, (TbGodotResource){ file, section }, placement, error);
    }
  if (n_missing > 0)
    g_ptr_array_add (
        reader->atlas_file->notes,
        g_strdup_printf (
            ngettext ("%d cell is left out, as no tile set of the scene’s has an image for it.",
                      "%d cells are left out, as no tile set of the scene’s has an image for them.",
                      n_missing),
            n_missing));
}

static void
add_tile_sets (TbGodotReader *reader, const TbGodotFile *file, GError **error)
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
}

static gboolean
read_godot (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbGodotReader *reader = atlas_file->data = tb_godot_reader_new (atlas_file);
  const TbGodotFile *file =
      tb_godot_reader_add_file (reader, atlas_file->files->pdata[0], content->text, error);

  if (!file)
    return FALSE;

  atlas_file->is_tile_set = TRUE;
  add_maps (reader, file, error);
  atlas_file->is_map = reader->frames.faces->len > 0;
  if (reader->frames.faces->len == 0)
    add_tile_sets (reader, file, error);
  g_string_append (atlas_file->note,
                   reader->frames.faces->len > 0 ? _ ("Godot tile map") : _ ("Godot tile set"));
  return !*error
         && (atlas_file->pages->len > 0
             || tb_atlas_file_fail (error, _ ("Its tile set has no tiles that are cut from an image")));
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
         && tb_atlas_file_content_has (content, "type=\"TileSet\"");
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
