#include "core/tb-layout.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/tb-error.h"

/* Any less, and fitting the quad to the frame would take an absurd zoom. */
#define MIN_UV_SPAN 1e-9

void
tb_layout_init (TbLayout *layout, const TbScene *scene, const TbImage *image)
{
  *layout = (TbLayout){ .scene = scene, .image_size = { image->width, image->height } };

  for (int axis = 0; axis < 2; axis++)
    {
      int size = layout->image_size[axis];
      int step = scene->tile_size - scene->overlap;

      switch (scene->layout)
        {
        case TB_LAYOUT_QUAD:
          layout->count[axis] = 1;
          layout->extent[axis] = fabs (scene->uv[axis + 2] - scene->uv[axis]) * size;
          break;
        case TB_LAYOUT_GRID:
          layout->count[axis] = scene->grid[axis];
          layout->extent[axis] = (double) scene->grid[axis] * size;
          break;
        case TB_LAYOUT_SPLIT:
          layout->count[axis] = MAX (1, (size - scene->overlap + step - 1) / step);
          layout->extent[axis] = size;
          break;
        }
    }
}

gboolean
tb_layout_check (const TbScene *scene, const TbImage *image, GError **error)
{
  gboolean is_split = scene->layout == TB_LAYOUT_SPLIT;

  if (is_split && scene->overlap >= scene->tile_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("overlap (%d) must be less than tile-size (%d)"),
                   scene->overlap, scene->tile_size);
      return FALSE;
    }
  if (scene->layout == TB_LAYOUT_QUAD
      && MIN (fabs (scene->uv[2] - scene->uv[0]), fabs (scene->uv[3] - scene->uv[1])) < MIN_UV_SPAN)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("uv gives the quad no area: its two corners must differ in both s and t"));
      return FALSE;
    }

  TbLayout layout;
  tb_layout_init (&layout, scene, image);

  double n_quads = (double) layout.count[0] * layout.count[1];
  if (n_quads > TB_MAX_QUADS)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                   is_split ? _ ("This split has %d×%d tiles and the limit is %d in all; use a larger "
                                 "tile-size or less overlap")
                            : _ ("This grid has %d×%d quads and the limit is %d in all"),
                   layout.count[0], layout.count[1], TB_MAX_QUADS);
      return FALSE;
    }

  double megatexels = n_quads * scene->tile_size * scene->tile_size / 1e6;
  if (is_split && megatexels > TB_MAX_TILE_MEGATEXELS)
    {
      g_set_error (
          error, TB_ERROR, TB_ERROR_LIMIT,
          _ ("These tiles hold %.0f million texels and the limit is %d million; use less overlap or a "
             "smaller tile-size"),
          megatexels, TB_MAX_TILE_MEGATEXELS);
      return FALSE;
    }
  return TRUE;
}

int
tb_layout_get_tile_origin (const TbLayout *layout, int index)
{
  return index * (layout->scene->tile_size - layout->scene->overlap);
}

double
tb_layout_get_edge (const TbLayout *layout, int axis, int index)
{
  double half = layout->extent[axis] / 2;

  if (index == 0)
    return -half;
  if (index == layout->count[axis])
    return half;
  if (layout->scene->layout == TB_LAYOUT_SPLIT)
    return tb_layout_get_tile_origin (layout, index) + layout->scene->overlap / 2.0 - half;
  return (double) index * layout->image_size[axis] - half;
}

int
tb_layout_get_n_textures (const TbLayout *layout)
{
  return layout->scene->layout == TB_LAYOUT_SPLIT ? layout->count[0] * layout->count[1] : 1;
}

static void
set_coordinates (TbQuad *quad, double s0, double t0, double s1, double t1)
{
  quad->st[0] = (TbPoint){ s0, t0 };
  quad->st[1] = (TbPoint){ s1, t0 };
  quad->st[2] = (TbPoint){ s1, t1 };
  quad->st[3] = (TbPoint){ s0, t1 };
}

TbQuad
tb_layout_get_quad (const TbLayout *layout, int column, int row)
{
  const TbScene *scene = layout->scene;
  TbQuad quad = {
    .low = { tb_layout_get_edge (layout, 0, column), tb_layout_get_edge (layout, 1, row) },
    .high = { tb_layout_get_edge (layout, 0, column + 1), tb_layout_get_edge (layout, 1, row + 1) },
  };

  switch (scene->layout)
    {
    case TB_LAYOUT_QUAD:
      set_coordinates (&quad, scene->uv[0], scene->uv[1], scene->uv[2], scene->uv[3]);
      if (!scene->corners_auto)
        memcpy (quad.st, scene->corners, sizeof quad.st);
      break;

    case TB_LAYOUT_GRID:
      {
        double s = scene->wrap[0] == TB_WRAP_MIRRORED_REPEAT ? column : 0;
        double t = scene->wrap[1] == TB_WRAP_MIRRORED_REPEAT ? layout->count[1] - 1 - row : 0;

        set_coordinates (&quad, s, t, s + 1, t + 1);
        break;
      }

    case TB_LAYOUT_SPLIT:
      {
        double size = scene->tile_size;
        double left = tb_layout_get_tile_origin (layout, column) - layout->extent[0] / 2;
        double bottom = tb_layout_get_tile_origin (layout, row) - layout->extent[1] / 2 + size;

        set_coordinates (&quad, (quad.low.x - left) / size, (bottom - quad.high.y) / size,
                         (quad.high.x - left) / size, (bottom - quad.low.y) / size);
        quad.texture = row * layout->count[0] + column;
        break;
      }
    }
  return quad;
}
