/* An asset's faces, or else a shuffle of its sheet's cells. Its ideal has a texture for each cell. */
#include <glib/gi18n.h>

#include "layout/atlas/tb-cell.h"
#include "layout/tb-layout-class.h"

static void
init (TbLayout *layout)
{
  const TbAsset *asset = layout->asset;
  const TbMaterial *material = asset->materials[layout->material];
  TbAtlas *atlas = &layout->atlas;

  tb_atlas_init (atlas, layout->scene, material);
  layout->n_ideal_textures = atlas->n_cells;

  /* A grid that a person lays over frames has nothing to do with their faces. */
  layout->has_faces = asset->faces->len > 0 && (atlas->frames || material->regions->frames->len == 0);

  for (int axis = 0; axis < 2; axis++)
    {
      layout->pitch[axis] = atlas->grid.cell[axis];
      layout->texture_size[axis] = atlas->size[axis];
      layout->count[axis] = atlas->count[axis];
      layout->extent[axis] = (double) atlas->count[axis] * atlas->grid.cell[axis];
      if (layout->has_faces)
        {
          layout->count[axis] = axis ? 1 : (int) asset->faces->len;
          layout->extent[axis] = asset->extent[axis];
        }
    }
}

static gboolean
check (const TbLayout *layout, GError **error)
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

static TbFace
find_face (const TbLayout *layout, int index, TbAtlas *atlas)
{
  TbFace face = layout->has_faces ? g_array_index (layout->asset->faces, TbFace, index)
                                  : tb_atlas_get_shuffled_face (&layout->atlas, index);

  *atlas = tb_layout_get_atlas (layout, face.material);
  face.region = tb_atlas_find_cell (atlas, face.region);
  return face;
}

static TbFace
get_face (const TbLayout *layout, int index)
{
  TbAtlas atlas;

  return find_face (layout, index, &atlas);
}

static TbQuad
get_quad (const TbLayout *layout, int column, int row)
{
  TbAtlas own;
  const TbAtlas *atlas = &own;
  TbFace face = find_face (layout, row * layout->count[0] + column, &own);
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

  quad.polygon = tb_regions_get_polygon (atlas->frames, face.region);
  quad.frame_size[0] = cell.width;
  quad.frame_size[1] = cell.height;
  quad.flips = face.flips;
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

static TbQuad
get_ideal_quad (const TbLayout *layout, int column, int row)
{
  TbQuad quad = get_quad (layout, column, row);

  quad.texture = get_face (layout, row * layout->count[0] + column).region;
  return quad;
}

static gboolean
may_differ_inside (const TbLayout *layout, int column, int row, int level)
{
  return level > 0;
}

static TbTexture *
new_texture (const TbTextureSource *source, int index, const TbTexture *uncut, GError **error)
{
  return tb_cell_new_sheet_texture (&source->layout.atlas, source->prepared, &source->scene, error);
}

static void
make_ideal (TbScene *ideal, const TbScene *scene)
{
  ideal->sampler.wrap[0] = ideal->sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
  ideal->recipe.mip_edges = TB_MIP_EDGES_CLAMP;
  tb_scene_hold (ideal, "wrap mip-edges");
}

static gpointer
new_maker (const TbTextureSource *source, GError **error)
{
  return tb_cell_maker_new (&source->layout.atlas, source->prepared, &source->scene, error);
}

static TbTexture *
new_region (gconstpointer maker, int region, GError **error)
{
  return tb_cell_maker_new_ideal (maker, region, error);
}

static char *
dup_subject (const TbLayout *layout)
{
  const TbGrid *grid = &layout->atlas.grid;
  int n_cells = layout->atlas.n_cells;

  if (layout->atlas.frames && layout->atlas.frames->stays_whole)
    return g_strdup (_ ("Taken as a map, with an image that is one whole picture."));
  if (grid->cell[0] == 0)
    return g_strdup_printf (
        ngettext ("Taken as an atlas of %d frame.", "Taken as an atlas of %d frames.", n_cells), n_cells);
  return g_strdup_printf (tb_atlas_is_doubtful (layout->scene, layout->asset->materials[layout->material])
                              ? _ ("No clear grid was found. Cells of %d×%d, margin %d, spacing %d are a "
                                   "guess; give the real size with --cell.")
                              : _ ("Taken as a sheet with cells of %d×%d, margin %d, spacing %d."),
                          grid->cell[0], grid->cell[1], grid->margin, grid->spacing);
}

const TbLayoutClass tb_atlas_layout = {
  .check = check,
  .init = init,
  .get_quad = get_quad,
  .get_face = get_face,
  .may_differ_inside = may_differ_inside,
  .new_texture = new_texture,
  .make_ideal = make_ideal,
  .get_ideal_quad = get_ideal_quad,
  .new_maker = new_maker,
  .new_region = new_region,
  .free_maker = (GDestroyNotify) tb_cell_maker_free,
  .dup_subject = dup_subject,
  .when_clean = N_ ("No seams in this view: no cell shows colour from outside itself."),
};
