#include "layout/tb-layout.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "image/tb-cube.h"

/* Any less, and fitting the quad to the frame would take an absurd zoom. */
#define MIN_UV_SPAN 1e-9

/* A larger tile takes seconds to fill, so it must not be nearly all repeated edge. */
#define FREE_TILE_SIZE 4096
#define MAX_TILE_PER_IMAGE 16.0

/* The uncut texture may always be rounded up to this many texels. */
#define UNCUT_FREE_TEXELS (2048 * 2048)

int
tb_layout_count_materials (const TbScene *scene, const TbAsset *asset)
{
  return scene->layout == TB_LAYOUT_ATLAS ? asset->n_materials : 1;
}

void
tb_layout_init (TbLayout *layout, const TbScene *scene, const TbAsset *asset)
{
  tb_layout_init_material (layout, scene, asset, 0);
}

void
tb_layout_init_material (TbLayout *layout, const TbScene *scene, const TbAsset *asset, int material)
{
  const TbImage *image = asset->materials[material]->image;
  const TbRegions *regions = asset->materials[material]->regions;

  *layout = (TbLayout){ scene, asset, material, .image_size = { image->width, image->height } };
  if (scene->layout == TB_LAYOUT_ATLAS)
    {
      tb_atlas_init (&layout->atlas, scene, asset->materials[material]);

      /* A grid that a person lays over frames has nothing to do with their faces. */
      layout->has_faces = asset->faces->len > 0 && (layout->atlas.frames || regions->frames->len == 0);
    }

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
        case TB_LAYOUT_ATLAS:
          layout->count[axis] = layout->atlas.count[axis];
          layout->extent[axis] = (double) layout->count[axis] * layout->atlas.grid.cell[axis];
          if (layout->has_faces)
            {
              layout->count[axis] = axis ? 1 : (int) asset->faces->len;
              layout->extent[axis] = asset->extent[axis];
            }
          break;
        case TB_LAYOUT_CUBE:
          layout->image_size[axis] = tb_cube_get_side (image);
          layout->count[axis] = axis ? 1 : TB_CUBE_FACES;
          layout->extent[axis] = (double) layout->count[axis] * layout->image_size[axis];
          break;
        }
    }
}

TbAtlas
tb_layout_get_atlas (const TbLayout *layout, int material)
{
  TbAtlas atlas = layout->atlas;

  if (material != layout->material)
    {
      TbScene own = tb_asset_get_scene (layout->asset, material, layout->scene);

      tb_atlas_init (&atlas, &own, layout->asset->materials[material]);
    }
  return atlas;
}

static gboolean
check_atlases (const TbLayout *layout, GError **error)
{
  const TbAsset *asset = layout->asset;

  for (int i = 0; i < asset->n_materials; i++)
    {
      TbScene own = tb_asset_get_scene (asset, i, layout->scene);
      TbAtlas atlas = tb_layout_get_atlas (layout, i);

      if (tb_atlas_check (&atlas, &own, error))
        continue;
      if (asset->n_materials > 1)
        g_prefix_error (error, _ ("In “%s”: "), asset->materials[i]->name);
      return FALSE;
    }
  return TRUE;
}

gboolean
tb_layout_check (const TbScene *scene, const TbAsset *asset, GError **error)
{
  const TbImage *image = tb_asset_get_image (asset);
  gboolean is_split = scene->layout == TB_LAYOUT_SPLIT;

  if (is_split && scene->overlap >= scene->tile_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("overlap (%d) must be less than tile-size (%d)"),
                   scene->overlap, scene->tile_size);
      return FALSE;
    }

  int max_tile_size = MAX (FREE_TILE_SIZE, (int) sqrt (MAX_TILE_PER_IMAGE * image->width * image->height));
  if (is_split && scene->tile_size > max_tile_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                   _ ("tile-size (%d) is far larger than the image; the limit for this one is %d"),
                   scene->tile_size, max_tile_size);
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
  tb_layout_init (&layout, scene, asset);
  if (scene->layout == TB_LAYOUT_ATLAS)
    return check_atlases (&layout, error);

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

int
tb_layout_get_tiled_size (const TbLayout *layout, int axis)
{
  return tb_layout_get_tile_origin (layout, layout->count[axis] - 1) + layout->scene->tile_size;
}

void
tb_layout_get_uncut_size (const TbLayout *layout, int size[2])
{
  int tiled[2] = { tb_layout_get_tiled_size (layout, 0), tb_layout_get_tiled_size (layout, 1) };
  double budget = MAX (UNCUT_FREE_TEXELS, 1.25 * tiled[0] * tiled[1]);

  /* A multiple of 2^k keeps k levels on the grid. Every level that a tile has must be; the smaller ones, of a
   * few texels each, give way before the memory of a large image doubles. */
  for (int unit = 1 << g_bit_storage (MAX (tiled[0], tiled[1]) - 1);; unit /= 2)
    {
      for (int axis = 0; axis < 2; axis++)
        size[axis] = (tiled[axis] + unit - 1) / unit * unit;
      if (unit <= layout->scene->tile_size || (double) size[0] * size[1] <= budget)
        return;
    }
}

int
tb_layout_get_texture_size (const TbLayout *layout, int axis)
{
  if (layout->scene->layout == TB_LAYOUT_ATLAS)
    return layout->atlas.size[axis];
  return layout->scene->layout == TB_LAYOUT_SPLIT ? layout->scene->tile_size : layout->image_size[axis];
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
  if (layout->scene->layout == TB_LAYOUT_ATLAS)
    return (double) index * layout->atlas.grid.cell[axis] - half;
  return (double) index * layout->image_size[axis] - half;
}

int
tb_layout_get_n_textures (const TbLayout *layout)
{
  TbLayoutKind kind = layout->scene->layout;

  return kind == TB_LAYOUT_SPLIT || kind == TB_LAYOUT_CUBE ? layout->count[0] * layout->count[1] : 1;
}

static void
set_coordinates (TbQuad *quad, double s0, double t0, double s1, double t1)
{
  quad->st[0] = (TbPoint){ s0, t0 };
  quad->st[1] = (TbPoint){ s1, t0 };
  quad->st[2] = (TbPoint){ s1, t1 };
  quad->st[3] = (TbPoint){ s0, t1 };
}

/* Maps a texture of `size` whose top left is the image's texel (x, y). */
static void
lay_texture (TbQuad *quad, const TbLayout *layout, int x, int y, const int size[2])
{
  double left = x - layout->extent[0] / 2;
  double bottom = y - layout->extent[1] / 2 + size[1];

  set_coordinates (quad, (quad->low.x - left) / size[0], (bottom - quad->high.y) / size[1],
                   (quad->high.x - left) / size[0], (bottom - quad->low.y) / size[1]);
}

void
tb_sin_cos_degrees (double degrees, double *sine, double *cosine)
{
  *sine = sin (degrees * G_PI / 180);
  *cosine = cos (degrees * G_PI / 180);
  if (fmod (degrees, 90) == 0)
    {
      *sine = round (*sine);
      *cosine = round (*cosine);
    }
}

TbPoint
tb_quad_rotate_point (const TbQuad *quad, TbPoint point)
{
  TbPoint from = { point.x - quad->low.x, point.y - quad->low.y };
  double sine = 0;
  double cosine = 1;

  if (quad->rotate == 0)
    return point;

  tb_sin_cos_degrees (quad->rotate, &sine, &cosine);
  return (TbPoint){ quad->low.x + from.x * cosine - from.y * sine,
                    quad->low.y + from.x * sine + from.y * cosine };
}

static TbFace
find_face (const TbLayout *layout, int index, TbAtlas *atlas)
{
  TbFace face = layout->has_faces ? g_array_index (layout->asset->faces, TbFace, index)
                                  : tb_atlas_get_shuffled_face (&layout->atlas, index);

  *atlas = tb_layout_get_atlas (layout, face.material);
  face.region = tb_atlas_find_cell (atlas, face.region);
  return face;
}

TbFace
tb_layout_get_face (const TbLayout *layout, int index)
{
  TbAtlas atlas;

  return find_face (layout, index, &atlas);
}

int
tb_layout_get_cell (const TbLayout *layout, int column, int row)
{
  return tb_layout_get_face (layout, row * layout->count[0] + column).region;
}

static TbQuad
place_cell (const TbLayout *layout, int index)
{
  TbAtlas own;
  const TbAtlas *atlas = &own;
  TbFace face = find_face (layout, index, &own);
  TbPoint low = { face.x - layout->extent[0] / 2, face.y - layout->extent[1] / 2 };
  TbQuad quad = { low,
                  { low.x + face.width, low.y + face.height },
                  .opacity = face.opacity,
                  face.material,
                  face.rotate,
                  face.tint };

  if (face.region == TB_NO_CELL)
    return (TbQuad){ low, low };

  TbRectangle cell = tb_atlas_get_packed_cell (atlas, face.region);
  double inset[2] = { MIN (layout->scene->inset, cell.width / 2.0),
                      MIN (layout->scene->inset, cell.height / 2.0) };
  double s[2] = { cell.x + inset[0], cell.x + cell.width - inset[0] };
  double t[2] = { cell.y + inset[1], cell.y + cell.height - inset[1] };

  for (int corner = 0; corner < 4; corner++)
    {
      gboolean is_right = (corner == 1 || corner == 2) != !!(face.flips & TB_FLIP_ACROSS);
      gboolean is_lower = (corner < 2) != !!(face.flips & TB_FLIP_DOWN);
      gboolean swaps = !!(face.flips & TB_FLIP_DIAGONAL);

      quad.st[corner] = (TbPoint){ s[swaps ? is_lower : is_right] / atlas->size[0],
                                   (atlas->size[1] - t[swaps ? is_right : is_lower]) / atlas->size[1] };
    }
  return quad;
}

TbQuad
tb_layout_get_quad (const TbLayout *layout, int column, int row)
{
  const TbScene *scene = layout->scene;
  TbQuad quad = {
    .low = { tb_layout_get_edge (layout, 0, column), tb_layout_get_edge (layout, 1, row) },
    .high = { tb_layout_get_edge (layout, 0, column + 1), tb_layout_get_edge (layout, 1, row + 1) },
    .opacity = 1,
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
        double s = scene->sampler.wrap[0] == TB_WRAP_MIRRORED_REPEAT ? column : 0;
        double t = scene->sampler.wrap[1] == TB_WRAP_MIRRORED_REPEAT ? layout->count[1] - 1 - row : 0;

        set_coordinates (&quad, s, t, s + 1, t + 1);
        break;
      }

    case TB_LAYOUT_SPLIT:
      lay_texture (&quad, layout, tb_layout_get_tile_origin (layout, column),
                   tb_layout_get_tile_origin (layout, row), (int[]){ scene->tile_size, scene->tile_size });
      quad.texture = row * layout->count[0] + column;
      break;

    case TB_LAYOUT_ATLAS:
      return place_cell (layout, row * layout->count[0] + column);

    case TB_LAYOUT_CUBE:
      set_coordinates (&quad, 0, 0, 1, 1);
      quad.texture = column;
      break;
    }
  return quad;
}

TbQuad
tb_layout_get_ideal_quad (const TbLayout *layout, int column, int row)
{
  TbQuad quad = tb_layout_get_quad (layout, column, row);

  if (layout->scene->layout == TB_LAYOUT_SPLIT)
    {
      int size[2];

      tb_layout_get_uncut_size (layout, size);
      lay_texture (&quad, layout, 0, 0, size);
      quad.texture = 0;
    }
  else if (layout->scene->layout == TB_LAYOUT_ATLAS)
    quad.texture = tb_layout_get_cell (layout, column, row);
  return quad;
}
