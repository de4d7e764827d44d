/* What any of Tiled's nodes may hold: colours and references to files. Also the notes that reading leaves. */
#include "io/atlas/tiled/tb-tiled-private.h"

#define MAX_NOTES 20

void
tb_tiled_note (TbTiled *tiled, const char *format, ...)
{
  GPtrArray *notes = tiled->atlas_file->notes;
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *raw = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *note = g_utf8_make_valid (raw, -1);
  if (notes->len < MAX_NOTES && !g_ptr_array_find_with_equal_func (notes, note, g_str_equal, NULL))
    g_ptr_array_add (notes, g_steal_pointer (&note));
}

gboolean
tb_tiled_get_color (TbNode node, const char *name, TbRgba *color, GError **error)
{
  g_autofree char *text = tb_node_dup_string (node, name);
  guint64 argb = 0;

  if (!text || !*text)
    return FALSE;

  const char *digits = text + (*text == '#');
  if ((strlen (digits) != 6 && strlen (digits) != 8)
      || !g_ascii_string_to_unsigned (digits, 16, 0, G_MAXUINT32, &argb, NULL))
    return tb_atlas_file_fail (error, _ ("“%s” is “%s”, and not a colour"), name, text);

  *color =
      TB_RGBA (argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, strlen (digits) == 8 ? argb >> 24 : 255);
  return TRUE;
}

typedef struct
{
  TbReferenceFunc *func;
  gpointer data;
} Visit;

/* Before Tiled 1.2, JSON had the properties' values in one object and their types in another. */
static void
visit_old_properties (TbNode values, TbNode types, const Visit *visit)
{
  g_autoptr (GList) names = tb_node_list_members (types);

  for (GList *name = names; name; name = name->next)
    {
      g_autofree char *type = tb_node_dup_string (types, name->data);

      if (g_strcmp0 (type, "file") == 0)
        visit->func (values, name->data, visit->data);
    }
}

static void
visit_old_tiles (TbNode set, const Visit *visit)
{
  TbNode tiles = tb_node_get_child (set, "tiles");
  TbNode types = tb_node_get_child (set, "tilepropertytypes");
  g_autoptr (GList) ids = tb_node_list_members (tiles);
  g_autoptr (GList) typed_ids = tb_node_list_members (types);

  for (GList *id = ids; id; id = id->next)
    if (!tb_node_has (tb_node_get_child (tiles, id->data), "id"))
      visit->func (tb_node_get_child (tiles, id->data), "image", visit->data);
  for (GList *id = typed_ids; id; id = id->next)
    visit_old_properties (tb_node_get_child (tb_node_get_child (set, "tileproperties"), id->data),
                          tb_node_get_child (types, id->data), visit);
}

static void
visit_node (TbNode node, gpointer data)
{
  const Visit *visit = data;
  g_autofree char *type = tb_node_dup_string (node, "type");

  if (node.xml ? tb_node_is (node, "image") || tb_node_is (node, "tileset") : tb_node_has (node, "firstgid"))
    visit->func (node, "source", visit->data);
  if (g_strcmp0 (type, "file") == 0)
    visit->func (node, "value", visit->data);
  if (tb_node_has (node, "id"))
    visit->func (node, "template", visit->data);
  if (tb_node_has (node, "id") || tb_node_has (node, "tilewidth") || g_strcmp0 (type, "imagelayer") == 0)
    visit->func (node, "image", visit->data);
  if (node.json)
    {
      visit_old_properties (tb_node_get_child (node, "properties"), tb_node_get_child (node, "propertytypes"),
                            visit);
      visit_old_tiles (node, visit);
    }
}

void
tb_tiled_foreach_reference (TbNode root, TbReferenceFunc *func, gpointer data)
{
  tb_node_walk (root, visit_node, &(Visit){ func, data });
}
