#include "oracle/oracle-texture.h"

#include <math.h>

#include "oracle/oracle-atlas.h"
#include "oracle/oracle-color.h"
#include "oracle/oracle-cube.h"

gboolean
oracle_has_ring (const TbScene *scene)
{
  return scene->layout == TB_LAYOUT_CUBE ? scene->sampler.cube_seamless
                                         : scene->layout == TB_LAYOUT_SPLIT && scene->tile_border;
}

void
oracle_textures_init (OracleTextures *textures, const OracleGeometry *geometry, TbMaterial *material)
{
  *textures = (OracleTextures){ geometry, tb_prepared_image_new (material, geometry->scene) };
  textures->by_quad = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) tb_texture_free);
  g_assert_true (tb_prepared_image_prepare (textures->prepared, geometry->scene, NULL));
}

void
oracle_textures_clear (OracleTextures *textures)
{
  g_hash_table_unref (textures->by_quad);
  g_clear_pointer (&textures->uncut, tb_texture_free);
  for (int face = 0; face < 6; face++)
    g_clear_pointer (&textures->faces[face], tb_texture_free);
  tb_prepared_image_unref (textures->prepared);
}

/* Past the image, its edge texels repeat. */
static TbImage *
cut_square (const TbImage *image, int left, int top, int side)
{
  TbImage *square = tb_image_new (side, side);

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      tb_image_get_row (square, y)[x] = tb_image_get_row (
          image, CLAMP (top + y, 0, image->height - 1))[CLAMP (left + x, 0, image->width - 1)];
  return square;
}

static TbTexture *
take_and_reduce (const OracleTextures *textures, TbImage *taken, const int *kept, const TbScene *scene)
{
  g_autoptr (TbImage) image = taken;
  TbTexture *texture = tb_texture_begin (image, textures->prepared, scene);

  g_assert_true (tb_texture_complete (texture, 0, kept, textures->prepared, scene, NULL));
  return texture;
}

static const TbTexture *
get_uncut (OracleTextures *textures)
{
  const OracleGeometry *geometry = textures->geometry;
  int kept[2] = { oracle_geometry_get_tiled_size (geometry, 0),
                  oracle_geometry_get_tiled_size (geometry, 1) };
  TbScene scene = *geometry->scene;

  scene.recipe.mip_edges = TB_MIP_EDGES_CLAMP;
  if (!textures->uncut)
    textures->uncut = take_and_reduce (
        textures, cut_square (textures->prepared->image, 0, 0, oracle_geometry_get_uncut_side (geometry)),
        kept, &scene);
  return textures->uncut;
}

/* Puts the inside of `outer`, which it takes, in the level's place. */
static void
replace_level (TbTexture *texture, int level, TbImage *outer)
{
  tb_image_unref (texture->levels[level]);
  texture->levels[level] = tb_image_new_part (outer, 1, 1, outer->width - 2, outer->height - 2, NULL);
  tb_image_unref (outer);
}

static TbTexture *
new_tile (OracleTextures *textures, OraclePiece piece)
{
  const TbScene *scene = textures->geometry->scene;
  int size = scene->tile_size;
  int origin[2] = { piece.index[0] * (size - scene->overlap), piece.index[1] * (size - scene->overlap) };
  TbTexture *tile = take_and_reduce (
      textures, cut_square (textures->prepared->image, origin[0], origin[1], size), NULL, scene);

  for (int level = 0;
       level < tile->n_levels && (scene->tile_border || scene->recipe.mip_order == TB_MIP_MIP_FIRST); level++)
    {
      const TbImage *own = tile->levels[level];
      int first[2] = { 0, 0 };

      /* The first place from which the level's middle is within half a texel of the tile's. */
      for (int axis = 0; axis < 2; axis++)
        while ((2 * first[axis] + own->width + 1) << level < 2 * origin[axis] + size)
          first[axis]++;

      TbImage *outer =
          cut_square (get_uncut (textures)->levels[level], first[0] - 1, first[1] - 1, own->width + 2);
      for (int y = 0; scene->recipe.mip_order == TB_MIP_CUT_FIRST && y < own->height; y++)
        memcpy (tb_image_get_row (outer, y + 1) + 1, tb_image_get_row (own, y), own->width * sizeof (TbRgba));
      replace_level (tile, level, outer);
    }
  return tile;
}

static TbTexture *
new_plain_face (const OracleTextures *textures, int face)
{
  return take_and_reduce (textures, oracle_cube_cut_face (textures->prepared->image, face), NULL,
                          textures->geometry->scene);
}

/* The texel that lies in the direction of (i, j)'s centre. */
static TbRgba
look_up (OracleTextures *textures, int face, int level, int side, int i, int j)
{
  OracleVarying direction[3];
  OracleVarying st[2];

  oracle_cube_unmap (face, (i + 0.5) / side, (j + 0.5) / side, direction);
  face = oracle_cube_select (direction);
  oracle_cube_map (face, direction, st);
  if (!textures->faces[face])
    textures->faces[face] = new_plain_face (textures, face);

  const TbImage *image = textures->faces[face]->levels[level];
  return image->texels[(int) (st[1].value * side) * image->stride + (int) (st[0].value * side)];
}

/* Section 8.13.1: past a corner there is no texel, and the mean of the three that meet there stands in. */
static TbRgba
get_ringed_texel (OracleTextures *textures, int face, int level, int side, int i, int j)
{
  TbFormat format = textures->geometry->scene->recipe.format;
  const int inner[2] = { CLAMP (i, 0, side - 1), CLAMP (j, 0, side - 1) };
  const int three[3][2] = { { inner[0], inner[1] }, { i, inner[1] }, { inner[0], j } };
  OracleColor sum = { 0 };

  if (i == inner[0] || j == inner[1])
    return look_up (textures, face, level, side, i, j);

  for (int k = 0; k < 3; k++)
    {
      OracleColor texel =
          oracle_color_from_rgba (look_up (textures, face, level, side, three[k][0], three[k][1]));
      sum = oracle_color_add (sum, 1.0 / 3, oracle_color_transfer (texel, format, oracle_srgb_decode));
    }
  sum = oracle_color_transfer (sum, format, oracle_srgb_encode);
  return TB_RGBA (lround (sum.channel[0] * 255), lround (sum.channel[1] * 255), lround (sum.channel[2] * 255),
                  lround (sum.channel[3] * 255));
}

static TbTexture *
new_face (OracleTextures *textures, int face)
{
  TbTexture *texture = new_plain_face (textures, face);

  for (int level = 0; textures->geometry->scene->sampler.cube_seamless && level < texture->n_levels; level++)
    {
      int side = texture->levels[level]->width;
      TbImage *outer = tb_image_new (side + 2, side + 2);

      for (int j = -1; j <= side; j++)
        for (int i = -1; i <= side; i++)
          outer->texels[(j + 1) * outer->stride + i + 1] =
              get_ringed_texel (textures, face, level, side, i, j);
      replace_level (texture, level, outer);
    }
  return texture;
}

/* What the sheet holds at (x, y) from a cell's top left. */
static TbRgba
read_cell (const OracleTextures *textures, int number, int x, int y, TbGutterFill fill)
{
  TbRectangle cell = oracle_atlas_get_cell (textures->geometry, number, FALSE);
  int i = fill == TB_GUTTER_WRAP ? x - (int) floor ((double) x / cell.width) * cell.width
                                 : CLAMP (x, 0, cell.width - 1);
  int j = fill == TB_GUTTER_WRAP ? y - (int) floor ((double) y / cell.height) * cell.height
                                 : CLAMP (y, 0, cell.height - 1);
  TbRgba texel = tb_image_get_row (textures->prepared->image, cell.y + j)[cell.x + i];

  if (fill != TB_GUTTER_CLEAR || (i == x && j == y))
    return texel;
  return textures->geometry->scene->recipe.alpha == TB_ALPHA_SPREAD ? texel & TB_RGBA (255, 255, 255, 0) : 0;
}

static void
paint_cell (const OracleTextures *textures, TbImage *sheet, int number, int reach, TbGutterFill fill)
{
  TbRectangle at = oracle_atlas_get_cell (textures->geometry, number, TRUE);

  for (int y = MAX (at.y - reach, 0); y < MIN (at.y + at.height + reach, sheet->height); y++)
    for (int x = MAX (at.x - reach, 0); x < MIN (at.x + at.width + reach, sheet->width); x++)
      tb_image_get_row (sheet, y)[x] = read_cell (textures, number, x - at.x, y - at.y, fill);
}

static TbImage *
new_blank_sheet (const OracleGeometry *geometry)
{
  TbImage *sheet =
      tb_image_new (oracle_atlas_get_sheet_size (geometry, 0), oracle_atlas_get_sheet_size (geometry, 1));

  memset (sheet->texels, 0, (gsize) sheet->stride * sheet->height * sizeof (TbRgba));
  return sheet;
}

static const TbTexture *
get_sheet (OracleTextures *textures)
{
  const OracleGeometry *geometry = textures->geometry;
  const TbScene *scene = geometry->scene;
  TbPreparedImage prepared = *textures->prepared;

  if (textures->uncut)
    return textures->uncut;

  g_autoptr (TbImage) sheet =
      geometry->is_repacked ? new_blank_sheet (geometry) : tb_image_ref (prepared.image);
  for (int i = 0; geometry->is_repacked && i < geometry->n_cells; i++)
    paint_cell (textures, sheet, i, geometry->gutter, scene->gutter_fill);
  prepared.is_opaque &= tb_image_is_opaque (sheet);
  return textures->uncut = tb_texture_new_from_prepared (sheet, &prepared, scene, NULL);
}

/* A whole sheet of the one cell. Its levels are finished as those of the real sheet were. */
static TbTexture *
new_lone_cell (OracleTextures *textures, int number)
{
  const TbScene *scene = textures->geometry->scene;
  TbTexture *texture = g_new0 (TbTexture, 1);

  texture->n_levels = get_sheet (textures)->n_levels;
  texture->levels[0] = new_blank_sheet (textures->geometry);
  paint_cell (textures, texture->levels[0], number, TB_IMAGE_MAX_SIDE, TB_GUTTER_EXTRUDE);
  for (int level = 0; level < texture->n_levels; level++)
    {
      g_autofree TbFinish *finish =
          tb_texture_dup_finish (get_sheet (textures), level, textures->prepared, scene);

      if (level + 1 < texture->n_levels)
        texture->levels[level + 1] = tb_texture_new_next_level (texture->levels[level], NULL, scene, NULL);
      if (finish)
        tb_finish_apply (finish, texture->levels[level], texture->levels[level]);
    }
  return texture;
}

const TbTexture *
oracle_textures_get (OracleTextures *textures, OraclePiece piece)
{
  const OracleGeometry *geometry = textures->geometry;
  TbLayoutKind layout = geometry->scene->layout;
  int number = layout == TB_LAYOUT_GRID ? 0 : piece.index[1] * geometry->count[0] + piece.index[0];

  if (layout == TB_LAYOUT_ATLAS && geometry->is_uncut)
    number = oracle_atlas_find_cell (geometry, piece);

  TbTexture *texture = g_hash_table_lookup (textures->by_quad, GINT_TO_POINTER (number));

  if (layout == TB_LAYOUT_SPLIT && geometry->is_uncut)
    return get_uncut (textures);
  if (layout == TB_LAYOUT_ATLAS && !geometry->is_uncut)
    return get_sheet (textures);
  if (texture)
    return texture;

  if (layout == TB_LAYOUT_SPLIT)
    texture = new_tile (textures, piece);
  else if (layout == TB_LAYOUT_ATLAS)
    texture = new_lone_cell (textures, number);
  else if (layout == TB_LAYOUT_CUBE)
    texture = new_face (textures, number);
  else
    texture = take_and_reduce (textures, tb_image_ref (textures->prepared->image), NULL, geometry->scene);
  g_hash_table_insert (textures->by_quad, GINT_TO_POINTER (number), texture);
  return texture;
}
