#include "asset/tb-atlas.h"

#include <glib/gi18n.h>
#include <math.h>

#include "asset/tb-cutout.h"
#include "base/tb-error.h"

/* A polygon's edge lines up with no level, so a filter reaches 1.5 of the level's texels past it, both across
 * and down. Its gutter is this many times as wide, in such steps. */
#define POLYGON_REACH 3

#define SHARE_POINTS 16

/* A photograph's best guess is often its JPEG blocks, and shuffling those gives only static. So a fine grid
 * has to be likelier than a coarse one to be used at all. */
static TbGrid
get_guessed_grid (const TbMaterial *material)
{
  const TbGridGuess *guess = tb_material_get_guess (material);
  const TbImage *image = material->image;
  int count =
      MIN (tb_grid_count (&guess->grid, 0, image->width), tb_grid_count (&guess->grid, 1, image->height));

  if ((count > 8 && guess->confidence < 0.1) || (count > 64 && guess->confidence < TB_GRID_SURE))
    return (TbGrid){ { image->width / 4, image->height / 4 } };
  return guess->grid;
}

static TbGrid
choose_grid (const TbScene *scene, const TbMaterial *material)
{
  TbGrid grid = { { scene->cell[0], scene->cell[1] }, scene->margin, scene->spacing };

  if (!scene->cell_auto)
    return grid;

  TbGrid known = material->regions ? material->regions->grid : get_guessed_grid (material);
  if (grid.margin == 0 && grid.spacing == 0)
    return known;

  /* The pitch is the surest part of a guess. */
  for (int axis = 0; axis < 2; axis++)
    grid.cell[axis] = MAX (known.cell[axis] + known.spacing - grid.spacing, 1);
  return grid;
}

/* A picture that stays whole follows none. */
static TbPageRules
get_rules (const TbScene *scene, const TbRegions *regions)
{
  if (regions && regions->stays_whole)
    return (TbPageRules){ .max_side = TB_IMAGE_MAX_SIDE };

  int max_side = scene->max_size_none ? TB_IMAGE_MAX_SIDE : scene->max_size;
  return (TbPageRules){ scene->gutter, scene->power_of_two ? 1 << (g_bit_storage (max_side) - 1) : max_side,
                        scene->power_of_two };
}

static gboolean
breaks_rules (const TbPageRules *rules, int side)
{
  return side > rules->max_side || side != tb_page_rules_round (rules, side);
}

gboolean
tb_atlas_repacks (const TbScene *scene, const TbMaterial *material)
{
  TbPageRules rules = get_rules (scene, material->regions);

  return rules.gutter > 0 || breaks_rules (&rules, material->image->width)
         || breaks_rules (&rules, material->image->height);
}

static void
init_frames (TbAtlas *atlas, TbRegions *regions, const TbPageRules *rules)
{
  atlas->frames = regions;
  atlas->n_cells = (int) regions->frames->len;
  if (atlas->is_repacked)
    {
      atlas->packing = tb_regions_get_packing (regions, atlas->size, rules);
      memcpy (atlas->size, atlas->packing->size, sizeof atlas->size);
    }
}

/* Cells keep their columns and rows if those fit, and otherwise run on in rows as long as the page allows. */
static void
lay_out_grid (TbAtlas *atlas, const TbPageRules *rules)
{
  TbGrid packed = tb_atlas_get_packed_grid (atlas);
  int pitch[2] = { packed.cell[0] + packed.spacing, packed.cell[1] + packed.spacing };

  if (MAX (atlas->count[0] * pitch[0], atlas->count[1] * pitch[1]) > rules->max_side)
    atlas->filled_columns = CLAMP (rules->max_side / pitch[0], 1, atlas->n_cells);

  int rows = (atlas->n_cells - 1) / atlas->filled_columns + 1;
  atlas->size[0] = tb_page_rules_round (rules, atlas->filled_columns * pitch[0]);
  atlas->size[1] = tb_page_rules_round (rules, (int) MIN ((gint64) rows * pitch[1], G_MAXINT / 2));
  atlas->packed_columns = tb_grid_count (&packed, 0, atlas->size[0]);
}

static void
init_grid (TbAtlas *atlas, TbGrid grid, const TbPageRules *rules)
{
  atlas->grid = grid;
  for (int axis = 0; axis < 2; axis++)
    atlas->count[axis] = tb_grid_count (&grid, axis, atlas->size[axis]);
  if (atlas->trusts_atlas_file)
    atlas->count[0] = MIN (atlas->count[0], atlas->stale_columns);
  atlas->n_cells = atlas->count[0] * atlas->count[1];
  atlas->filled_columns = atlas->packed_columns = atlas->count[0];
  if (atlas->is_repacked && atlas->n_cells > 0)
    lay_out_grid (atlas, rules);
}

void
tb_atlas_init (TbAtlas *atlas, const TbScene *scene, const TbMaterial *material)
{
  TbRegions *regions = material->regions;
  const TbImage *image = material->image;
  TbPageRules rules = get_rules (scene, regions);

  *atlas = (TbAtlas){ .gutter = rules.gutter,
                      .is_repacked = tb_atlas_repacks (scene, material),
                      .size = { image->width, image->height } };
  if (regions && regions->frames->len > 0 && (scene->cell_auto || regions->keeps_frames))
    {
      init_frames (atlas, regions, &rules);
      return;
    }

  TbGrid grid = choose_grid (scene, material);
  if (regions && memcmp (&grid, &regions->grid, sizeof grid) == 0)
    atlas->stale_columns = regions->stale_columns;
  atlas->trusts_atlas_file = atlas->stale_columns > 0 && scene->cell_auto;
  init_grid (atlas, grid, &rules);
}

gboolean
tb_atlas_check (const TbAtlas *atlas, const TbScene *scene, GError **error)
{
  const TbGrid *grid = &atlas->grid;

  if (atlas->n_cells == 0)
    {
      g_set_error (
          error, TB_ERROR, TB_ERROR_VALUE,
          _ ("No cell of %d×%d fits in the image after a margin of %d; use a smaller cell or margin"),
          grid->cell[0], grid->cell[1], grid->margin);
      return FALSE;
    }
  if (atlas->n_cells > TB_MAX_QUADS)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                   _ ("This atlas has %d cells and the limit is %d; use a larger cell"), atlas->n_cells,
                   TB_MAX_QUADS);
      return FALSE;
    }
  if (grid->cell[0] > 0 && 2 * scene->inset > MIN (grid->cell[0], grid->cell[1]))
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("inset (%g) must be at most half of a cell (%d×%d)"),
                   scene->inset, grid->cell[0], grid->cell[1]);
      return FALSE;
    }
  if (atlas->is_repacked && scene->recipe.mip_filter == TB_MIP_FILTER_FILE)
    {
      g_set_error_literal (
          error, TB_ERROR, TB_ERROR_VALUE,
          _ ("The sheet is repacked, so the file’s levels no longer fit; use mip-filter=box"));
      return FALSE;
    }
  if (atlas->is_repacked && !scene->max_size_none && MAX (atlas->size[0], atlas->size[1]) > scene->max_size)
    {
      g_set_error (
          error, TB_ERROR, TB_ERROR_VALUE,
          _ ("With a gutter of %d, the cells of one page need %d×%d texels, and max-size is %d; use a "
             "narrower gutter or a larger page"),
          atlas->gutter, atlas->size[0], atlas->size[1], scene->max_size);
      return FALSE;
    }
  if (tb_image_check_size (atlas->size[0], atlas->size[1], error))
    return TRUE;

  g_prefix_error (error, _ ("A gutter of %d is too wide. "), atlas->gutter);
  return FALSE;
}

gboolean
tb_atlas_is_doubtful (const TbScene *scene, const TbMaterial *material)
{
  return scene->cell_auto && !material->regions
         && tb_material_get_guess (material)->confidence < TB_GRID_SURE;
}

TbGrid
tb_atlas_get_packed_grid (const TbAtlas *atlas)
{
  const int *cell = atlas->grid.cell;

  return atlas->is_repacked ? (TbGrid){ { cell[0], cell[1] }, atlas->gutter, 2 * atlas->gutter }
                            : atlas->grid;
}

static TbRectangle
get_grid_cell (TbGrid grid, int columns, int cell)
{
  return (TbRectangle){ grid.margin + cell % columns * (grid.cell[0] + grid.spacing),
                        grid.margin + cell / columns * (grid.cell[1] + grid.spacing), grid.cell[0],
                        grid.cell[1] };
}

TbRectangle
tb_atlas_get_cell (const TbAtlas *atlas, int cell)
{
  if (atlas->grid.cell[0] == 0)
    return g_array_index (atlas->frames->frames, TbRectangle, cell);
  return get_grid_cell (atlas->grid, atlas->count[0], cell);
}

TbRectangle
tb_atlas_get_packed_cell (const TbAtlas *atlas, int cell)
{
  if (!atlas->is_repacked)
    return tb_atlas_get_cell (atlas, cell);
  if (atlas->packing)
    return atlas->packing->frames[cell];
  return get_grid_cell (tb_atlas_get_packed_grid (atlas), atlas->filled_columns, cell);
}

int
tb_atlas_get_packed_id (const TbAtlas *atlas, int cell)
{
  return cell / atlas->filled_columns * atlas->packed_columns + cell % atlas->filled_columns;
}

/* How much of the span from `low` to `high` lies in a cell or within `reach` of it. */
static double
get_share (TbRectangle cell, int reach, const double low[2], const double high[2])
{
  double across = MIN (high[0], cell.x + cell.width + reach) - MAX (low[0], cell.x - reach);
  double down = MIN (high[1], cell.y + cell.height + reach) - MAX (low[1], cell.y - reach);

  return MAX (across, 0) * MAX (down, 0) / ((high[0] - low[0]) * (high[1] - low[1]));
}

/* The same for the cell's polygon, by points spread evenly over the span. */
static double
get_polygon_share (const TbAtlas *atlas, int cell, const double low[2], const double high[2])
{
  TbRectangle at = tb_atlas_get_packed_cell (atlas, cell);
  int count = 0;

  for (int j = 0; j < SHARE_POINTS; j++)
    for (int i = 0; i < SHARE_POINTS; i++)
      count += tb_polygon_contains (tb_regions_get_polygon (atlas->frames, cell),
                                    low[0] + (i + 0.5) / SHARE_POINTS * (high[0] - low[0]) - at.x,
                                    low[1] + (j + 0.5) / SHARE_POINTS * (high[1] - low[1]) - at.y);
  return (double) count / (SHARE_POINTS * SHARE_POINTS);
}

TbTexelOwner
tb_atlas_find_owner (const TbAtlas *atlas, int own, const TbImage *level, int i, int j)
{
  double side[2] = { (double) atlas->size[0] / level->width, (double) atlas->size[1] / level->height };
  double low[2] = { i * side[0], (level->height - 1 - j) * side[1] };
  double high[2] = { low[0] + side[0], low[1] + side[1] };
  double middle[2] = { floor (low[0] + side[0] / 2), floor (low[1] + side[1] / 2) };
  double past[2] = { middle[0] + 1, middle[1] + 1 };
  double share = get_share (tb_atlas_get_packed_cell (atlas, own), atlas->gutter, low, high);

  if (atlas->gutter == 0 && tb_regions_get_polygon (atlas->frames, own))
    share = get_polygon_share (atlas, own, low, high);
  for (int step = 0; step < atlas->n_cells; step++)
    {
      int cell = (own + step) % atlas->n_cells;
      TbRectangle at = tb_atlas_get_packed_cell (atlas, cell);
      const TbPolygon *polygon = tb_regions_get_polygon (atlas->frames, cell);
      gboolean is_inside =
          get_share (at, 0, middle, past) > 0
          && (!polygon || tb_polygon_contains (polygon, middle[0] + 0.5 - at.x, middle[1] + 0.5 - at.y));

      if (is_inside || (atlas->gutter > 0 && get_share (at, atlas->gutter, middle, past) > 0))
        return (TbTexelOwner){ cell, !is_inside, share };
    }
  return (TbTexelOwner){ TB_NO_CELL, FALSE, share };
}

/* Runs a line of the sheet backwards from a place that `line` picks. With two, only one place parts them. */
static int
scramble (int index, int count, guint32 line)
{
  guint32 bits = line * 0x9e3779b1U;

  bits = (bits ^ bits >> 15) * 0x85ebca77U;
  return ((count == 2 ? 1 : (int) (bits >> 13) % count) - index + count) % count;
}

int
tb_atlas_find_cell (const TbAtlas *atlas, int region)
{
  if (!atlas->trusts_atlas_file)
    return region < atlas->n_cells ? region : TB_NO_CELL;

  int column = region % atlas->stale_columns;
  int row = region / atlas->stale_columns;
  return column < atlas->count[0] && row < atlas->count[1] ? row * atlas->count[0] + column : TB_NO_CELL;
}

TbFace
tb_atlas_get_shuffled_face (const TbAtlas *atlas, int index)
{
  const int *size = atlas->grid.cell;
  int column = index % atlas->count[0];
  int row = index / atlas->count[0];
  int i = scramble (column, atlas->count[0], 2 * row + 1);
  int j = scramble (row, atlas->count[1], 2 * i + 2);

  return (TbFace){ j * atlas->count[0] + i, 0, column * size[0], row * size[1], size[0], size[1], 1 };
}

static int
find_source (TbGutterFill fill, int index, int size)
{
  return fill == TB_GUTTER_WRAP ? (index % size + size) % size : CLAMP (index, 0, size - 1);
}

/* Of a gutter's texel. Spread colour reaches under a clear gutter too. */
static TbRgba
get_kept_bits (const TbScene *scene)
{
  if (scene->gutter_fill != TB_GUTTER_CLEAR)
    return G_MAXUINT32;
  return scene->recipe.alpha == TB_ALPHA_SPREAD ? TB_RGBA (255, 255, 255, 0) : 0;
}

static void
pack_cell (TbImage *packed, TbRectangle to, const TbImage *cell, int gutter, const TbScene *scene)
{
  TbRgba kept = get_kept_bits (scene);

  for (int y = -gutter; y < to.height + gutter; y++)
    {
      const TbRgba *from = tb_image_get_row (cell, find_source (scene->gutter_fill, y, to.height));
      TbRgba *row = tb_image_get_row (packed, to.y + y) + to.x;

      for (int x = -gutter; x < to.width + gutter; x++)
        if (x >= 0 && x < to.width)
          row[x] = y >= 0 && y < to.height ? from[x] : from[x] & kept;
        else
          row[x] = from[find_source (scene->gutter_fill, x, to.width)] & kept;
    }
}

TbImage *
tb_atlas_new_packed (const TbAtlas *atlas, TbImage *image, const TbScene *scene, GError **error)
{
  if (!atlas->is_repacked)
    return tb_image_ref (image);

  TbImage *packed = tb_image_try_new (atlas->size[0], atlas->size[1], error);
  if (packed)
    memset (packed->texels, 0, (gsize) packed->stride * packed->height * sizeof (TbRgba));

  for (int cell = 0; packed && cell < atlas->n_cells; cell++)
    {
      TbRectangle from = tb_atlas_get_cell (atlas, cell);
      TbImage window = tb_image_get_window (image, from.x, from.y, from.width, from.height);
      g_autoptr (TbImage) cutout = NULL;

      if (tb_regions_get_polygon (atlas->frames, cell)
          && !(cutout = tb_cutout_new (atlas->frames, cell, image, POLYGON_REACH * atlas->gutter,
                                       get_kept_bits (scene), error)))
        g_clear_pointer (&packed, tb_image_unref);
      else
        pack_cell (packed, tb_atlas_get_packed_cell (atlas, cell), cutout ? cutout : &window, atlas->gutter,
                   scene);
    }
  return packed;
}
