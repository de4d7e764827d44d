/* Draws variations on a scene of one asset, and remembers the last few. The textures that it adds are its own
 * and go with it. It belongs to the thread that builds textures.
 *
 * After a failure or a cancellation it draws nothing more and returns NULL, so a search can run to its end
 * and ask tb_trial_renderer_check() once. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "analysis/seams/tb-seam-levels.h"
#include "analysis/seams/tb-tileability.h"

typedef struct TbTrialRenderer TbTrialRenderer;

typedef enum
{
  TB_PICTURE_REFERENCE,
  TB_PICTURE_IDEAL, /* as tb_draw_list_new_uncut() has it */
} TbPicture;

/* Scenes that match `textures` use them. With `keeps_camera`, the scenes will all be seen from one place, so
 * an atlas is spared the levels that this view does not read. */
TbTrialRenderer *tb_trial_renderer_new (TbTextureSet *textures, gboolean keeps_camera,
                                        GCancellable *cancellable);
void tb_trial_renderer_free (TbTrialRenderer *renderer);

gboolean tb_trial_renderer_check (TbTrialRenderer *renderer, GError **error);

const TbAsset *tb_trial_renderer_get_asset (const TbTrialRenderer *renderer);

/* The rest of this group are of one material: the first, unless another is chosen. */
void tb_trial_renderer_choose_material (TbTrialRenderer *renderer, int material);
const TbMaterial *tb_trial_renderer_get_material (const TbTrialRenderer *renderer);
void tb_trial_renderer_init_layout (const TbTrialRenderer *renderer, TbLayout *layout, const TbScene *scene);
const TbImage *tb_trial_renderer_get_image (const TbTrialRenderer *renderer);
gboolean tb_trial_renderer_is_opaque (const TbTrialRenderer *renderer);
const TbTileability *tb_trial_renderer_get_tileability (TbTrialRenderer *renderer, int axis);

/* The view reads no level past this one. */
int tb_trial_renderer_get_deepest_level (const TbTrialRenderer *renderer, const TbScene *scene);

/* Each scene must be valid on the asset. */
TbDrawList *tb_trial_renderer_new_draw_list (TbTrialRenderer *renderer, const TbScene *scene);
TbImage *tb_trial_renderer_new_frame (TbTrialRenderer *renderer, const TbScene *scene, TbPicture picture);
float *tb_trial_renderer_dup_lambdas (TbTrialRenderer *renderer, const TbScene *scene);

/* The pixels that some quad covers. */
gint64 tb_trial_renderer_count_drawn (TbTrialRenderer *renderer, const TbScene *scene);

/* From the scene's reference to its ideal. */
TbDifference *tb_trial_renderer_new_seams (TbTrialRenderer *renderer, const TbScene *scene);

/* From one scene's picture to the same picture of another. */
TbDifference *tb_trial_renderer_new_change (TbTrialRenderer *renderer, const TbScene *from, const TbScene *to,
                                            TbPicture picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTrialRenderer, tb_trial_renderer_free)
