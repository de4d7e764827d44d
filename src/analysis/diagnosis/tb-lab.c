#include "analysis/diagnosis/tb-lab.h"

#include <math.h>

#include "sampler/tb-reference.h"
#include "texture/tb-texture-sets.h"

/* Besides the newest of each, which is always kept. */
#define MAX_FRAME_PIXELS ((gint64) 8 << 20)
#define MAX_TRIALS 16
#define MAX_SET_BYTES ((gsize) 128 << 20)
#define MAX_SETS 6

typedef struct
{
  TbScene scene;

  /* Each is NULL until it is asked for. */
  TbImage *frames[2];
  TbDifference *seams;
} Trial;

struct TbLab
{
  TbTextureSet *given;
  int material;
  gboolean keeps_camera;
  GCancellable *cancellable;
  GError *error;
  GQueue sets, trials; /* most recently used first */
  gboolean has_tileability;
  TbTileability tileability[2];
};

TbLab *
tb_lab_new (TbTextureSet *textures, gboolean keeps_camera, GCancellable *cancellable)
{
  TbLab *lab = g_new0 (TbLab, 1);

  lab->given = tb_texture_set_ref (textures);
  lab->keeps_camera = keeps_camera;
  lab->cancellable = cancellable;
  return lab;
}

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  for (int i = 0; i < 2; i++)
    g_clear_pointer (&trial->frames[i], tb_image_unref);
  g_clear_pointer (&trial->seams, tb_difference_unref);
  g_free (trial);
}

void
tb_lab_free (TbLab *lab)
{
  g_queue_clear_full (&lab->trials, trial_free);
  g_queue_clear_full (&lab->sets, (GDestroyNotify) tb_texture_set_unref);
  tb_texture_set_unref (lab->given);
  g_clear_error (&lab->error);
  g_free (lab);
}

gboolean
tb_lab_check (TbLab *lab, GError **error)
{
  if (!lab->error && !g_cancellable_set_error_if_cancelled (lab->cancellable, &lab->error))
    return TRUE;

  g_propagate_error (error, g_error_copy (lab->error));
  return FALSE;
}

const TbImage *
tb_lab_get_image (const TbLab *lab)
{
  return tb_lab_get_material (lab)->image;
}

const TbAsset *
tb_lab_get_asset (const TbLab *lab)
{
  return tb_texture_set_get_asset (lab->given);
}

void
tb_lab_choose_material (TbLab *lab, int material)
{
  lab->material = material;
}

const TbMaterial *
tb_lab_get_material (const TbLab *lab)
{
  return tb_lab_get_asset (lab)->materials[lab->material];
}

void
tb_lab_init_layout (const TbLab *lab, TbLayout *layout, const TbScene *scene)
{
  tb_layout_init_material (layout, scene, tb_lab_get_asset (lab), lab->material);
}

gboolean
tb_lab_is_opaque (const TbLab *lab)
{
  return tb_texture_set_is_opaque (lab->given, lab->material);
}

const TbTileability *
tb_lab_get_tileability (TbLab *lab, int axis)
{
  if (!lab->has_tileability)
    tb_tileability_measure (lab->tileability, tb_lab_get_image (lab));
  lab->has_tileability = TRUE;
  return &lab->tileability[axis];
}

int
tb_lab_get_deepest_level (const TbLab *lab, const TbScene *scene)
{
  gboolean is_even = scene->tilt == 0 && scene->layout != TB_LAYOUT_CUBE
                     && (scene->layout != TB_LAYOUT_QUAD || scene->corners_auto)
                     && scene->snap != TB_SNAP_ROUND && scene->shader_wrap != TB_SHADER_WRAP_FRACT;
  TbLayout layout;
  TbCamera camera;

  tb_lab_init_layout (lab, &layout, scene);
  tb_camera_init (&camera, &layout);

  /* A described map may draw a cell smaller than it is. */
  if (layout.has_faces)
    is_even = FALSE;
  return tb_scene_get_level_at_zoom (scene, is_even ? camera.zoom : 0);
}

/* Every cell has a chain of its own in the ideal, and most of the time goes into levels of a few texels. The
 * chain's length leaves the max level out of account, so that trying another builds nothing. */
static TbScene
shorten_chain (const TbLab *lab, const TbScene *scene)
{
  TbScene shortened = *scene;

  if (!lab->keeps_camera || scene->layout != TB_LAYOUT_ATLAS || !scene->recipe.mip_count_all
      || scene->sampler.base_level > 0 || scene->recipe.mip_filter == TB_MIP_FILTER_FILE || scene->left)
    return *scene;

  shortened.sampler.max_level = TB_MAX_LEVELS - 1;
  shortened.recipe.mip_count_all = FALSE;
  shortened.recipe.mip_count = tb_lab_get_deepest_level (lab, &shortened) + 1;
  shortened.sampler.max_level = MIN (scene->sampler.max_level, shortened.recipe.mip_count - 1);
  return shortened.recipe.mip_count < TB_MAX_LEVELS ? shortened : *scene;
}

static TbTextureSet *
get_set (TbLab *lab, const TbScene *scene)
{
  if (tb_texture_set_matches (lab->given, tb_lab_get_asset (lab), scene))
    return lab->given;
  return tb_texture_sets_get (&lab->sets, lab->given, scene, MAX_SETS, MAX_SET_BYTES);
}

TbDrawList *
tb_lab_new_draw_list (TbLab *lab, const TbScene *scene)
{
  if (!tb_lab_check (lab, NULL))
    return NULL;

  TbScene shortened = shorten_chain (lab, scene);
  return tb_draw_list_new (get_set (lab, &shortened), &shortened, lab->cancellable, &lab->error);
}

static int
compare_trial (gconstpointer trial, gconstpointer scene)
{
  return !tb_scene_equal (&((const Trial *) trial)->scene, scene);
}

static Trial *
get_trial (TbLab *lab, const TbScene *scene)
{
  GList *link = g_queue_find_custom (&lab->trials, scene, compare_trial);
  Trial *trial = link ? link->data : g_new0 (Trial, 1);
  gint64 n_spare = MIN (MAX_FRAME_PIXELS / ((gint64) scene->size[0] * scene->size[1]), MAX_TRIALS);

  if (link)
    g_queue_delete_link (&lab->trials, link);
  while (lab->trials.length > n_spare)
    trial_free (g_queue_pop_tail (&lab->trials));
  trial->scene = *scene;
  g_queue_push_head (&lab->trials, trial);
  return trial;
}

static TbImage *
draw (TbLab *lab, const TbScene *scene, TbPicture picture, Trial *trial)
{
  g_autoptr (TbDrawList) list = tb_lab_new_draw_list (lab, scene);
  g_autoptr (TbDrawList) uncut = NULL;

  if (list && picture == TB_PICTURE_IDEAL)
    {
      if (!(uncut = tb_draw_list_new_uncut (list, lab->cancellable, &lab->error)))
        return NULL;
      if (uncut != list)
        return tb_reference_new_frame (uncut, &lab->error);
    }

  TbImage **reference = &trial->frames[TB_PICTURE_REFERENCE];
  if (list && !*reference)
    *reference = tb_reference_new_frame (list, &lab->error);
  return *reference && picture == TB_PICTURE_IDEAL ? tb_image_ref (*reference) : *reference;
}

TbImage *
tb_lab_new_frame (TbLab *lab, const TbScene *scene, TbPicture picture)
{
  Trial *trial = get_trial (lab, scene);

  if (!trial->frames[picture])
    trial->frames[picture] = draw (lab, scene, picture, trial);
  return trial->frames[picture] ? tb_image_ref (trial->frames[picture]) : NULL;
}

float *
tb_lab_dup_lambdas (TbLab *lab, const TbScene *scene)
{
  g_autoptr (TbDrawList) list = tb_lab_new_draw_list (lab, scene);

  return list ? tb_reference_dup_lambdas (tb_kernel_get (0), list, &lab->error) : NULL;
}

gint64
tb_lab_count_drawn (TbLab *lab, const TbScene *scene)
{
  g_autofree float *lambdas = tb_lab_dup_lambdas (lab, scene);
  gint64 count = 0;

  for (gssize i = 0; lambdas && i < (gssize) scene->size[0] * scene->size[1]; i++)
    count += !isnan (lambdas[i]);
  return count;
}

TbDifference *
tb_lab_new_seams (TbLab *lab, const TbScene *scene)
{
  g_autoptr (TbImage) reference = tb_lab_new_frame (lab, scene, TB_PICTURE_REFERENCE);
  g_autoptr (TbImage) ideal = tb_lab_new_frame (lab, scene, TB_PICTURE_IDEAL);
  Trial *trial = get_trial (lab, scene);

  if (!trial->seams && !lab->error && reference && ideal)
    trial->seams = tb_difference_new (reference, ideal, &lab->error);
  return trial->seams ? tb_difference_ref (trial->seams) : NULL;
}

TbDifference *
tb_lab_new_change (TbLab *lab, const TbScene *from, const TbScene *to, TbPicture picture)
{
  g_autoptr (TbImage) first = tb_lab_new_frame (lab, from, picture);
  g_autoptr (TbImage) second = tb_lab_new_frame (lab, to, picture);

  return first && second && !lab->error ? tb_difference_new (first, second, &lab->error) : NULL;
}
