#include "analysis/tb-cure.h"

#include "analysis/tb-overlap-table.h"

/* Where no overlap is enough, the widest that is offered along with a max level. */
#define MODEST_OVERLAP 16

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
  return 1 << g_bit_nth_msf (value, -1);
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

/* Memory is given up first, then mip levels, and anisotropy last. */
static gboolean
cure_reach (const Search *search)
{
  TbScene trial = *search->scene;

  if (trial.layout == TB_LAYOUT_GRID)
    return try_removal (search);
  if (try_tiles (search, trial))
    return TRUE;

  trial.anisotropy = 1;
  return search->scene->anisotropy > 1 && (try_scene (search, trial) || try_tiles (search, trial));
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
    case TB_CAUSE_GEOMETRY_GAP:
    case TB_CAUSE_UV_PRECISION:
    case TB_CAUSE_DERIVATIVE_JUMP:
    case TB_CAUSE_CUBE_EDGE:
    case TB_CAUSE_OPPOSITE_EDGE:
    case TB_CAUSE_NOT_TILEABLE:
    case TB_CAUSE_ALPHA_FRINGE:
    case TB_CAUSE_BLOCK_COMPRESSION:
    case TB_CAUSE_GAMMA_MIPS:
    case TB_CAUSE_MSAA_EXTRAPOLATION:
      return try_removal (search);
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
    case TB_CAUSE_ROUNDING_TIE:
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
