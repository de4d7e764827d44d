#include "analysis/tb-seam-cure.h"

#include "analysis/tb-overlap-table.h"
#include "sampler/tb-reference.h"

/* Where no overlap is enough, the widest that is offered along with a max level. */
#define MODEST_OVERLAP 16

typedef struct
{
  const TbDrawList *list;
  GCancellable *cancellable;
  GError *error;
} Search;

static TbImage *
draw (const TbDrawList *list, GError **error)
{
  TbImage *frame = tb_image_try_new (list->scene.size[0], list->scene.size[1], error);

  if (frame)
    tb_reference_draw (tb_kernel_get (0), list, frame);
  return frame;
}

TbDifference *
tb_seam_difference_new (TbDrawList *list, TbImage *reference, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbImage) tiles = reference ? tb_image_ref (reference) : draw (list, error);
  g_autoptr (TbDrawList) ideal_list = tiles ? tb_draw_list_new_ideal (list, cancellable, error) : NULL;

  if (!ideal_list)
    return NULL;

  g_autoptr (TbImage) ideal = ideal_list == list ? tb_image_ref (tiles) : draw (ideal_list, error);
  return ideal ? tb_difference_new (tiles, ideal) : NULL;
}

gint64
tb_seam_difference_count_affected (const TbDifference *seams)
{
  return tb_difference_count_above (seams, TB_SEAM_PIXEL_ERROR);
}

static gint64
sum_errors (const TbDifference *seams)
{
  gint64 sum = 0;

  for (int error = TB_SEAM_PIXEL_ERROR + 1; error < 256; error++)
    sum += error * seams->histogram[error];
  return sum;
}

/* The sum of the affected pixels' errors in another scene. One that cannot be drawn is worse than any. */
static gint64
try_scene (Search *search, const TbScene *scene)
{
  TbTextureSet *known = search->list->textures;
  const TbImage *image = tb_texture_set_get_image (known);

  if (search->error || !tb_scene_validate (scene, image, NULL))
    return G_MAXINT64;

  g_autoptr (TbTextureSet) textures = tb_texture_set_matches (known, image, scene)
                                          ? tb_texture_set_ref (known)
                                          : tb_texture_set_new_variant (known, scene);
  g_autoptr (TbDrawList) list = tb_draw_list_new (textures, scene, search->cancellable, &search->error);
  if (!list || tb_draw_list_get_completeness (list) != TB_COMPLETE)
    return G_MAXINT64;

  g_autoptr (TbDifference) seams = tb_seam_difference_new (list, NULL, search->cancellable, &search->error);
  return seams ? sum_errors (seams) : G_MAXINT64;
}

/* Leaves `scene` with the smallest overlap that is clean, or else with a max level too. */
static gboolean
find_overlap (Search *search, TbScene *scene)
{
  int widest = MIN (MAX (scene->tile_size / 4, 1), scene->tile_size & -scene->tile_size);
  int first = tb_overlap_is_misaligned (scene) ? 1 : MAX (2 * scene->overlap, 1);
  int modest = MIN (MAX (MODEST_OVERLAP, first / 2), widest);

  if (!scene->tile_border)
    {
      for (scene->overlap = first; scene->overlap <= widest; scene->overlap *= 2)
        if (try_scene (search, scene) == 0)
          return TRUE;
      for (scene->overlap = 1; 2 * scene->overlap <= modest;)
        scene->overlap *= 2;
    }

  for (scene->max_level = MIN (tb_overlap_get_aligned_level (scene), scene->max_level);
       scene->max_level >= scene->base_level; scene->max_level--)
    if (try_scene (search, scene) == 0)
      return TRUE;
  return FALSE;
}

static TbSeamCause
blame_overlap (const TbScene *scene)
{
  if (scene->tile_border)
    return TB_SEAM_PAST_BORDER;
  if (scene->overlap == 0)
    return TB_SEAM_NO_OVERLAP;
  return tb_overlap_is_misaligned (scene) ? TB_SEAM_MISALIGNED : TB_SEAM_SHORT_OVERLAP;
}

static void
cure_split (Search *search, TbSeamCure *cure, gint64 errors)
{
  const TbScene *scene = &search->list->scene;
  TbScene trial = *scene;

  cure->cause = blame_overlap (scene);
  trial.wrap[0] = trial.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;
  if (!tb_scene_equal (&trial, scene) && try_scene (search, &trial) != errors)
    {
      cure->cause = TB_SEAM_WRAP;
      cure->scene = trial;
    }

  if (scene->mip_filter != TB_MIP_FILTER_BOX || scene->mip_coverage)
    cure->scene.mip_order = TB_MIP_MIP_FIRST;
  cure->is_found = (!tb_scene_equal (&cure->scene, scene) && try_scene (search, &cure->scene) == 0)
                   || find_overlap (search, &cure->scene);
  if (!cure->is_found || cure->scene.mip_order == scene->mip_order)
    return;

  /* The order was changed on suspicion, and stays only if it is needed. */
  trial = cure->scene;
  trial.mip_order = scene->mip_order;
  if (try_scene (search, &trial) == 0)
    cure->scene = trial;
  else if (cure->cause != TB_SEAM_WRAP && cure->scene.overlap == scene->overlap)
    cure->cause = TB_SEAM_OWN_LEVELS;
}

gboolean
tb_seam_cure_find (TbSeamCure *cure, const TbDrawList *list, const TbDifference *seams,
                   GCancellable *cancellable, GError **error)
{
  const TbScene *scene = &list->scene;
  Search search = { list, cancellable };

  *cure = (TbSeamCure){ TB_SEAM_NONE, FALSE, *scene };
  if (tb_seam_difference_count_affected (seams) == 0)
    return TRUE;

  if (scene->layout == TB_LAYOUT_SPLIT)
    cure_split (&search, cure, sum_errors (seams));
  else
    {
      gboolean reads_border = tb_wrap_reads_border (scene->wrap[0]) || tb_wrap_reads_border (scene->wrap[1]);

      if (scene->layout == TB_LAYOUT_CUBE)
        cure->cause = TB_SEAM_CUBE_EDGES;
      else
        cure->cause = reads_border ? TB_SEAM_WRAP : TB_SEAM_EDGE_CLAMPED;
      cure->scene = tb_scene_get_ideal (scene);
      cure->scene.profile = scene->profile;
      cure->is_found = try_scene (&search, &cure->scene) == 0;
    }

  if (search.error)
    g_propagate_error (error, search.error);
  return !search.error;
}
