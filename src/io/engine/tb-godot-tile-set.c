#include "io/engine/tb-godot-tile-set.h"

#include "io/atlas/tb-sprite-list.h"
#include "io/engine/tb-import-private.h"

/* TileSetAtlasSource.TRANSFORM_FLIP_H and the two after it, which are in the order of TbFlips. */
#define TRANSFORM_SHIFT 12

/* TileSet.TileShape and TileSet.TileLayout */
enum
{
  SQUARE,
  ISOMETRIC,
  HALF_OFFSET_SQUARE,
  HEXAGON,
};

enum
{
  STACKED,
  STACKED_OFFSET,
  STAIRS_RIGHT,
  STAIRS_DOWN,
  DIAMOND_RIGHT,
  DIAMOND_DOWN,
};

static char *
dup_page_settings (const TbGodotReader *reader, TbGodotResource source, const char *image, int filter)
{
  g_autofree char *path = g_strconcat (image, ".import", NULL);
  g_autoptr (GPtrArray) import = tb_godot_reader_parse_settings (reader, path);
  g_autoptr (GString) keys = g_string_new (NULL);
  TbEngineChoice godot = { tb_engine_find ("godot", NULL), .use = TB_USE_TILE_MAP };
  TbScene scene;

  tb_scene_init (&scene);
  tb_engine_choice_apply (&godot, (TbEngineTexture){ 0 }, &scene);
  tb_godot_import_append_keys (keys, reader->project, import, FALSE, filter);
  tb_scene_set_all (&scene, keys->str, NULL);
  if (tb_godot_section_get_int (source.section, "use_texture_padding", TRUE))
    tb_engine_drop_levels (&scene);
  else
    scene.gutter = 0;

  /* Pages may differ in these, so each has them all. */
  return tb_scene_dup_keys (&scene,
                            "gutter wrap-s wrap-t mag-filter min-filter format alpha blend msaa snap");
}

static TbPage *
find_page (TbGodotReader *reader, TbGodotResource source, int filter, GError **error)
{
  g_autofree char *use = g_strdup_printf ("%p %d", (gconstpointer) source.section, filter);
  gpointer page = NULL;

  if (g_hash_table_lookup_extended (reader->pages, use, NULL, &page))
    return page;

  g_autofree char *image = tb_godot_reader_dup_image (reader, source, error);
  if (image && tb_atlas_file_check_room (reader->atlas_file, error))
    {
      g_autofree char *settings = dup_page_settings (reader, source, image, filter);
      g_autofree char *kind = g_strconcat (settings, " ", image, NULL);

      if (!(page = g_hash_table_lookup (reader->pages, kind)))
        {
          page = tb_atlas_file_add_page (reader->atlas_file, g_steal_pointer (&image));
          g_string_append_printf (((TbPage *) page)->settings, " %s", settings);
          g_hash_table_insert (reader->pages, g_steal_pointer (&kind), page);
        }
    }
  g_hash_table_insert (reader->pages, g_steal_pointer (&use), page);
  return page;
}

static TbRectangle
get_tile_rectangle (const TbGodotSection *source, const int tile[2])
{
  g_autofree char *name = g_strdup_printf ("%d:%d/size_in_atlas", tile[0], tile[1]);
  double cell[2] = { 16, 16 }, margin[2] = { 0 }, spacing[2] = { 0 }, span[2] = { 1, 1 };
  int start[2], size[2];

  tb_godot_section_get_numbers (source, "texture_region_size", cell, 2);
  tb_godot_section_get_numbers (source, "margins", margin, 2);
  tb_godot_section_get_numbers (source, "separation", spacing, 2);
  tb_godot_section_get_numbers (source, name, span, 2);
  for (int axis = 0; axis < 2; axis++)
    {
      double pitch = cell[axis] + spacing[axis];

      start[axis] = (int) CLAMP (margin[axis] + tile[axis] * pitch, -1, TB_IMAGE_MAX_SIDE);
      size[axis] = (int) CLAMP (span[axis] * pitch - spacing[axis], 0, TB_IMAGE_MAX_SIDE + 1);
    }
  return (TbRectangle){ start[0], start[1], size[0], size[1] };
}

/* Sets the face's material, region and size. */
static gboolean
add_tile (TbGodotReader *reader, TbGodotResource source, const int tile[2], int filter, TbFace *face,
          GError **error)
{
  TbPage *page = find_page (reader, source, filter, error);

  if (!page)
    return FALSE;

  TbRectangle frame = get_tile_rectangle (source.section, tile);
  g_autofree char *key =
      g_strdup_printf ("%d %d %d %d %d", page->index, frame.x, frame.y, frame.width, frame.height);
  int *place = g_hash_table_lookup (reader->places, key);
  if (!place)
    {
      g_autofree char *name = g_strdup_printf ("%d:%d", tile[0], tile[1]);
      int added = tb_frame_list_add (&reader->frames, page, frame, name, error);

      g_hash_table_insert (reader->places, g_steal_pointer (&key), place = g_memdup2 (&added, sizeof added));
    }
  *face = (TbFace){ *place, .width = frame.width, .height = frame.height, .material = page->index };
  return *place >= 0;
}

/* As TileSet.map_to_local(). Columns that are offset are rows with the axes swapped. */
static void
find_center (const TbGodotSection *set, const TbGodotCell *cell, double center[2])
{
  int shape = tb_godot_section_get_int (set, "tile_shape", SQUARE);
  int layout = tb_godot_section_get_int (set, "tile_layout", STACKED);
  int along = tb_godot_section_get_int (set, "tile_offset_axis", 0) != 0;
  int a = along ? cell->y : cell->x, b = along ? cell->x : cell->y;
  const double places[][2] = {
    [STACKED] = { a + (b % 2 ? 0.5 : 0), b },   [STACKED_OFFSET] = { a + (b % 2 ? 0 : 0.5), b },
    [STAIRS_RIGHT] = { a + b / 2.0, b },        [STAIRS_DOWN] = { a / 2.0, 2 * b + a },
    [DIAMOND_RIGHT] = { (a + b) / 2.0, b - a }, [DIAMOND_DOWN] = { (a - b) / 2.0, b + a },
  };
  double size[2] = { 16, 16 };

  layout = CLAMP (layout, STACKED, DIAMOND_DOWN);
  layout ^= along && layout >= STAIRS_RIGHT;
  center[along] = shape == SQUARE ? a : places[layout][0];
  center[!along] = shape == SQUARE ? b
                                   : places[layout][1]
                                         * (shape == ISOMETRIC ? 0.5
                                            : shape == HEXAGON ? 0.75
                                                               : 1);
  tb_godot_section_get_numbers (set, "tile_size", size, 2);
  for (int axis = 0; axis < 2; axis++)
    center[axis] = (center[axis] + 0.5) * CLAMP (size[axis], 1, TB_IMAGE_MAX_SIDE);
}

/* A tile's own flips come first, then its origin, and then the cell's flips, which move both. */
static void
turn_tile (const TbGodotSection *source, const char *prefix, TbFlips flips, TbFace *face, double origin[2])
{
  gboolean swaps = (flips & TB_FLIP_DIAGONAL) != 0;
  const char *names[] = { swaps ? "flip_v" : "flip_h", swaps ? "flip_h" : "flip_v", "transpose" };
  g_autofree char *origin_name = g_strconcat (prefix, "texture_origin", NULL);

  face->flips = flips;
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *name = g_strconcat (prefix, names[i], NULL);

      face->flips ^= tb_godot_section_get_int (source, name, FALSE) ? 1 << i : 0;
    }
  if (face->flips & TB_FLIP_DIAGONAL)
    {
      double width = face->width;

      face->width = face->height;
      face->height = width;
    }
  tb_godot_section_get_numbers (source, origin_name, origin, 2);
  tb_flips_apply (flips, 0, 0, origin);
}

gboolean
tb_godot_tile_set_get_face (TbGodotReader *reader, TbGodotResource set, const TbGodotCell *cell,
                            TbGodotPlacement *placement, TbFace *face, GError **error)
{
  g_autofree char *property = g_strdup_printf ("sources/%d", cell->source);
  g_autofree char *tile =
      g_strdup_printf ("%d:%d/%d", cell->tile[0], cell->tile[1], cell->alternative % (1 << TRANSFORM_SHIFT));
  g_autofree char *prefix = g_strconcat (tile, "/", NULL);
  TbGodotResource source = tb_godot_reader_follow (reader, set, property, "TileSetAtlasSource", error);
  TbFlips flips = (cell->alternative >> TRANSFORM_SHIFT) & (TB_FLIP_ACROSS | TB_FLIP_DOWN | TB_FLIP_DIAGONAL);
  double center[2], origin[2] = { 0 };

  if (!tb_godot_section_get (source.section, tile)
      || !add_tile (reader, source, cell->tile, placement->filter, face, error))
    return FALSE;

  tb_godot_placement_modulate (placement, source.section, prefix);
  tb_godot_placement_raise (placement, source.section, prefix);
  turn_tile (source.section, prefix, flips, face, origin);
  find_center (set.section, cell, center);
  face->x = center[0] - face->width / 2 - origin[0];
  face->y = center[1] - face->height / 2 - origin[1];
  return TRUE;
}

/* A tile is a property such as "3:1/0". */
static gboolean
parse_tile (const char *name, int tile[2])
{
  g_auto (GStrv) parts = g_str_has_suffix (name, "/0") ? g_strsplit_set (name, ":/", 4) : NULL;
  guint64 numbers[2];

  for (int axis = 0; axis < 2; axis++)
    {
      if (!parts || g_strv_length (parts) != 3
          || !g_ascii_string_to_unsigned (parts[axis], 10, 0, G_MAXUINT16, &numbers[axis], NULL))
        return FALSE;
      tile[axis] = (int) numbers[axis];
    }
  return TRUE;
}

void
tb_godot_tile_set_add_all (TbGodotReader *reader, TbGodotResource set, GError **error)
{
  for (guint i = 0; set.section && !*error && i < set.section->properties->len; i++)
    {
      const TbGodotProperty *property = set.section->properties->pdata[i];
      TbGodotResource source =
          tb_godot_reader_follow (reader, set, property->name, "TileSetAtlasSource", error);

      if (!source.section || !g_hash_table_add (reader->listed, (gpointer) source.section))
        continue;
      for (guint j = 0; !*error && j < source.section->properties->len; j++)
        {
          int tile[2];
          TbFace face;

          if (parse_tile (((const TbGodotProperty *) source.section->properties->pdata[j])->name, tile))
            add_tile (reader, source, tile, TB_GODOT_INHERITED_FILTER, &face, error);
        }
    }
}
