/* The cures that keep a filter from what lies past a join: an overlap, a gutter or an inset. */
#include "analysis/diagnosis/tb-cure-search.h"
#include "analysis/seams/tb-overlap-table.h"

/* Where no overlap is enough, the widest that is offered along with a max level. */
#define MODEST_OVERLAP 16

/* The same for a gutter, and the widest that is offered at all. */
#define MODEST_GUTTER 4
#define WIDEST_GUTTER 32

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
try_overlaps (const TbCureSearch *search, TbScene trial)
{
  gboolean may_keep = search->cause == TB_CAUSE_MIP_MISALIGNED;

  for (trial.overlap = may_keep ? 1 : round_down_to_power (MAX (2 * trial.overlap, 1));
       trial.overlap <= find_widest_overlap (&trial); trial.overlap *= 2)
    if (tb_cure_try_scene (search, trial))
      return TRUE;
  return FALSE;
}

static gboolean
try_tiles (const TbCureSearch *search, TbScene trial)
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
  return tb_cure_try_max_levels (search, trial, tb_overlap_get_aligned_level (&trial));
}

/* Half a cell's side, which makes the sheet four times as large. */
static int
find_widest_gutter (const TbAtlas *atlas)
{
  TbRectangle cell = tb_atlas_get_cell (atlas, 0);

  return round_down_to_power (CLAMP (MIN (cell.width, cell.height) / 2, MODEST_GUTTER, WIDEST_GUTTER));
}

static gboolean
try_gutters (const TbCureSearch *search, TbScene trial)
{
  TbLayout layout;
  TbCamera camera;

  tb_trial_renderer_init_layout (search->renderer, &layout, &trial);
  tb_camera_init (&camera, &layout);

  /* A texel of level k is 2^k wide, so a gutter of less than half that is not worth building. */
  int level = search->cause == TB_CAUSE_MIP_REACH ? tb_scene_get_level_at_zoom (&trial, camera.zoom) : 0;
  int narrowest =
      MAX (round_down_to_power (MAX (2 * trial.gutter, 1)), (1 << MIN (level, TB_MAX_LEVELS)) / 2);
  int modest = MAX (trial.gutter, MODEST_GUTTER);

  /* A file's levels do not fit the repacked sheet. */
  if (trial.recipe.mip_filter == TB_MIP_FILTER_FILE)
    trial.recipe.mip_filter = TB_MIP_FILTER_BOX;
  trial.gutter_fill = TB_GUTTER_EXTRUDE;
  if (trial.gutter > 0 && tb_cure_try_scene (search, trial))
    return TRUE;
  for (trial.gutter = narrowest; trial.gutter <= find_widest_gutter (&layout.atlas); trial.gutter *= 2)
    if (tb_cure_try_scene (search, trial))
      return TRUE;

  trial.gutter = modest;
  return search->cause == TB_CAUSE_MIP_REACH
         && tb_cure_try_max_levels (search, trial, g_bit_nth_msf (modest, -1) + 1);
}

static gboolean
try_room (const TbCureSearch *search, TbScene trial)
{
  return tb_scene_has_trait (&trial, TB_TRAIT_CELLS) ? try_gutters (search, trial)
                                                     : try_tiles (search, trial);
}

/* Memory is given up first, then mip levels, and anisotropy last. */
gboolean
tb_cure_try_padding (const TbCureSearch *search)
{
  TbScene trial = *search->scene;

  if (tb_scene_has_trait (&trial, TB_TRAIT_REPEATS))
    return tb_cure_try_removal (search);
  if (try_room (search, trial))
    return TRUE;

  trial.sampler.anisotropy = 1;
  return search->scene->sampler.anisotropy > 1
         && (tb_cure_try_scene (search, trial) || try_room (search, trial));
}

gboolean
tb_cure_try_gutter (const TbCureSearch *search)
{
  return tb_scene_has_trait (search->scene, TB_TRAIT_CELLS) && try_gutters (search, *search->scene);
}

/* Tiles that grow by their overlap stay as many as they were, as a terrain's of 2^n + 1 do. That is worth
 * offering where an overlap alone would take another row or column of them. */
gboolean
tb_cure_try_larger_tiles (const TbCureSearch *search)
{
  const TbAsset *asset = tb_trial_renderer_get_asset (search->renderer);
  const TbScene scene = *search->scene;
  int step = scene.tile_size - scene.overlap;
  TbScene trial = scene;

  if (!tb_scene_has_trait (&scene, TB_TRAIT_TILES) || scene.tile_border)
    return FALSE;

  for (trial.overlap = round_down_to_power (MAX (2 * scene.overlap, 1));
       trial.overlap <= MIN (find_widest_overlap (&scene), scene.tile_size - 1); trial.overlap *= 2)
    {
      TbScene same_size = trial;
      TbLayout layouts[2];

      same_size.tile_size = scene.tile_size;
      trial.tile_size = step + trial.overlap;
      tb_layout_init (&layouts[0], &trial, asset);
      tb_layout_init (&layouts[1], &same_size, asset);
      if (tb_layout_get_n_textures (&layouts[0]) < tb_layout_get_n_textures (&layouts[1])
          && tb_cure_try_scene (search, trial))
        return TRUE;
    }
  return FALSE;
}

/* A hair is enough for a nearest filter, and half a texel of each level for a linear one. */
gboolean
tb_cure_try_inset (const TbCureSearch *search)
{
  static const double insets[] = { 0.05, 0.5, 1, 2 };
  TbScene trial = *search->scene;

  for (gsize i = search->cause == TB_CAUSE_ROUNDING_TIE ? 0 : 1;
       tb_scene_has_trait (&trial, TB_TRAIT_CELLS) && i < G_N_ELEMENTS (insets); i++)
    {
      trial.inset = insets[i];
      if (trial.inset > search->scene->inset && tb_cure_try_scene (search, trial))
        return TRUE;
    }
  return FALSE;
}
