/* The other ways to cure each cause, for those who cannot change the file, or cannot change the code. */
#include "analysis/diagnosis/tb-cure-private.h"

/* Scene keys or a search. With neither, it is the place of the cure that tb_cure_find() gives. */
typedef struct
{
  TbCauses causes;
  const char *keys;
  TbCureFunc *search;
} Candidate;

#define NEAREST "mag-filter=nearest min-filter=nearest anisotropy=1"

/* In an atlas, nearest filters may bring out a tie, which a hair of inset breaks. */
static gboolean
try_nearest (const TbCureSearch *search)
{
  return tb_cure_try_keys (search, NEAREST)
         || (tb_scene_has_trait (search->scene, TB_TRAIT_CELLS)
             && tb_cure_try_keys (search, NEAREST " inset=0.05"));
}

static gboolean
try_no_mips (const TbCureSearch *search)
{
  gboolean is_nearest = tb_min_filter_get_filter (search->scene->sampler.min_filter) == TB_FILTER_NEAREST;

  return tb_cure_try_keys (search, is_nearest ? "min-filter=nearest" : "min-filter=linear");
}

static gboolean
try_fewer_levels (const TbCureSearch *search)
{
  const TbImage *image = tb_trial_renderer_get_image (search->renderer);
  int last = tb_texture_count_levels (image->width, image->height) - 1;

  return tb_cure_try_max_levels (
      search, *search->scene,
      MIN (tb_trial_renderer_get_deepest_level (search->renderer, search->scene), last) - 1);
}

static gboolean
try_sampler_repeat (const TbCureSearch *search)
{
  return tb_scene_has_trait (search->scene, TB_TRAIT_FREE_UV)
         && tb_cure_try_keys (search, "wrap=repeat shader-wrap=off");
}

static gboolean
try_lower_cutoff (const TbCureSearch *search)
{
  TbScene trial = *search->scene;

  trial.cutoff /= 2;
  return tb_cure_try_scene (search, trial);
}

/* The removal keeps the blend of straight texels and the texels of premultiplied ones. This goes the other
 * way. */
static gboolean
try_other_alpha (const TbCureSearch *search)
{
  const TbScene *scene = search->scene;
  gboolean is_premultiplied =
      tb_scene_is_premultiplied (scene, tb_trial_renderer_get_image (search->renderer));

  return scene->blend != TB_BLEND_CUTOUT
         && tb_cure_try_keys (search, is_premultiplied || scene->blend == TB_BLEND_PREMULTIPLIED
                                          ? "alpha=spread blend=straight"
                                          : "alpha=premultiply blend=premultiplied");
}

static gboolean
try_srgb_format (const TbCureSearch *search)
{
  return search->scene->recipe.format == TB_FORMAT_RGBA8
         && tb_cure_try_keys (search, "format=srgb8-alpha8 mip-space=auto");
}

#define FOR(cause) TB_CAUSE_BIT (TB_CAUSE_##cause)

/* For each cause, the most practical first: what keeps the picture, and then what gives up more and more. */
static const Candidate candidates[] = {
  { FOR (INCOMPLETE_TEXTURE), "mip-count=all" },
  { FOR (MISSING_OVERLAP) | FOR (MIP_REACH) | FOR (ANISOTROPIC_REACH), .search = tb_cure_try_larger_tiles },
  { TB_ALL_CAUSES },

  { FOR (INCOMPLETE_TEXTURE), "profile=desktop" },
  { FOR (GEOMETRY_GAP), "snap=off" },
  { FOR (DERIVATIVE_JUMP), .search = try_sampler_repeat },
  { FOR (BLOCK_COMPRESSION), "format=bc3" },
  { FOR (BLOCK_COMPRESSION) | FOR (MIP_EDGES), .search = tb_cure_try_removal },
  { FOR (MIP_EDGES), "mip-filter=box" },
  { FOR (ALPHA_FRINGE), .search = try_other_alpha },
  { FOR (GAMMA_MIPS), .search = try_srgb_format },
  { FOR (ALPHA_THINNING), .search = try_lower_cutoff },
  { FOR (ALPHA_THINNING), "blend=straight" },
  { FOR (ROUNDING_TIE) | FOR (MSAA_EXTRAPOLATION), .search = tb_cure_try_gutter },
  { FOR (ATLAS_NEIGHBOR) | FOR (MISSING_OVERLAP) | FOR (BORDER_COLOR) | FOR (OPPOSITE_EDGE) | FOR (CUBE_EDGE),
    .search = try_nearest },
  { FOR (MIP_REACH) | FOR (MIP_MISALIGNED) | FOR (ALPHA_THINNING), .search = try_fewer_levels },
  { FOR (ATLAS_NEIGHBOR) | FOR (ROUNDING_TIE) | FOR (MSAA_EXTRAPOLATION) | FOR (MIP_REACH)
        | FOR (ANISOTROPIC_REACH),
    .search = tb_cure_try_inset },
  { FOR (ANISOTROPIC_REACH), "anisotropy=1" },
  { FOR (MSAA_EXTRAPOLATION), "msaa=1" },
  { FOR (INCOMPLETE_TEXTURE) | FOR (DERIVATIVE_JUMP) | FOR (MIP_EDGES) | FOR (ALPHA_THINNING)
        | FOR (MIP_MISALIGNED) | FOR (MIP_REACH),
    .search = try_no_mips },
};

static gboolean
is_listed (const TbScene *cure, const TbScene *cures, int count)
{
  for (int i = 0; i < count; i++)
    if (tb_scene_equal (cure, &cures[i]))
      return TRUE;
  return FALSE;
}

int
tb_cure_list (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause, const TbScene *found,
              TbCauses known, TbScene cures[TB_MAX_CURES])
{
  int count = 0;

  for (const Candidate *candidate = candidates;
       candidate < candidates + G_N_ELEMENTS (candidates) && count < TB_MAX_CURES; candidate++)
    {
      TbScene cure = *scene;
      TbCureSearch search = { renderer, cause, &cure, TB_SEAM_CAUSES & ~known };

      if (!(candidate->causes & TB_CAUSE_BIT (cause)))
        continue;
      if (!candidate->keys && !candidate->search)
        cure = *found;
      else if (!(candidate->keys ? tb_cure_try_keys (&search, candidate->keys) : candidate->search (&search)))
        continue;
      if (!tb_scene_equal (&cure, scene) && !is_listed (&cure, cures, count))
        cures[count++] = cure;
    }
  return count;
}
