#include "layout/atlas/tb-cell.h"

#include "asset/tb-cutout.h"
#include "texture/tb-mip-sinc.h"

struct TbCellMaker
{
  const TbAtlas *atlas;
  const TbPreparedImage *prepared;
  TbScene scene;
  TbTexture *sheet;
  TbFinish *finishes[TB_MAX_LEVELS];

  /* Where others than we make the sheet's texels, the sheet as we would have made it. A texel of the ideal
   * that equals this one's has no foreign colour, and is taken from the real sheet. */
  TbTexture *plain;
};

TbTexture *
tb_cell_new_sheet_texture (const TbAtlas *atlas, const TbPreparedImage *prepared, const TbScene *scene,
                           GError **error)
{
  g_autoptr (TbImage) packed = tb_atlas_new_packed (atlas, prepared->image, scene, error);
  TbPreparedImage repacked = *prepared;

  if (!packed)
    return NULL;
  repacked.is_opaque &= packed == prepared->image || tb_image_is_opaque (packed);
  return tb_texture_new_from_prepared (packed, &repacked, scene, error);
}

TbCellMaker *
tb_cell_maker_new (const TbAtlas *atlas, const TbPreparedImage *prepared, const TbScene *scene,
                   GError **error)
{
  g_autoptr (TbCellMaker) maker = g_new (TbCellMaker, 1);

  *maker =
      (TbCellMaker){ atlas, prepared, *scene, tb_cell_new_sheet_texture (atlas, prepared, scene, error) };
  if (!maker->sheet)
    return NULL;

  if (scene->recipe.mip_filter == TB_MIP_FILTER_DRIVER || scene->recipe.mip_filter == TB_MIP_FILTER_FILE)
    maker->scene.recipe.mip_filter = TB_MIP_FILTER_BOX;
  if (!tb_scene_equal (&maker->scene, scene)
      && !(maker->plain = tb_cell_new_sheet_texture (atlas, prepared, &maker->scene, error)))
    return NULL;

  for (int level = 0; level < maker->sheet->n_levels; level++)
    maker->finishes[level] =
        tb_texture_dup_finish (maker->plain ? maker->plain : maker->sheet, level, prepared, &maker->scene);
  return g_steal_pointer (&maker);
}

void
tb_cell_maker_free (TbCellMaker *maker)
{
  g_clear_pointer (&maker->sheet, tb_texture_free);
  g_clear_pointer (&maker->plain, tb_texture_free);
  for (int level = 0; level < TB_MAX_LEVELS; level++)
    g_free (maker->finishes[level]);
  g_free (maker);
}

/* From the last new texel that reads nothing past the old part's first, to the first that reads nothing
 * before its last. */
static void
find_span (int old_size, int reach, int *start, int *length)
{
  int new_size = MAX (old_size / 2, 1);
  int first = (int) ((gint64) (*start + 1) * new_size / old_size) - 1 - reach;
  int last = (*start + *length) / 2 + reach;

  *start = MAX (first, 0);
  *length = MIN (last, new_size - 1) - *start + 1;
}

static TbImage *
new_next_part (const TbCellMaker *maker, const TbImage *from, int level, TbRectangle *held, GError **error)
{
  const TbImage *whole = maker->sheet->levels[level];
  int reach = tb_mip_filter_is_wide (maker->scene.recipe.mip_filter) ? TB_MIP_SINC_RADIUS : 0;
  TbMipPart part = { { whole->width, whole->height }, { held->x, held->y } };

  find_span (whole->width, reach, &held->x, &held->width);
  find_span (whole->height, reach, &held->y, &held->height);
  part.to = *held;
  return tb_texture_new_next_level (from, &part, &maker->scene, error);
}

static void
take_untouched_texels (const TbCellMaker *maker, TbImage *part, int level, TbRectangle held)
{
  for (int y = 0; y < held.height; y++)
    {
      const TbRgba *plain = tb_image_get_row (maker->plain->levels[level], held.y + y) + held.x;
      const TbRgba *real = tb_image_get_row (maker->sheet->levels[level], held.y + y) + held.x;
      TbRgba *row = tb_image_get_row (part, y);

      for (int x = 0; x < held.width; x++)
        if (row[x] == plain[x])
          row[x] = real[x];
    }
}

TbTexture *
tb_cell_maker_new_ideal (const TbCellMaker *maker, int cell, GError **error)
{
  const TbAtlas *atlas = maker->atlas;
  TbRectangle from = tb_atlas_get_cell (atlas, cell);
  TbRectangle held = tb_atlas_get_packed_cell (atlas, cell);
  TbImage window = tb_image_get_window (maker->prepared->image, from.x, from.y, from.width, from.height);
  g_autoptr (TbTexture) texture = g_new0 (TbTexture, 1);
  g_autoptr (TbImage) cutout = NULL;

  if (tb_regions_get_polygon (atlas->frames, cell)
      && !(cutout = tb_cutout_new (atlas->frames, cell, maker->prepared->image, TB_CUTOUT_WHOLE, G_MAXUINT32,
                                   error)))
    return NULL;

  /* One texel round the cell, for the real sheet's to go into. */
  int left = MIN (held.x, 1);
  int top = MIN (held.y, 1);
  held = (TbRectangle){ held.x - left, held.y - top, left + MIN (held.width + 1, atlas->size[0] - held.x),
                        top + MIN (held.height + 1, atlas->size[1] - held.y) };

  texture->n_levels = maker->sheet->n_levels;
  texture->is_opaque = maker->sheet->is_opaque;
  if (!(texture->levels[0] = tb_image_try_new (held.width, held.height, error)))
    return NULL;
  tb_image_fill_from (texture->levels[0], cutout ? cutout : &window, -left, -top);

  for (int level = 0; level < texture->n_levels; level++)
    {
      TbImage *part = texture->levels[level];
      TbRectangle next = held;

      if (level + 1 < texture->n_levels
          && !(texture->levels[level + 1] = new_next_part (maker, part, level, &next, error)))
        return NULL;
      if (maker->finishes[level])
        tb_finish_apply (maker->finishes[level], part, part);
      if (maker->plain)
        take_untouched_texels (maker, part, level, held);
      tb_image_make_sparse (part, held.x, held.y, maker->sheet->levels[level]);
      held = next;
    }
  return g_steal_pointer (&texture);
}
