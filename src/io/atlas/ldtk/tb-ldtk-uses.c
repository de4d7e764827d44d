/* Everything in an LDtk file that names a tile or a rectangle of a tile set. One walk over them serves to
 * find what a gutter would break, and then to move them. */
#include "io/atlas/ldtk/tb-ldtk-private.h"

#define SIDE TB_IMAGE_MAX_SIDE

typedef struct
{
  TbLdtk *ldtk;
  gboolean moves;
  TbLdtkSet *set;    /* whose use is being looked at */
  gboolean is_drawn; /* and not only tagged or selected */
} Walk;

gboolean
tb_ldtk_get_rectangle (TbNode node, const char *list, TbRectangle *part)
{
  g_autoptr (GError) unusable = NULL;
  double sides[4] = { 0 };

  if (tb_node_has (node, "w"))
    for (int i = 0; i < 4; i++)
      sides[i] = tb_node_get_number (node, (const char *[]){ "x", "y", "w", "h" }[i], -1, 0, SIDE, &unusable);
  else if (tb_node_has (node, list))
    tb_node_get_numbers (node, list, 4, sides, 0, SIDE, &unusable);
  *part = (TbRectangle){ (int) sides[0], (int) sides[1], (int) sides[2], (int) sides[3] };
  return !unusable && part->width > 0 && part->height > 0;
}

/* Whether the walk is concerned with the set, which it then looks at. */
static gboolean
turn_to (Walk *walk, TbLdtkSet *set, gboolean is_drawn)
{
  walk->set = set;
  walk->is_drawn = is_drawn;
  return set && set->atlas;
}

static gboolean
keeps_texels (const TbLdtkSet *set)
{
  TbGrid packed = tb_atlas_get_packed_grid (set->atlas);

  return memcmp (&packed, &set->grid, sizeof packed) == 0;
}

/* A tile keeps its column and row, but LDtk may count another number of columns. */
static void
visit_id (JsonNode *value, gpointer data)
{
  const Walk *walk = data;
  TbLdtkSet *set = walk->set;
  TbGrid packed = tb_atlas_get_packed_grid (set->atlas);
  int before = tb_ldtk_count_tiles (&set->grid, set->size[0]);
  int after = tb_ldtk_count_tiles (&packed, set->atlas->size[0]);
  gint64 id = json_node_get_int (value);

  if (id < 0 || id > TB_LDTK_MAX)
    return;
  if (walk->moves)
    json_node_set_int (value, id / before * after + id % before);
  else if (walk->is_drawn && !keeps_texels (set)
           && id / before < tb_ldtk_count_tiles (&set->grid, set->size[1]))
    set->has_cut_tile |= id % before >= set->atlas->count[0] || id / before >= set->atlas->count[1];
  else
    set->has_cut_tile |= id % before >= after;
}

static void
visit_ids (Walk *walk, TbNode node, const char *name)
{
  tb_ldtk_foreach_value (node, name, G_TYPE_INT64, visit_id, walk);
}

static void
visit_ids_of_each (Walk *walk, TbNode node, const char *list, const char *name)
{
  g_autoptr (GArray) children = tb_node_new_children (node, NULL, list);

  for (guint i = 0; i < children->len; i++)
    visit_ids (walk, g_array_index (children, TbNode, i), name);
}

/* Returns whether it moved. */
static gboolean
move_part (const Walk *walk, TbRectangle *part, gboolean *is_blocked)
{
  const TbAtlas *atlas = walk->set->atlas;
  int place[2];

  if (keeps_texels (walk->set))
    return FALSE;
  if (!tb_ldtk_set_find_tile (walk->set, *part, place) || place[0] >= atlas->count[0]
      || place[1] >= atlas->count[1])
    {
      *is_blocked = TRUE;
      return FALSE;
    }

  TbRectangle from = tb_atlas_get_cell (atlas, place[1] * atlas->count[0] + place[0]);
  TbRectangle to = tb_atlas_get_packed_cell (atlas, place[1] * atlas->count[0] + place[0]);
  part->x += to.x - from.x;
  part->y += to.y - from.y;
  return walk->moves;
}

static JsonNode *
get_item (TbNode node, const char *name, guint index)
{
  JsonNode *list = node.json ? json_object_get_member (node.json, name) : NULL;

  return list && JSON_NODE_HOLDS_ARRAY (list) && index < json_array_get_length (json_node_get_array (list))
             ? json_array_get_element (json_node_get_array (list), index)
             : NULL;
}

static void
set_position (TbNode node, const char *list, TbRectangle part)
{
  json_node_set_int (get_item (node, list, 0), part.x);
  json_node_set_int (get_item (node, list, 1), part.y);
}

static void
visit_rectangle (const Walk *walk, TbNode node, const char *list)
{
  TbRectangle part;

  if (!tb_ldtk_get_rectangle (node, list, &part) || !move_part (walk, &part, &walk->set->has_wide_use))
    return;
  if (tb_node_has (node, "w"))
    {
      tb_node_set_int (node, "x", part.x);
      tb_node_set_int (node, "y", part.y);
    }
  else
    set_position (node, list, part);
}

/* The editor keeps a field's rectangle as "x,y,w,h". */
static void
visit_text (JsonNode *value, gpointer data)
{
  const Walk *walk = data;
  g_auto (GStrv) words = g_strsplit (json_node_get_string (value), ",", 4);
  guint64 sides[4];

  for (int i = 0; i < 4; i++)
    if (!words[i] || !g_ascii_string_to_unsigned (words[i], 10, 0, SIDE, &sides[i], NULL))
      return;

  TbRectangle part = { (int) sides[0], (int) sides[1], (int) sides[2], (int) sides[3] };
  if (move_part (walk, &part, &walk->set->has_wide_use))
    {
      g_autofree char *text = g_strdup_printf ("%d,%d,%d,%d", part.x, part.y, part.width, part.height);

      json_node_set_string (value, text);
    }
}

/* Before LDtk 0.6 a tile's id is not `t`, but the item `old_id` of `d`. */
static void
visit_tiles (Walk *walk, TbNode layer, const char *list, guint old_id)
{
  g_autoptr (GArray) tiles = tb_node_new_children (layer, NULL, list);
  int size = walk->set->grid.cell[0];

  for (guint i = 0; i < tiles->len; i++)
    {
      g_autoptr (GError) unusable = NULL;
      TbNode tile = g_array_index (tiles, TbNode, i);
      JsonNode *id = tb_node_has (tile, "t") ? NULL : get_item (tile, "d", old_id);
      double from[2];

      visit_ids (walk, tile, "t");
      if (id && json_node_get_value_type (id) == G_TYPE_INT64)
        visit_id (id, walk);
      if (!tb_node_get_numbers (tile, "src", 2, from, 0, SIDE, &unusable))
        continue;

      TbRectangle part = { (int) from[0], (int) from[1], size, size };
      if (move_part (walk, &part, &walk->set->has_cut_tile))
        set_position (tile, "src", part);
    }
}

/* A layer, or its definition. */
static void
visit_layer (Walk *walk, TbNode layer)
{
  g_autoptr (GArray) groups = tb_node_new_children (layer, NULL, "autoRuleGroups");

  walk->set->has_layer = TRUE;
  visit_tiles (walk, layer, "gridTiles", 1);
  visit_tiles (walk, layer, "autoLayerTiles", 2);
  for (guint i = 0; i < groups->len; i++)
    {
      visit_ids_of_each (walk, g_array_index (groups, TbNode, i), "rules", "tileIds");
      visit_ids_of_each (walk, g_array_index (groups, TbNode, i), "rules", "tileRectsIds");
    }
}

/* The set that a member names, unless its rectangles go to a copy of it: then the member names that. */
static gboolean
turn_to_rectangles (Walk *walk, TbNode node, const char *name)
{
  if (!tb_node_has (node, name) || !turn_to (walk, tb_ldtk_find_set (walk->ldtk, node, name), TRUE))
    return FALSE;
  if (walk->set->copy_uid)
    tb_node_set_int (node, name, walk->set->copy_uid);
  return !walk->set->copy_uid;
}

static void
visit_enum (Walk *walk, TbNode node)
{
  g_autoptr (GArray) values = tb_node_new_children (node, NULL, "values");

  for (guint i = 0; i < values->len; i++)
    {
      visit_ids (walk, g_array_index (values, TbNode, i), "tileId");
      visit_rectangle (walk, g_array_index (values, TbNode, i), "__tileSrcRect");
    }
}

static void
visit_node (TbNode node, gpointer data)
{
  Walk *walk = data;
  TbLdtk *ldtk = walk->ldtk;

  if ((tb_node_has (node, "layerDefUid") || tb_node_has (node, "autoRuleGroups")
       || tb_node_has (node, "tilesetDefUid"))
      && turn_to (walk, tb_ldtk_find_layer_set (ldtk, node), TRUE))
    visit_layer (walk, node);
  if (tb_node_has (node, "tileGridSize") && turn_to (walk, tb_ldtk_find_set (ldtk, node, "uid"), FALSE))
    {
      visit_ids_of_each (walk, node, "enumTags", "tileIds");
      visit_ids_of_each (walk, node, "customData", "tileId");
      visit_ids_of_each (walk, node, "savedSelections", "ids");
    }

  /* A rectangle or a field's definition, a field, an enum, and an entity's definition. */
  if (turn_to_rectangles (walk, node, "tilesetUid"))
    {
      visit_rectangle (walk, node, "srcRect");
      tb_ldtk_foreach_editor_value (node, visit_text, walk);
    }
  if (tb_node_has (node, "realEditorValues")
      && turn_to_rectangles (walk, tb_ldtk_find_definition (ldtk, node, "defUid"), "tilesetUid"))
    tb_ldtk_foreach_editor_value (node, visit_text, walk);
  if (turn_to_rectangles (walk, node, "iconTilesetUid"))
    visit_enum (walk, node);
  if (turn_to_rectangles (walk, node, "tilesetId"))
    {
      visit_ids (walk, node, "tileId");
      if (!tb_node_has (tb_node_get_child (node, "tileRect"), "tilesetUid"))
        visit_rectangle (walk, tb_node_get_child (node, "tileRect"), "srcRect");
    }
}

void
tb_ldtk_survey_uses (TbLdtk *ldtk, TbNode root)
{
  tb_node_walk (root, visit_node, &(Walk){ ldtk, FALSE });
}

void
tb_ldtk_move_uses (TbLdtk *ldtk, TbNode root)
{
  tb_node_walk (root, visit_node, &(Walk){ ldtk, TRUE });
}
