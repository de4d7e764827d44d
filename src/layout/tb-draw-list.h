/* What one frame draws: the quads in view, as polygons on the frame, and their textures. It is all that the
 * driver and the reference have in common. Immutable and counted. */
#pragma once

#include "layout/tb-patch.h"
#include "layout/tb-texture-set.h"

typedef struct
{
  TbScene scene; /* in a cube, without the engine habits, which do not apply there */
  TbLayout layout;
  TbCamera camera;
  TbTextureSet *textures;
  int n_patches;
  TbPatch *patches;
  TbScene *scenes; /* one for each material; NULL where there is one material */
} TbDrawList;

/* Builds the textures in view. `textures` must match the scene. */
TbDrawList *tb_draw_list_new (TbTextureSet *textures, const TbScene *scene, GCancellable *cancellable,
                              GError **error);

/* What the person wanted: the same polygons and filters, with no cuts in the texture. It is the list itself
 * where nothing is cut, or where the texture is incomplete. Runs on the thread that builds the textures. */
TbDrawList *tb_draw_list_new_ideal (TbDrawList *list, GCancellable *cancellable, GError **error);

/* The ideal as the same engine would draw it, with the scene's MSAA, shader and snapping. */
TbDrawList *tb_draw_list_new_uncut (TbDrawList *list, GCancellable *cancellable, GError **error);

TbDrawList *tb_draw_list_ref (TbDrawList *list);
void tb_draw_list_unref (TbDrawList *list);

static inline const TbScene *
tb_draw_list_get_scene (const TbDrawList *list, int material)
{
  return list->scenes ? &list->scenes[material] : &list->scene;
}

TbCompleteness tb_draw_list_check_material (const TbDrawList *list, int material);

/* The first material whose texture is incomplete, or else the first of all; and how that one stands. */
int tb_draw_list_find_incomplete (const TbDrawList *list);
TbCompleteness tb_draw_list_get_completeness (const TbDrawList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbDrawList, tb_draw_list_unref)
