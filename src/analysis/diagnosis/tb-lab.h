/* Draws variations on a scene of one asset, and remembers the last few. The textures that it adds are its own
 * and go with it. It belongs to the thread that builds textures.
 *
 * After a failure or a cancellation it draws nothing more and returns NULL, so a search can run to its end
 * and ask tb_lab_check() once. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "analysis/seams/tb-seam-levels.h"
#include "analysis/seams/tb-tileability.h"

typedef struct TbLab TbLab;

typedef enum
{
  TB_PICTURE_REFERENCE,
  TB_PICTURE_IDEAL, /* as tb_draw_list_new_uncut() has it */
} TbPicture;

/* Scenes that match `textures` use them. With `keeps_camera`, the scenes will all be seen from one place, so
 * an atlas is spared the levels that this view does not read. */
TbLab *tb_lab_new (TbTextureSet *textures, gboolean keeps_camera, GCancellable *cancellable);
void tb_lab_free (TbLab *lab);

gboolean tb_lab_check (TbLab *lab, GError **error);

const TbAsset *tb_lab_get_asset (const TbLab *lab);

/* The rest of this group are of one material: the first, unless another is chosen. */
void tb_lab_choose_material (TbLab *lab, int material);
const TbMaterial *tb_lab_get_material (const TbLab *lab);
void tb_lab_init_layout (const TbLab *lab, TbLayout *layout, const TbScene *scene);
const TbImage *tb_lab_get_image (const TbLab *lab);
gboolean tb_lab_is_opaque (const TbLab *lab);
const TbTileability *tb_lab_get_tileability (TbLab *lab, int axis);

/* The view reads no level past this one. */
int tb_lab_get_deepest_level (const TbLab *lab, const TbScene *scene);

/* Each scene must be valid on the asset. */
TbDrawList *tb_lab_new_draw_list (TbLab *lab, const TbScene *scene);
TbImage *tb_lab_new_frame (TbLab *lab, const TbScene *scene, TbPicture picture);
float *tb_lab_dup_lambdas (TbLab *lab, const TbScene *scene);

/* The pixels that some quad covers. */
gint64 tb_lab_count_drawn (TbLab *lab, const TbScene *scene);

/* From the scene's reference to its ideal. */
TbDifference *tb_lab_new_seams (TbLab *lab, const TbScene *scene);

/* From one scene's picture to the same picture of another. */
TbDifference *tb_lab_new_change (TbLab *lab, const TbScene *from, const TbScene *to, TbPicture picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbLab, tb_lab_free)
