/* The layers of an LDtk level. The file lists them from the top down, and each one's tiles from the bottom
 * up, with what its rules made already worked out. */
#include "io/atlas/ldtk/tb-ldtk-private.h"

#define MAX_LEVEL_SIDE (1 << 20)

static const char *const tile_lists[] = { "autoLayerTiles", "gridTiles" };

static gboolean
is_visible (TbNode layer)
{
  g_autoptr (GError) unusable = NULL;

  return tb_node_get_flag (layer, "visible", TRUE, &unusable);
}

static gboolean
has_image (const TbLdtkSet *set)
{
  return set && set->path;
}

static gboolean
layer_shows_tiles (const TbLdtk *ldtk, TbNode layer, gboolean counts_entities)
{
  g_autoptr (GArray) entities = tb_node_new_children (layer, NULL, "entityInstances");

  for (gsize i = 0; i < G_N_ELEMENTS (tile_lists); i++)
    {
      g_autoptr (GArray) tiles = tb_node_new_children (layer, NULL, tile_lists[i]);

      if (tiles->len > 0 && has_image (tb_ldtk_find_layer_set (ldtk, layer)))
        return TRUE;
    }
  for (guint i = 0; i < entities->len && counts_entities; i++)
    if (has_image (tb_ldtk_find_set (ldtk, tb_node_get_child (g_array_index (entities, TbNode, i), "__tile"),
                                     "tilesetUid")))
      return TRUE;
  return FALSE;
}

gboolean
tb_ldtk_level_shows_tiles (const TbLdtk *ldtk, TbNode level, gboolean counts_entities)
{
  g_autoptr (GArray) layers = tb_node_new_children (level, NULL, "layerInstances");

  for (guint i = 0; i < layers->len; i++)
    if (is_visible (g_array_index (layers, TbNode, i))
        && layer_shows_tiles (ldtk, g_array_index (layers, TbNode, i), counts_entities))
      return TRUE;
  return FALSE;
}

typedef struct
{
  TbLdtkSet *set;
  double opacity;
  double offset[2];
  double pivot[2]; /* where in its cell a tile of another size lies, from 0 to 1 */
  int cell;
} Layer;

/* A flip mirrors the tile with its cell. */
static gboolean
read_tile (TbLdtk *ldtk, const Layer *layer, TbNode tile, GError **error)
{
  int size = layer->set->grid.cell[0];
  int flips = tb_node_get_int (tile, "f", 0, 0, TB_FLIP_ACROSS | TB_FLIP_DOWN, error);
  double opacity = layer->opacity * tb_node_get_number (tile, "a", 1, 0, 1, error);
  double at[2], from[2];

  if (tb_node_has (tile, "coordId") && !tb_node_has (tile, "px"))
    return tb_atlas_file_fail (error, _ ("It is from before LDtk 0.4; save it again with a newer LDtk"));
  if (!tb_node_get_numbers (tile, "px", 2, at, -TB_LDTK_MAX, TB_LDTK_MAX, error)
      || !tb_node_get_numbers (tile, "src", 2, from, 0, TB_LDTK_MAX, error))
    return FALSE;

  for (int axis = 0; axis < 2; axis++)
    {
      double pivot = flips & 1 << axis ? 1 - layer->pivot[axis] : layer->pivot[axis];

      at[axis] += layer->offset[axis] + pivot * (layer->cell - size);
      if (at[axis] + size <= 0 || at[axis] >= ldtk->atlas_file->extent[axis])
        return TRUE;
    }
  return tb_ldtk_add_face (ldtk, layer->set, (TbRectangle){ (int) from[0], (int) from[1], size, size },
                           (TbFace){ 0, flips, at[0], at[1], size, size, opacity }, error);
}

static gboolean
read_layer (TbLdtk *ldtk, TbNode node, GError **error)
{
  TbNode definition = tb_ldtk_find_definition (ldtk, node, "layerDefUid");
  g_autoptr (GArray) entities = tb_node_new_children (node, NULL, "entityInstances");
  gboolean has_total = tb_node_has (node, "__pxTotalOffsetX");
  Layer layer = { tb_ldtk_find_layer_set (ldtk, node),
                  tb_node_get_number (node, "__opacity",
                                      tb_node_get_number (definition, "displayOpacity", 1, 0, 1, error), 0, 1,
                                      error),
                  .cell = tb_node_get_int (node, "__gridSize", 0, 1, MAX_LEVEL_SIDE, error) };

  for (int axis = 0; axis < 2; axis++)
    {
      const char *total = axis ? "__pxTotalOffsetY" : "__pxTotalOffsetX";
      const char *own = axis ? "pxOffsetY" : "pxOffsetX";

      layer.offset[axis] =
          tb_node_get_number (node, has_total ? total : own, 0, -TB_LDTK_MAX, TB_LDTK_MAX, error);
      layer.pivot[axis] = tb_node_get_number (definition, axis ? "tilePivotY" : "tilePivotX", 0, 0, 1, error);
    }

  for (gsize list = 0; list < G_N_ELEMENTS (tile_lists) && layer.set; list++)
    {
      g_autoptr (GArray) tiles = tb_node_new_children (node, NULL, tile_lists[list]);
      Layer placed = layer;

      /* Before LDtk 0.5, an auto layer's tiles have the offset in their positions. */
      if (list == 0 && !has_total)
        memset (placed.offset, 0, sizeof placed.offset);
      layer.set->is_left_out |= tiles->len > 0 && !layer.set->path;
      for (guint i = 0; i < tiles->len && layer.set->path && !*error; i++)
        read_tile (ldtk, &placed, g_array_index (tiles, TbNode, i), error);
    }
  for (guint i = 0; i < entities->len && !*error; i++)
    tb_ldtk_read_entity (ldtk, g_array_index (entities, TbNode, i), layer.offset, layer.opacity, error);

  g_autofree char *name = tb_node_dup_string (node, "__identifier");
  g_prefix_error (error, _ ("In the layer “%s”: "), name ? name : "");
  return !*error;
}

static void
read_color (TbLdtk *ldtk, TbNode level)
{
  const GPtrArray *pages = ldtk->atlas_file->pages;
  g_autofree char *color = tb_node_dup_string (level, "__bgColor");

  if (!color)
    color = tb_node_dup_string (ldtk->tree->root, "bgColor");
  if (pages->len > 0 && color && g_regex_match_simple ("^#[[:xdigit:]]{6}\\z", color, 0, 0))
    g_string_append_printf (((TbPage *) pages->pdata[0])->settings, " background=%sff", color);
}

gboolean
tb_ldtk_read_level (TbLdtk *ldtk, TbNode level, GError **error)
{
  TbAtlasFile *atlas_file = ldtk->atlas_file;
  g_autoptr (GArray) layers = tb_node_new_children (level, NULL, "layerInstances");

  atlas_file->extent[0] = tb_node_get_int (level, "pxWid", 0, 1, MAX_LEVEL_SIDE, error);
  atlas_file->extent[1] = tb_node_get_int (level, "pxHei", 0, 1, MAX_LEVEL_SIDE, error);

  /* The first page, which other layouts draw, is to be a tile set and not the background. */
  for (guint i = layers->len; i-- > 0 && atlas_file->pages->len == 0;)
    {
      TbNode layer = g_array_index (layers, TbNode, i);
      TbLdtkSet *set = tb_ldtk_find_layer_set (ldtk, layer);

      if (is_visible (layer) && layer_shows_tiles (ldtk, layer, FALSE) && set->count[0] * set->count[1] > 0)
        tb_ldtk_set_ensure_tiles (ldtk, set);
    }

  if (*error || !tb_ldtk_read_background (ldtk, level, error))
    return FALSE;
  for (guint i = layers->len; i-- > 0;)
    if (is_visible (g_array_index (layers, TbNode, i))
        && !read_layer (ldtk, g_array_index (layers, TbNode, i), error))
      return FALSE;
  read_color (ldtk, level);
  return TRUE;
}
