/* The image cut into tiles, each a texture of its own. Its ideal is the uncut image. */
#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "layout/split/tb-tile.h"
#include "layout/split/tb-uncut.h"
#include "layout/tb-layout-class.h"

/* A larger tile takes seconds to fill, so it must not be nearly all repeated edge. */
#define FREE_TILE_SIZE 4096
#define MAX_TILE_PER_IMAGE 16.0

#define MAX_MEGATEXELS 1024

static gboolean
check_keys (const TbScene *scene, const TbImage *image, GError **error)
{
  int max_tile_size = MAX (FREE_TILE_SIZE, (int) sqrt (MAX_TILE_PER_IMAGE * image->width * image->height));

  if (scene->overlap >= scene->tile_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("overlap (%d) must be less than tile-size (%d)"),
                   scene->overlap, scene->tile_size);
      return FALSE;
    }
  if (scene->tile_size > max_tile_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                   _ ("tile-size (%d) is far larger than the image; the limit for this one is %d"),
                   scene->tile_size, max_tile_size);
      return FALSE;
    }
  return TRUE;
}

static void
init (TbLayout *layout)
{
  const TbScene *scene = layout->scene;
  int step = scene->tile_size - scene->overlap;

  for (int axis = 0; axis < 2; axis++)
    {
      layout->count[axis] = MAX (1, (layout->image_size[axis] - scene->overlap + step - 1) / step);
      layout->pitch[axis] = step;
      layout->texture_size[axis] = scene->tile_size;
    }

  /* Quads meet in the middle of the strip that their tiles share. */
  layout->shift = scene->overlap / 2.0;
  layout->n_textures = (int) MIN ((gint64) layout->count[0] * layout->count[1], G_MAXINT);
}

static gboolean
check (const TbLayout *layout, GError **error)
{
  double megatexels = (double) layout->n_textures * layout->texture_size[0] * layout->texture_size[1] / 1e6;

  if (layout->n_textures > TB_MAX_QUADS)
    {
      g_set_error (
          error, TB_ERROR, TB_ERROR_LIMIT,
          _ ("This split has %d×%d tiles and the limit is %d in all; use a larger tile-size or less overlap"),
          layout->count[0], layout->count[1], TB_MAX_QUADS);
      return FALSE;
    }
  if (megatexels > MAX_MEGATEXELS)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                   _ ("These tiles hold %.0f million texels and the limit is %d million; use less overlap or "
                      "a smaller tile-size"),
                   megatexels, MAX_MEGATEXELS);
      return FALSE;
    }
  return TRUE;
}

/* Maps a texture of `size` whose top left is the image's texel (x, y). */
static void
lay_texture (TbQuad *quad, const TbLayout *layout, int x, int y, const int size[2])
{
  double left = x - layout->extent[0] / 2;
  double bottom = y - layout->extent[1] / 2 + size[1];

  tb_quad_set_coordinates (quad, (quad->low.x - left) / size[0], (bottom - quad->high.y) / size[1],
                           (quad->high.x - left) / size[0], (bottom - quad->low.y) / size[1]);
}

static TbQuad
get_quad (const TbLayout *layout, int column, int row)
{
  TbQuad quad = tb_layout_place_quad (layout, column, row);

  lay_texture (&quad, layout, tb_layout_get_tile_origin (layout, column),
               tb_layout_get_tile_origin (layout, row), layout->texture_size);
  quad.texture = row * layout->count[0] + column;
  return quad;
}

static TbQuad
get_ideal_quad (const TbLayout *layout, int column, int row)
{
  TbQuad quad = tb_layout_place_quad (layout, column, row);
  int size[2];

  tb_uncut_get_size (layout, size);
  lay_texture (&quad, layout, 0, 0, size);
  return quad;
}

static gboolean
is_join (const TbLayout *layout, int axis, int index)
{
  return index > 0 && index < layout->count[axis];
}

static gboolean
may_differ_inside (const TbLayout *layout, int column, int row, int level)
{
  const TbTextureRecipe *recipe = &layout->scene->recipe;
  int offsets = layout->scene->tile_size | tb_layout_get_tile_origin (layout, column)
                | tb_layout_get_tile_origin (layout, row);
  gboolean reads_own_texels =
      recipe->mip_filter == TB_MIP_FILTER_BOX || recipe->mip_filter == TB_MIP_FILTER_POINT;

  return level > 0
         && (offsets % (1 << level) != 0
             || (recipe->mip_order == TB_MIP_CUT_FIRST && (!reads_own_texels || recipe->mip_coverage)));
}

static TbTexture *
new_texture (const TbTextureSource *source, int index, const TbTexture *uncut, GError **error)
{
  return tb_tile_new_texture (&source->layout, index, source->prepared, uncut, error);
}

static TbTexture *
new_uncut (const TbTextureSource *source, GError **error)
{
  return tb_uncut_new_texture (&source->layout, source->prepared, error);
}

static void
make_ideal (TbScene *ideal, const TbScene *scene)
{
  ideal->sampler.wrap[0] = ideal->sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
  ideal->tile_border = FALSE;
  ideal->recipe.mip_order = TB_MIP_MIP_FIRST;
  ideal->recipe.mip_edges = TB_MIP_EDGES_CLAMP;
  ideal->recipe.mip_count_all = TRUE;
}

static char *
dup_subject (const TbLayout *layout)
{
  return g_strdup_printf (_ ("Taken as a picture cut into tiles of %d, with an overlap of %d."),
                          layout->scene->tile_size, layout->scene->overlap);
}

static char *
dup_texture_name (int column, int row)
{
  return g_strdup_printf (_ ("tile %d, %d"), column, row);
}

const TbLayoutClass tb_split_layout = {
  .check_keys = check_keys,
  .check = check,
  .init = init,
  .get_quad = get_quad,
  .is_join = is_join,
  .may_differ_inside = may_differ_inside,
  .new_texture = new_texture,
  .needs_uncut = tb_tile_needs_uncut,
  .make_ideal = make_ideal,
  .get_ideal_quad = get_ideal_quad,
  .new_uncut = new_uncut,
  .dup_subject = dup_subject,
  .dup_texture_name = dup_texture_name,
  .when_clean = N_ ("No seams in this view: the tiles match the uncut image."),
};
