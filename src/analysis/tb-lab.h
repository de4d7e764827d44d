/* Draws variations on a scene of one image, and remembers the last few. The textures that it adds are its own
 * and go with it. It belongs to the thread that builds textures.
 *
 * After a failure or a cancellation it draws nothing more and returns NULL, so a search can run to its end
 * and ask tb_lab_check() once. */
#pragma once

#include "analysis/tb-seam-difference.h"
#include "analysis/tb-tileability.h"

typedef struct TbLab TbLab;

typedef enum
{
  TB_PICTURE_REFERENCE,
  TB_PICTURE_IDEAL,
} TbPicture;

/* Scenes that match `textures` use them. */
TbLab *tb_lab_new (TbTextureSet *textures, GCancellable *cancellable);
void tb_lab_free (TbLab *lab);

gboolean tb_lab_check (TbLab *lab, GError **error);

const TbImage *tb_lab_get_image (const TbLab *lab);
gboolean tb_lab_is_opaque (const TbLab *lab);
const TbTileability *tb_lab_get_tileability (TbLab *lab, int axis);

/* Each scene must be valid on the image. */
TbDrawList *tb_lab_new_draw_list (TbLab *lab, const TbScene *scene);
TbImage *tb_lab_new_frame (TbLab *lab, const TbScene *scene, TbPicture picture);

/* From the scene's reference to its ideal. */
TbDifference *tb_lab_new_seams (TbLab *lab, const TbScene *scene);

/* From one scene's picture to the same picture of another. */
TbDifference *tb_lab_new_change (TbLab *lab, const TbScene *from, const TbScene *to, TbPicture picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbLab, tb_lab_free)
