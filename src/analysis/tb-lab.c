#include "analysis/tb-lab.h"

#include "sampler/tb-reference.h"

/* Besides the newest of each, which is always kept. */
#define MAX_FRAME_PIXELS ((gint64) 8 << 20)
#define MAX_TRIALS 16
#define MAX_SET_BYTES ((gsize) 128 << 20)
#define MAX_SETS 6

typedef struct
{
  TbScene scene;
  TbImage *reference;  /* NULL until it is asked for, */
  TbDifference *seams; /* and so is this */
} Trial;

struct TbLab
{
  TbTextureSet *given;
  GCancellable *cancellable;
  GError *error;
  GQueue sets, trials; /* most recently used first */
  gboolean is_opaque;
  gboolean has_tileability;
  TbTileability tileability[2];
};

TbLab *
tb_lab_new (TbTextureSet *textures, GCancellable *cancellable)
{
  TbLab *lab = g_new0 (TbLab, 1);

  lab->given = tb_texture_set_ref (textures);
  lab->cancellable = cancellable;
  lab->is_opaque = tb_image_is_opaque (tb_lab_get_image (lab));
  return lab;
}

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  g_clear_pointer (&trial->reference, tb_image_unref);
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
  return tb_texture_set_get_image (lab->given);
}

gboolean
tb_lab_is_opaque (const TbLab *lab)
{
  return lab->is_opaque;
}

const TbTileability *
tb_lab_get_tileability (TbLab *lab, int axis)
{
  if (!lab->has_tileability)
    tb_tileability_measure (lab->tileability, tb_lab_get_image (lab));
  lab->has_tileability = TRUE;
  return &lab->tileability[axis];
}

static TbTextureSet *
get_set (TbLab *lab, const TbScene *scene)
{
  const TbImage *image = tb_lab_get_image (lab);

  if (tb_texture_set_matches (lab->given, image, scene))
    return lab->given;
  return tb_texture_sets_get (&lab->sets, lab->given, scene, MAX_SETS, MAX_SET_BYTES);
}

TbDrawList *
tb_lab_new_draw_list (TbLab *lab, const TbScene *scene)
{
  if (!tb_lab_check (lab, NULL))
    return NULL;
  return tb_draw_list_new (get_set (lab, scene), scene, lab->cancellable, &lab->error);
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

TbDifference *
tb_lab_new_seams (TbLab *lab, const TbScene *scene)
{
  Trial *trial = get_trial (lab, scene);
  g_autoptr (TbDrawList) list = trial->seams ? NULL : tb_lab_new_draw_list (lab, scene);

  if (list && (trial->seams = tb_seam_difference_new (list, trial->reference, lab->cancellable, &lab->error))
      && !trial->reference)
    trial->reference = tb_image_ref (trial->seams->frames[0]);
  return trial->seams ? tb_difference_ref (trial->seams) : NULL;
}

TbImage *
tb_lab_new_frame (TbLab *lab, const TbScene *scene, TbPicture picture)
{
  if (picture == TB_PICTURE_IDEAL)
    {
      g_autoptr (TbDifference) seams = tb_lab_new_seams (lab, scene);

      return seams ? tb_image_ref (seams->frames[1]) : NULL;
    }

  Trial *trial = get_trial (lab, scene);
  g_autoptr (TbDrawList) list = trial->reference ? NULL : tb_lab_new_draw_list (lab, scene);

  if (list)
    trial->reference = tb_reference_new_frame (list, &lab->error);
  return trial->reference ? tb_image_ref (trial->reference) : NULL;
}

TbDifference *
tb_lab_new_change (TbLab *lab, const TbScene *from, const TbScene *to, TbPicture picture)
{
  g_autoptr (TbImage) first = tb_lab_new_frame (lab, from, picture);
  g_autoptr (TbImage) second = tb_lab_new_frame (lab, to, picture);

  return first && second ? tb_difference_new (first, second) : NULL;
}
