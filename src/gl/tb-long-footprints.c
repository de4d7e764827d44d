#include "gl/tb-long-footprints.h"

#include <math.h>

/* In texels of the level that is read. */
#define LONGEST_FOOTPRINT 64

/* A driver shades whole blocks, so it also sees the footprints this many pixels outside a patch. */
#define MARGIN 3

static gboolean
is_too_long (const TbDrawList *list, const TbPatch *patch, TbPoint at, int depth)
{
  const TbSampler *sampler = &tb_draw_list_get_scene (list, patch->material)->sampler;
  const TbImage *base = tb_texture_set_get (list->textures, patch->texture)->levels[sampler->base_level];
  double q = tb_linear_at (patch->q, at);
  double s = tb_linear_at (patch->s, at) / q;
  double t = tb_linear_at (patch->t, at) / q;
  double nearest = q - MARGIN * (fabs (patch->q.x) + fabs (patch->q.y));

  if (nearest <= 0)
    return TRUE;

  double across =
      hypot ((patch->s.x - s * patch->q.x) * base->width, (patch->t.x - t * patch->q.x) * base->height) / q;
  double down =
      hypot ((patch->s.y - s * patch->q.y) * base->width, (patch->t.y - t * patch->q.y) * base->height) / q;
  double level = fmin (fmax (floor (log2 (MIN (across, down)) + MIN (sampler->lod_bias, 0)), 0), depth);

  return MAX (across, down) * (q * q) / (nearest * nearest) / exp2 (level) > LONGEST_FOOTPRINT;
}

static gboolean
would_stall (const TbDrawList *list, const TbPatch *patch)
{
  const TbScene *scene = tb_draw_list_get_scene (list, patch->material);
  int last = tb_texture_get_last_level (tb_texture_set_get (list->textures, patch->texture), scene);

  /* The furthest past the base level that the sampler reads. */
  int depth = (int) MAX (MIN (last - scene->sampler.base_level, scene->sampler.max_lod), 0);

  for (int i = 0; scene->sampler.anisotropy > 1 && last >= 0 && i < patch->n_vertices; i++)
    if (is_too_long (list, patch, patch->vertices[i], depth))
      return TRUE;
  return FALSE;
}

gboolean
tb_long_footprints_would_stall (const TbDriverInfo *info, const TbDrawList *list)
{
  /* A cube has no horizon, and textures with rings are filtered in the shader. */
  if ((!list->scenes && list->scene.sampler.anisotropy == 1)
      || !tb_scene_has_trait (&list->scene, TB_TRAIT_FLAT) || tb_scene_has_rings (&list->scene)
      || !tb_driver_info_has_llvmpipe_ewa (info))
    return FALSE;

  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    if (would_stall (list, patch))
      return TRUE;
  return FALSE;
}
