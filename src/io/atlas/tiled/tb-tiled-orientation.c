/* Where each orientation of a Tiled map puts its cells and objects, and in what order it draws the cells.
 * Halves are rounded as Tiled rounds them. */
#include <math.h>

#include "io/atlas/tiled/tb-tiled-private.h"

/* Orthogonal is oblique with no skew. */
static void
project_oblique (const TbMapGrid *grid, double point[2])
{
  double x = point[0];

  point[0] += point[1] * grid->skew[0] / grid->cell[1];
  point[1] += x * grid->skew[1] / grid->cell[0];
}

static void
find_oblique_cell (const TbMapGrid *grid, const int at[2], double lower_left[2])
{
  lower_left[0] = (double) at[0] * grid->cell[0];
  lower_left[1] = (at[1] + 1.0) * grid->cell[1];
  project_oblique (grid, lower_left);
}

static void
rank_oblique_cell (const TbMapGrid *grid, const int at[2], int rank[2])
{
  for (int axis = 0; axis < 2; axis++)
    rank[axis] = grid->runs_back[axis] ? -at[axis] : at[axis];
}

static void
find_oblique_bounds (const TbMapGrid *grid, double low[2], double high[2])
{
  for (int axis = 0; axis < 2; axis++)
    {
      double lean = (double) grid->skew[axis] * grid->count[!axis];

      low[axis] = MIN (lean, 0);
      high[axis] = (double) grid->cell[axis] * grid->count[axis] + MAX (lean, 0);
    }
}

static double
get_isometric_origin (const TbMapGrid *grid)
{
  return floor (grid->count[1] / 2.0 * grid->cell[0]);
}

static void
project_isometric (const TbMapGrid *grid, double point[2])
{
  double across = (point[0] - point[1]) / grid->cell[1];

  point[1] = (point[0] + point[1]) / 2;
  point[0] = across * grid->cell[0] / 2 + get_isometric_origin (grid);
}

static void
find_isometric_cell (const TbMapGrid *grid, const int at[2], double lower_left[2])
{
  lower_left[0] = ceil ((at[0] - at[1] - 1) / 2.0 * grid->cell[0]) + get_isometric_origin (grid);
  lower_left[1] = (at[0] + at[1] + 2) / 2.0 * grid->cell[1];
}

static void
rank_isometric_cell (const TbMapGrid *grid, const int at[2], int rank[2])
{
  rank[0] = at[0];
  rank[1] = at[0] + at[1];
}

static void
find_isometric_bounds (const TbMapGrid *grid, double low[2], double high[2])
{
  for (int axis = 0; axis < 2; axis++)
    {
      low[axis] = 0;
      high[axis] = floor ((grid->count[0] + grid->count[1]) / 2.0 * grid->cell[axis]);
    }
}

/* Staggered is hexagonal with sides of no length. Both round their cells down to even sizes. */
static int
get_even_size (const TbMapGrid *grid, int axis)
{
  return grid->cell[axis] & ~1;
}

/* The width of a cell's slanted part, along the stagger axis. */
static int
get_slant (const TbMapGrid *grid)
{
  return (get_even_size (grid, grid->stagger_axis) - grid->side) / 2;
}

static gboolean
is_shifted (const TbMapGrid *grid, const int at[2])
{
  return (at[grid->stagger_axis] & 1) != grid->staggers_even;
}

static void
find_staggered_cell (const TbMapGrid *grid, const int at[2], double lower_left[2])
{
  int along = grid->stagger_axis;

  lower_left[along] = (double) at[along] * (get_slant (grid) + grid->side);
  lower_left[!along] = (at[!along] + 0.5 * is_shifted (grid, at)) * get_even_size (grid, !along);
  lower_left[1] += get_even_size (grid, 1);
}

static void
rank_staggered_cell (const TbMapGrid *grid, const int at[2], int rank[2])
{
  rank[0] = at[0];
  rank[1] = grid->stagger_axis == 0 ? 2 * at[1] + is_shifted (grid, at) : at[1];
}

static void
find_staggered_bounds (const TbMapGrid *grid, double low[2], double high[2])
{
  int along = grid->stagger_axis;
  double half = get_even_size (grid, !along) / 2.0;

  low[along] = 0;
  high[along] = (double) grid->count[along] * (get_slant (grid) + grid->side) + get_slant (grid);
  low[!along] = grid->count[along] == 1 && grid->staggers_even ? half : 0;
  high[!along] = low[!along] + (2 * grid->count[!along] + (grid->count[along] > 1)) * half;
}

static const TbOrientation orientations[] = {
  { "orthogonal", find_oblique_cell, rank_oblique_cell, NULL, find_oblique_bounds },
  { "oblique", find_oblique_cell, rank_oblique_cell, project_oblique, find_oblique_bounds },
  { "isometric", find_isometric_cell, rank_isometric_cell, project_isometric, find_isometric_bounds, 0.5 },
  { "staggered", find_staggered_cell, rank_staggered_cell, NULL, find_staggered_bounds },
  { "hexagonal", find_staggered_cell, rank_staggered_cell, NULL, find_staggered_bounds,
    .has_hexagons = TRUE },
};

static const TbOrientation *
find_orientation (TbNode map, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (orientations); i++)
    if (tb_node_is_usual (map, "orientation", orientations[i].name))
      return &orientations[i];

  g_autofree char *name = tb_node_dup_string (map, "orientation");
  tb_atlas_file_fail (
      error, _ ("Its orientation is “%s”, and not orthogonal, oblique, isometric, staggered or hexagonal"),
      name);
  return NULL;
}

gboolean
tb_map_grid_read (TbMapGrid *grid, TbNode map, GError **error)
{
  g_autofree char *order = tb_node_dup_string (map, "renderorder");

  *grid = (TbMapGrid){
    .orientation = find_orientation (map, error),
    .is_infinite = tb_node_get_flag (map, "infinite", FALSE, error),
    .runs_back = { order && g_str_has_prefix (order, "left"), order && g_str_has_suffix (order, "up") },
    .stagger_axis = tb_node_is_usual (map, "staggeraxis", "y"),
    .staggers_even = !tb_node_is_usual (map, "staggerindex", "odd"),
  };
  if (!grid->orientation)
    return FALSE;

  for (int axis = 0; axis < 2; axis++)
    {
      grid->cell[axis] =
          tb_node_get_int (map, axis ? "tileheight" : "tilewidth", 0, 1, TB_IMAGE_MAX_SIDE, error);
      grid->count[axis] = tb_node_get_int (map, axis ? "height" : "width", 0, 0, TB_TILED_MAX_SIDE, error);
      if (grid->orientation->project == project_oblique)
        grid->skew[axis] =
            tb_node_get_int (map, axis ? "skewy" : "skewx", 0, -TB_IMAGE_MAX_SIDE, TB_IMAGE_MAX_SIDE, error);
    }
  if (grid->orientation->has_hexagons)
    grid->side = tb_node_get_int (map, "hexsidelength", 0, -TB_IMAGE_MAX_SIDE, TB_IMAGE_MAX_SIDE, error);
  return !*error;
}
