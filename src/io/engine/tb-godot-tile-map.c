#include "io/engine/tb-godot-tile-map.h"

#include <math.h>

#include "io/engine/tb-godot-tile-set.h"

#define CELL_BYTES 12

/* Before the cells of a TileMapLayer: the number of their format. */
#define HEADER_BYTES 2

/* Of a TileMap's cells, as Godot 4 writes them. */
#define TILE_MAP_FORMAT 2

typedef struct
{
  TbFace face;
  int z_index, node;
  gint64 layer;
} Drawn;

typedef struct
{
  TbGodotReader *reader;
  GArray *drawn;
  double unit;  /* the first layer's scale, which is drawn as 1 so that a zoom counts its texels */
  int node;     /* the one in hand, counted in the order of the tree */
  gint64 layer; /* of that node */
  int n_layers, n_askew_layers, n_missing_cells;
} Map;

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
compare_numbers (double a, double b)
{
  return (a > b) - (a < b);
}

/* The file has a layer's cells in the order in which they were painted. */
static int
compare_drawn (gconstpointer first, gconstpointer second)
{
  const Drawn *a = first, *b = second;
  int order = compare_numbers (a->z_index, b->z_index);

  order = order ? order : compare_numbers (a->node, b->node);
  order = order ? order : compare_numbers ((double) a->layer, (double) b->layer);
  order = order ? order : compare_numbers (a->face.y + a->face.height, b->face.y + b->face.height);
  return order ? order : compare_numbers (a->face.x, b->face.x);
}

static void
place_face (TbFace *face, const TbGodotPlacement *placement, double unit)
{
  double *starts[] = { &face->x, &face->y }, *sizes[] = { &face->width, &face->height };
  const double *color = placement->color;

  for (int axis = 0; axis < 2; axis++)
    {
      double scale = placement->scale[axis] / unit;

      if (scale < 0)
        {
          *starts[axis] += *sizes[axis];
          face->flips ^= axis ? TB_FLIP_DOWN : TB_FLIP_ACROSS;
        }
      *starts[axis] = placement->position[axis] / unit + *starts[axis] * scale;
      *sizes[axis] *= fabs (scale);
    }
  face->opacity = color[3];
  if (color[0] + color[1] + color[2] < 3)
    face->tint = TB_RGBA (lround (color[0] * 255), lround (color[1] * 255), lround (color[2] * 255), 255);
}

static void
add_layer (Map *map, TbGodotResource set, const char *value, gsize header, const TbGodotPlacement *layer,
           GError **error)
{
  g_autoptr (GByteArray) bytes = new_bytes (value);

  if (bytes->len > 0 && (bytes->len % CELL_BYTES != header || (header && get_uint16 (bytes->data) != 0)))
    tb_atlas_file_fail (error, _ ("A tile map’s cells are cut short, or in an unknown format"));
  else if (map->drawn->len + map->n_missing_cells + bytes->len / CELL_BYTES > TB_MAX_FACES)
    tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"), TB_MAX_FACES);
  if (bytes->len < CELL_BYTES)
    return;

  if (map->n_layers++ == 0)
    map->unit = fabs (layer->scale[0]);
  map->n_askew_layers += layer->is_askew;
  for (gsize at = header; !*error && at < bytes->len; at += CELL_BYTES)
    {
      const guint8 *data = bytes->data + at;
      TbGodotCell cell = { (gint16) get_uint16 (data),
                           (gint16) get_uint16 (data + 2),
                           get_uint16 (data + 4),
                           { get_uint16 (data + 6), get_uint16 (data + 8) },
                           get_uint16 (data + 10) };
      TbGodotPlacement placement = *layer;
      Drawn drawn = { .node = map->node, .layer = map->layer };

      if (!tb_godot_tile_set_get_face (map->reader, set, &cell, &placement, &drawn.face, error))
        {
          map->n_missing_cells++;
          continue;
        }
      place_face (&drawn.face, &placement, map->unit);
      drawn.z_index = placement.z_index;
      g_array_append_val (map->drawn, drawn);
    }
}

/* A TileMapLayer has one layer. The older TileMap has any number, with properties such as layer_0/enabled. */
static void
add_node (Map *map, const TbGodotNode *node, GError **error)
{
  if (node->placement.color[3] == 0)
    return;

  TbGodotResource set = tb_godot_reader_follow (map->reader, node->tile_set, "tile_set", "TileSet", error);
  map->node++;
  for (guint i = 0; !*error && i < node->section.properties->len; i++)
    {
      const TbGodotProperty *property = node->section.properties->pdata[i];
      gboolean is_older =
          g_str_has_prefix (property->name, "layer_") && g_str_has_suffix (property->name, "/tile_data")
          && tb_godot_section_get_int (&node->section, "format", TILE_MAP_FORMAT) == TILE_MAP_FORMAT;

      if ((!is_older && !g_str_equal (property->name, "tile_map_data"))
          || property->value != tb_godot_section_get (&node->section, property->name))
        continue;

      g_autofree char *prefix = g_strndup (property->name, is_older ? strcspn (property->name, "/") + 1 : 0);
      g_autofree char *enabled = g_strconcat (prefix, "enabled", NULL);
      TbGodotPlacement layer = node->placement;

      tb_godot_placement_modulate (&layer, &node->section, is_older ? prefix : "self_");
      map->layer = is_older ? g_ascii_strtoll (property->name + strlen ("layer_"), NULL, 10) : 0;
      if (is_older)
        tb_godot_placement_raise (&layer, &node->section, prefix);
      if (layer.color[3] > 0 && tb_godot_section_get_int (&node->section, enabled, TRUE))
        add_layer (map, set, property->value, is_older ? 0 : HEADER_BYTES, &layer, error);
    }
}

static void
add_notes (const Map *map, GPtrArray *notes)
{
  if (map->n_missing_cells > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (
                   ngettext ("%d cell is left out, as no tile set of the scene’s has an image for it.",
                             "%d cells are left out, as no tile set of the scene’s has an image for them.",
                             map->n_missing_cells),
                   map->n_missing_cells));
  if (map->n_askew_layers > 0)
    g_ptr_array_add (
        notes,
        g_strdup_printf (ngettext ("%d layer is drawn without its rotation, skew or extreme scale.",
                                   "%d layers are drawn without their rotation, skew or extreme scale.",
                                   map->n_askew_layers),
                         map->n_askew_layers));
}

void
tb_godot_tile_map_add_all (TbGodotReader *reader, const GPtrArray *nodes, GError **error)
{
  g_autoptr (GArray) drawn = g_array_new (FALSE, FALSE, sizeof (Drawn));
  Map map = { reader, drawn, 1 };

  for (guint i = 0; !*error && i < nodes->len; i++)
    add_node (&map, nodes->pdata[i], error);
  g_array_sort (drawn, compare_drawn);
  for (guint i = 0; i < drawn->len; i++)
    g_array_append_val (reader->frames.faces, g_array_index (drawn, Drawn, i).face);
  add_notes (&map, reader->atlas_file->notes);
}
