#include "analysis/tb-cure.h"

#include <math.h>

#include "analysis/tb-overlap-table.h"

/* Where no overlap is enough, the widest that is offered along with a max level. */
#define MODEST_OVERLAP 16

/* The same for a gutter, and the widest that is offered at all. */
#define MODEST_GUTTER 4
#define WIDEST_GUTTER 32

/* A block of 4×4 texels reaches no further than this past a cell. */
#define BLOCK_GUTTER 3

/* Cures that undo each other would go on for ever. */
#define MAX_ROUNDS 4

typedef struct
{
  TbLab *lab;
  TbCause cause;
  TbScene *scene; /* as it was, until a cure is found */
} Search;

static gboolean
is_complete (TbLab *lab, const TbScene *scene)
{
  TbScene complete = *scene;

  tb_cause_remove (lab, &complete, TB_CAUSE_INCOMPLETE_TEXTURE);
  return tb_scene_equal (&complete, scene);
}

static gboolean
try_scene (const Search *search, TbScene trial)
{
  if (!tb_scene_validate (&trial, tb_lab_get_image (search->lab), NULL))
    return FALSE;

  /* A black texture has no seams, and is no cure. */
  if (is_complete (search->lab, search->scene))
    tb_cause_remove (search->lab, &trial, TB_CAUSE_INCOMPLETE_TEXTURE);
  if (tb_scene_equal (&trial, search->scene) || !tb_cause_is_cured (search->lab, &trial, search->cause)
      || !tb_lab_check (search->lab, NULL))
    return FALSE;

  *search->scene = trial;
  return TRUE;
}

static gboolean
try_keys (const Search *search, const char *keys)
{
  TbScene trial = *search->scene;

  return tb_scene_set_all (&trial, keys, NULL) && try_scene (search, trial);
}

static gboolean
try_removal (const Search *search)
{
  TbScene trial = *search->scene;

  tb_cause_remove (search->lab, &trial, search->cause);
  return try_scene (search, trial);
}

/* From `deepest` up, so that as many levels stay as can. */
static gboolean
try_max_levels (const Search *search, TbScene trial, int deepest)
{
  for (trial.max_level = MIN (deepest, trial.max_level); trial.max_level >= 0; trial.max_level--)
    {
      trial.base_level = MIN (trial.base_level, trial.max_level);
      if (try_scene (search, trial))
        return TRUE;
    }
  return FALSE;
}

static int
round_down_to_power (int value)
{
  while (value & (value - 1))
    value &= value - 1;
  return value;
}

static int
find_widest_overlap (const TbScene *scene)
{
  return MIN (MAX (scene->tile_size / 4, 1), scene->tile_size & -scene->tile_size);
}

static gboolean
try_overlaps (const Search *search, TbScene trial)
{
  gboolean may_keep = search->cause == TB_CAUSE_MIP_MISALIGNED;

  for (trial.overlap = may_keep ? 1 : round_down_to_power (MAX (2 * trial.overlap, 1));
       trial.overlap <= find_widest_overlap (&trial); trial.overlap *= 2)
    if (try_scene (search, trial))
      return TRUE;
  return FALSE;
}

static gboolean
try_tiles (const Search *search, TbScene trial)
{
  if (!trial.tile_border)
    {
      TbScene aligned = trial;

      aligned.tile_size = round_down_to_power (trial.tile_size);
      if (try_overlaps (search, trial)
          || (aligned.tile_size != trial.tile_size && try_overlaps (search, aligned)))
        return TRUE;

      trial.overlap =
          round_down_to_power (MIN (MAX (MODEST_OVERLAP, trial.overlap), find_widest_overlap (&trial)));
    }
  return try_max_levels (search, trial, tb_overlap_get_aligned_level (&trial));
}

/* Half a cell's side, which makes the sheet four times as large. */
static int
find_widest_gutter (const TbAtlas *atlas)
{
  TbRectangle cell = tb_atlas_get_cell (atlas, 0);

  return round_down_to_power (CLAMP (MIN (cell.width, cell.height) / 2, MODEST_GUTTER, WIDEST_GUTTER));
}

static gboolean
try_gutters (const Search *search, TbScene trial)
{
  TbLayout layout;
  TbCamera camera;

  tb_layout_init (&layout, &trial, tb_lab_get_image (search->lab));
  tb_camera_init (&camera, &layout);

  /* A texel of level k is 2^k wide, so a gutter of less than half that is not worth building. */
  int level = search->cause == TB_CAUSE_MIP_REACH ? tb_scene_get_level_at_zoom (&trial, camera.zoom) : 0;
  int narrowest =
      MAX (round_down_to_power (MAX (2 * trial.gutter, 1)), (1 << MIN (level, TB_MAX_LEVELS)) / 2);
  int modest = MAX (trial.gutter, MODEST_GUTTER);

  trial.gutter_fill = TB_GUTTER_EXTRUDE;
  if (trial.gutter > 0 && try_scene (search, trial))
    return TRUE;
  for (trial.gutter = narrowest; trial.gutter <= find_widest_gutter (&layout.atlas); trial.gutter *= 2)
    if (try_scene (search, trial))
      return TRUE;

  trial.gutter = modest;
  return search->cause == TB_CAUSE_MIP_REACH
         && try_max_levels (search, trial, g_bit_nth_msf (modest, -1) + 1);
}

static gboolean
try_padding (const Search *search, TbScene trial)
{
  return trial.layout == TB_LAYOUT_ATLAS ? try_gutters (search, trial) : try_tiles (search, trial);
}

/* Memory is given up first, then mip levels, and anisotropy last. */
static gboolean
cure_reach (const Search *search)
{
  TbScene trial = *search->scene;

  if (trial.layout == TB_LAYOUT_GRID)
    return try_removal (search);
  if (try_padding (search, trial))
    return TRUE;

  trial.anisotropy = 1;
  return search->scene->anisotropy > 1 && (try_scene (search, trial) || try_padding (search, trial));
}

/* Snapping the camera helps for good only if it puts every join between two pixels. */
static gboolean
cure_tie (const Search *search)
{
  const TbScene *scene = search->scene;
  gboolean is_whole = !scene->zoom_fit && scene->zoom == floor (scene->zoom) && scene->tilt == 0
                      && scene->rotate == 0 && scene->snap == TB_SNAP_OFF;

  return (is_whole && try_keys (search, "snap=camera")) || cure_reach (search);
}

static gboolean
cure_blocks (const Search *search)
{
  TbScene trial = *search->scene;

  trial.gutter_fill = TB_GUTTER_EXTRUDE;
  for (trial.gutter = MAX (trial.gutter, 1); trial.gutter <= MAX (search->scene->gutter, BLOCK_GUTTER);
       trial.gutter++)
    if (try_scene (search, trial))
      return TRUE;
  return try_removal (search);
}

static gboolean
cure_border (const Search *search)
{
  TbScene clamped = *search->scene;

  for (int axis = 0; axis < 2; axis++)
    if (tb_wrap_reads_border (clamped.wrap[axis]))
      clamped.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;

  /* A grid repeats instead, where clamping would only trade one line for another. */
  return (clamped.layout == TB_LAYOUT_GRID
          && tb_cause_is_cured (search->lab, &clamped, TB_CAUSE_MISSING_OVERLAP)
          && try_scene (search, clamped))
         || try_removal (search);
}

static gboolean
cure_thinning (const Search *search)
{
  TbScene trial = *search->scene;
  const TbImage *image = tb_lab_get_image (search->lab);

  trial.mip_coverage = TRUE;
  return try_scene (search, trial)
         || try_max_levels (search, trial, tb_texture_count_levels (image->width, image->height) - 2);
}

gboolean
tb_cure_find (TbLab *lab, TbScene *scene, TbCause cause)
{
  const Search *search = &(Search){ lab, cause, scene };

  switch (cause)
    {
    case TB_CAUSE_INCOMPLETE_TEXTURE:
    case TB_CAUSE_GRID_MISMATCH:
    case TB_CAUSE_UV_PRECISION:
    case TB_CAUSE_DERIVATIVE_JUMP:
    case TB_CAUSE_CUBE_EDGE:
    case TB_CAUSE_OPPOSITE_EDGE:
    case TB_CAUSE_NOT_TILEABLE:
    case TB_CAUSE_ALPHA_FRINGE:
    case TB_CAUSE_GAMMA_MIPS:
    case TB_CAUSE_MSAA_EXTRAPOLATION:
      return try_removal (search);
    case TB_CAUSE_GEOMETRY_GAP:
      return try_keys (search, "snap=floor-ceil");
    case TB_CAUSE_BLOCK_COMPRESSION:
      return cure_blocks (search);
    case TB_CAUSE_ROUNDING_TIE:
      return cure_tie (search);
    case TB_CAUSE_BORDER_COLOR:
      return cure_border (search);
    case TB_CAUSE_MIP_EDGES:
      return try_keys (search, "mip-edges=clamp") || try_removal (search)
             || try_keys (search, "mip-filter=box");
    case TB_CAUSE_ALPHA_THINNING:
      return cure_thinning (search);
    case TB_CAUSE_MIP_MISALIGNED:
    case TB_CAUSE_MISSING_OVERLAP:
    case TB_CAUSE_MIP_REACH:
    case TB_CAUSE_ANISOTROPIC_REACH:
    case TB_CAUSE_ATLAS_NEIGHBOR:
      return cure_reach (search);
    }
  g_assert_not_reached ();
}

gboolean
tb_cure_find_all (TbLab *lab, TbScene *scene, TbCauses causes)
{
  for (int round = 0; round < MAX_ROUNDS; round++)
    {
      gboolean is_clean = TRUE;
      gboolean has_changed = FALSE;

      for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
        if (causes & TB_CAUSE_BIT (cause) && tb_cause_measure (lab, scene, cause).pixels > 0)
          {
            is_clean = FALSE;
            has_changed |= tb_cure_find (lab, scene, cause);
          }
      if (!has_changed)
        return is_clean;
    }
  return FALSE;
}
