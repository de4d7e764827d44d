#include "analysis/diagnosis/tb-trial-renderer.h"

#include <math.h>

#include "layout/tb-texture-sets.h"
#include "sampler/tb-reference.h"

/* Besides the newest of each, which is always kept. */
#define MAX_FRAME_PIXELS ((gint64) 8 << 20)
#define MAX_CACHED 16
#define MAX_SET_BYTES ((gsize) 128 << 20)
#define MAX_SETS 6

typedef struct
{
  TbScene scene;

  /* Each is NULL until it is asked for. */
  TbImage *frames[2];
  TbDifference *seams;
} Cached;

struct TbTrialRenderer
{
  TbTextureSet *given;
  int material;
  gboolean keeps_camera;
  GCancellable *cancellable;
  GError *error;
  GQueue sets, cache; /* most recently used first */
  gboolean has_tileability;
  TbTileability tileability[2];
};

TbTrialRenderer *
tb_trial_renderer_new (TbTextureSet *textures, gboolean keeps_camera, GCancellable *cancellable)
{
  TbTrialRenderer *renderer = g_new0 (TbTrialRenderer, 1);

  renderer->given = tb_texture_set_ref (textures);
  renderer->keeps_camera = keeps_camera;
  renderer->cancellable = cancellable;
  return renderer;
}

static void
cached_free (gpointer data)
{
  Cached *cached = data;

  for (int i = 0; i < 2; i++)
    g_clear_pointer (&cached->frames[i], tb_image_unref);
  g_clear_pointer (&cached->seams, tb_difference_unref);
  g_free (cached);
}

void
tb_trial_renderer_free (TbTrialRenderer *renderer)
{
  g_queue_clear_full (&renderer->cache, cached_free);
  g_queue_clear_full (&renderer->sets, (GDestroyNotify) tb_texture_set_unref);
  tb_texture_set_unref (renderer->given);
  g_clear_error (&renderer->error);
  g_free (renderer);
}

gboolean
tb_trial_renderer_check (TbTrialRenderer *renderer, GError **error)
{
  if (!renderer->error && !g_cancellable_set_error_if_cancelled (renderer->cancellable, &renderer->error))
    return TRUE;

  g_propagate_error (error, g_error_copy (renderer->error));
  return FALSE;
}

const TbImage *
tb_trial_renderer_get_image (const TbTrialRenderer *renderer)
{
  return tb_trial_renderer_get_material (renderer)->image;
}

const TbAsset *
tb_trial_renderer_get_asset (const TbTrialRenderer *renderer)
{
  return tb_texture_set_get_asset (renderer->given);
}

void
tb_trial_renderer_choose_material (TbTrialRenderer *renderer, int material)
{
  renderer->material = material;
}

const TbMaterial *
tb_trial_renderer_get_material (const TbTrialRenderer *renderer)
{
  return tb_trial_renderer_get_asset (renderer)->materials[renderer->material];
}

void
tb_trial_renderer_init_layout (const TbTrialRenderer *renderer, TbLayout *layout, const TbScene *scene)
{
  tb_layout_init_material (layout, scene, tb_trial_renderer_get_asset (renderer), renderer->material);
}

gboolean
tb_trial_renderer_is_opaque (const TbTrialRenderer *renderer)
{
  return tb_texture_set_is_opaque (renderer->given, renderer->material);
}

const TbTileability *
tb_trial_renderer_get_tileability (TbTrialRenderer *renderer, int axis)
{
  if (!renderer->has_tileability)
    tb_tileability_measure (renderer->tileability, tb_trial_renderer_get_image (renderer));
  renderer->has_tileability = TRUE;
  return &renderer->tileability[axis];
}

int
tb_trial_renderer_get_deepest_level (const TbTrialRenderer *renderer, const TbScene *scene)
{
  gboolean is_even = scene->tilt == 0 && tb_scene_has_trait (scene, TB_TRAIT_FLAT)
                     && (!tb_scene_has_trait (scene, TB_TRAIT_FREE_UV) || scene->corners_auto)
                     && scene->snap != TB_SNAP_ROUND && scene->shader_wrap != TB_SHADER_WRAP_FRACT;
  TbLayout layout;
  TbCamera camera;

  tb_trial_renderer_init_layout (renderer, &layout, scene);
  tb_camera_init (&camera, &layout);

  /* A map with faces may draw a cell smaller than it is. */
  if (layout.has_faces)
    is_even = FALSE;
  return tb_scene_get_level_at_zoom (scene, is_even ? camera.zoom : 0);
}

/* Every cell has a chain of its own in the ideal, and most of the time goes into levels of a few texels. The
 * chain's length leaves the max level out of account, so that trying another builds nothing. */
static TbScene
shorten_chain (const TbTrialRenderer *renderer, const TbScene *scene)
{
  TbScene shortened = *scene;

  if (!renderer->keeps_camera || !tb_scene_has_trait (scene, TB_TRAIT_REGIONS) || !scene->recipe.mip_count_all
      || scene->sampler.base_level > 0 || scene->recipe.mip_filter == TB_MIP_FILTER_FILE || scene->left)
    return *scene;

  shortened.sampler.max_level = TB_MAX_LEVELS - 1;
  shortened.recipe.mip_count_all = FALSE;
  shortened.recipe.mip_count = tb_trial_renderer_get_deepest_level (renderer, &shortened) + 1;
  shortened.sampler.max_level = MIN (scene->sampler.max_level, shortened.recipe.mip_count - 1);
  return shortened.recipe.mip_count < TB_MAX_LEVELS ? shortened : *scene;
}

static TbTextureSet *
get_set (TbTrialRenderer *renderer, const TbScene *scene)
{
  if (tb_texture_set_matches (renderer->given, tb_trial_renderer_get_asset (renderer), scene))
    return renderer->given;
  return tb_texture_sets_get (&renderer->sets, renderer->given, scene, MAX_SETS, MAX_SET_BYTES);
}

TbDrawList *
tb_trial_renderer_new_draw_list (TbTrialRenderer *renderer, const TbScene *scene)
{
  if (!tb_trial_renderer_check (renderer, NULL))
    return NULL;

  TbScene shortened = shorten_chain (renderer, scene);
  return tb_draw_list_new (get_set (renderer, &shortened), &shortened, renderer->cancellable,
                           &renderer->error);
}

static int
compare_cached (gconstpointer cached, gconstpointer scene)
{
  return !tb_scene_equal (&((const Cached *) cached)->scene, scene);
}

static Cached *
get_cached (TbTrialRenderer *renderer, const TbScene *scene)
{
  GList *link = g_queue_find_custom (&renderer->cache, scene, compare_cached);
  Cached *cached = link ? link->data : g_new0 (Cached, 1);
  gint64 n_kept = MIN (MAX_FRAME_PIXELS / ((gint64) scene->size[0] * scene->size[1]), MAX_CACHED);

  if (link)
    g_queue_delete_link (&renderer->cache, link);
  while (renderer->cache.length > n_kept)
    cached_free (g_queue_pop_tail (&renderer->cache));
  cached->scene = *scene;
  g_queue_push_head (&renderer->cache, cached);
  return cached;
}

static TbImage *
draw (TbTrialRenderer *renderer, const TbScene *scene, TbPicture picture, Cached *cached)
{
  g_autoptr (TbDrawList) list = tb_trial_renderer_new_draw_list (renderer, scene);
  g_autoptr (TbDrawList) uncut = NULL;

  if (list && picture == TB_PICTURE_IDEAL)
    {
      if (!(uncut = tb_draw_list_new_uncut (list, renderer->cancellable, &renderer->error)))
        return NULL;
      if (uncut != list)
        return tb_reference_new_frame (uncut, &renderer->error);
    }

  TbImage **reference = &cached->frames[TB_PICTURE_REFERENCE];
  if (list && !*reference)
    *reference = tb_reference_new_frame (list, &renderer->error);
  return *reference && picture == TB_PICTURE_IDEAL ? tb_image_ref (*reference) : *reference;
}

TbImage *
tb_trial_renderer_new_frame (TbTrialRenderer *renderer, const TbScene *scene, TbPicture picture)
{
  Cached *cached = get_cached (renderer, scene);

  if (!cached->frames[picture])
    cached->frames[picture] = draw (renderer, scene, picture, cached);
  return cached->frames[picture] ? tb_image_ref (cached->frames[picture]) : NULL;
}

float *
tb_trial_renderer_dup_lambdas (TbTrialRenderer *renderer, const TbScene *scene)
{
  g_autoptr (TbDrawList) list = tb_trial_renderer_new_draw_list (renderer, scene);

  return list ? tb_reference_dup_lambdas (tb_kernel_get (0), list, &renderer->error) : NULL;
}

gint64
tb_trial_renderer_count_drawn (TbTrialRenderer *renderer, const TbScene *scene)
{
  g_autofree float *lambdas = tb_trial_renderer_dup_lambdas (renderer, scene);
  gint64 count = 0;

  for (gssize i = 0; lambdas && i < (gssize) scene->size[0] * scene->size[1]; i++)
    count += !isnan (lambdas[i]);
  return count;
}

TbDifference *
tb_trial_renderer_new_seams (TbTrialRenderer *renderer, const TbScene *scene)
{
  g_autoptr (TbImage) reference = tb_trial_renderer_new_frame (renderer, scene, TB_PICTURE_REFERENCE);
  g_autoptr (TbImage) ideal = tb_trial_renderer_new_frame (renderer, scene, TB_PICTURE_IDEAL);
  Cached *cached = get_cached (renderer, scene);

  if (!cached->seams && !renderer->error && reference && ideal)
    cached->seams = tb_difference_new (reference, ideal, &renderer->error);
  return cached->seams ? tb_difference_ref (cached->seams) : NULL;
}

TbDifference *
tb_trial_renderer_new_change (TbTrialRenderer *renderer, const TbScene *from, const TbScene *to,
                              TbPicture picture)
{
  g_autoptr (TbImage) first = tb_trial_renderer_new_frame (renderer, from, picture);
  g_autoptr (TbImage) second = tb_trial_renderer_new_frame (renderer, to, picture);

  return first && second && !renderer->error ? tb_difference_new (first, second, &renderer->error) : NULL;
}
