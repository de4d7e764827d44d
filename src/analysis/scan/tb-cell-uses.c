#include "analysis/scan/tb-cell-uses.h"

#include <math.h>

/* How many faces of a cell are tried for one that shows a place well. */
#define MAX_TRIES 64
#define BEST_RATING 3

static void
add_shown_cells (GPtrArray *uses, const TbLayout *layout)
{
  const TbAsset *asset = layout->asset;
  g_autofree TbAtlas *atlases = g_new (TbAtlas, uses->len);
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < uses->len; i++)
    {
      atlases[i] = tb_layout_get_atlas (layout, (int) i);
      g_ptr_array_add (seen, g_malloc0 (atlases[i].n_cells));
    }
  for (guint i = 0; i < asset->faces->len; i++)
    {
      const TbFace *face = &g_array_index (asset->faces, TbFace, i);
      int cell = tb_atlas_find_cell (&atlases[face->material], face->region);
      guint8 *is_seen = seen->pdata[face->material];

      if (cell != TB_NO_CELL && face->opacity > 0 && face->width > 0 && face->height > 0 && !is_seen[cell])
        {
          is_seen[cell] = TRUE;
          g_array_append_val (uses->pdata[face->material], cell);
        }
    }
}

GPtrArray *
tb_cell_uses_new (const TbLayout *layout)
{
  GPtrArray *uses = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  int n_cells = tb_scene_has_trait (layout->scene, TB_TRAIT_CELLS) ? layout->atlas.n_cells : 1;

  for (int i = tb_layout_count_materials (layout->scene, layout->asset); i > 0; i--)
    g_ptr_array_add (uses, g_array_new (FALSE, FALSE, sizeof (int)));
  if (layout->has_faces)
    add_shown_cells (uses, layout);
  for (int cell = 0; !layout->has_faces && cell < n_cells; cell++)
    g_array_append_val (uses->pdata[0], cell);
  return uses;
}

TbAsset *
tb_cell_uses_new_asset (const TbLayout *layout, int material, const GArray *cells)
{
  TbAtlas atlas = tb_layout_get_atlas (layout, material);
  g_autofree TbRectangle *boxes = g_new (TbRectangle, cells->len);
  g_autofree int *regions = g_new0 (int, atlas.n_cells);
  TbAsset *asset = tb_asset_new ();

  for (guint i = 0; i < layout->asset->faces->len; i++)
    {
      const TbFace *face = &g_array_index (layout->asset->faces, TbFace, i);
      int cell = face->material == material ? tb_atlas_find_cell (&atlas, face->region) : TB_NO_CELL;

      if (cell != TB_NO_CELL)
        regions[cell] = face->region;
    }

  tb_asset_add_material (asset, layout->asset->materials[material],
                         &g_array_index (layout->asset->settings, TbScene, material));
  for (guint i = 0; i < cells->len; i++)
    {
      int cell = g_array_index (cells, int, i);

      boxes[i] = tb_atlas_get_cell (&atlas, cell);
      g_array_append_vals (
          asset->faces,
          &(TbFace){ regions[cell], .width = boxes[i].width, .height = boxes[i].height, .opacity = 1 }, 1);
    }
  tb_faces_lay_out (asset->faces, boxes, asset->extent);
  return asset;
}

static TbPlace
place_on_quad (const TbQuad *quad, double width, double height, const double at[2])
{
  gboolean swaps = (quad->flips & TB_FLIP_DIAGONAL) != 0;
  double point[2] = { at[0], at[1] };
  double scale[2] = { (quad->high.x - quad->low.x) / (swaps ? height : width),
                      (quad->high.y - quad->low.y) / (swaps ? width : height) };

  tb_flips_apply (quad->flips, width, height, point);
  return (TbPlace){ tb_quad_rotate_point (quad, (TbPoint){ quad->low.x + point[0] * scale[0],
                                                           quad->low.y + point[1] * scale[1] }),
                    sqrt (scale[0] * scale[1]),
                    { (point[0] >= (swaps ? height : width)) - (point[0] <= 0),
                      (point[1] >= (swaps ? width : height)) - (point[1] <= 0) } };
}

static gboolean
is_covered (const GArray *faces, guint first, double x, double y)
{
  for (guint i = first; i < faces->len; i++)
    {
      const TbFace *face = &g_array_index (faces, TbFace, i);

      if (x > face->x && x < face->x + face->width && y > face->y && y < face->y + face->height)
        return TRUE;
    }
  return FALSE;
}

/* A place shows best if no later face hides it, and then if it is on a join and not on the map's outline. */
static int
rate_place (const TbLayout *layout, int index, const TbPlace *place)
{
  double x = place->point.x + layout->extent[0] / 2;
  double y = place->point.y + layout->extent[1] / 2;
  double step[2] = { place->outward[0] / 2, place->outward[1] / 2 };

  if (!layout->has_faces)
    return BEST_RATING;
  return 2 * !is_covered (layout->asset->faces, index + 1, x - step[0], y - step[1])
         + is_covered (layout->asset->faces, 0, x + step[0], y + step[1]);
}

TbPlace
tb_cell_uses_find_place (const TbLayout *layout, int material, int cell, const double at[2])
{
  TbPlace best = { .scale = 1 };
  int best_rating = -1;
  int n_tried = 0;

  if (!tb_scene_has_trait (layout->scene, TB_TRAIT_CELLS))
    {
      TbPoint half = { layout->image_size[0] / 2.0, layout->image_size[1] / 2.0 };

      return place_on_quad (&(TbQuad){ { -half.x, -half.y }, half }, 2 * half.x, 2 * half.y, at);
    }

  TbAtlas atlas = tb_layout_get_atlas (layout, material);
  TbRectangle area = tb_atlas_get_cell (&atlas, cell);
  for (int i = layout->count[0] * layout->count[1] - 1;
       i >= 0 && n_tried < MAX_TRIES && best_rating < BEST_RATING; i--)
    {
      TbFace face = layout->has_faces ? g_array_index (layout->asset->faces, TbFace, i)
                                      : tb_atlas_get_shuffled_face (&atlas, i);

      if (face.material != material || tb_atlas_find_cell (&atlas, face.region) != cell || face.opacity <= 0
          || face.width <= 0 || face.height <= 0)
        continue;

      TbQuad quad = tb_layout_get_quad (layout, i % layout->count[0], i / layout->count[0]);
      TbPlace place = place_on_quad (&quad, area.width, area.height, at);
      int rating = rate_place (layout, i, &place);

      n_tried++;
      if (rating > best_rating)
        {
          best = place;
          best_rating = rating;
        }
    }
  return best;
}
