#include "runtime/comparisons/tb-before-after.h"

#include <glib/gi18n.h>

#include "scene/tb-key.h"
#include "text/tb-change-wording.h"

void
tb_before_after_share_camera (TbScene *scene, const TbScene *from)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group == TB_GROUP_VIEW && key->type != TB_KEY_COLOR)
      tb_key_copy (key, scene, from);
}

const TbDocument *
tb_before_after_find_previous (const TbHistory *history, gboolean skips_camera)
{
  const TbDocument *present = tb_history_peek (history, 0);
  const TbDocument *step = NULL;

  for (int back = 1; (step = tb_history_peek (history, back))
                     && g_strcmp0 (step->source->location, present->source->location) == 0;
       back++)
    {
      TbScene scene = step->scene;

      memcpy (scene.size, present->scene.size, sizeof scene.size);
      if (skips_camera)
        tb_before_after_share_camera (&scene, &present->scene);
      if (step->source->asset != present->source->asset || !tb_scene_equal (&scene, &present->scene))
        return step;
    }
  return present;
}

/* The runtime keeps the textures of one asset, and of few scenes, so those of the last frame are asked first.
 */
static TbDrawList *
new_before_list (const TbDocument *before, const TbResult *earlier, TbRuntime *runtime,
                 GCancellable *cancellable, GError **error)
{
  TbTextureSet *textures =
      earlier && earlier->before_list && earlier->device == tb_runtime_get_device (runtime)
          ? earlier->before_list->textures
          : NULL;
  TbAsset *asset = before->source->asset;

  if (!textures || !tb_texture_set_matches (textures, asset, &before->scene))
    return tb_runtime_new_draw_list (runtime, asset, &before->scene, cancellable, error);
  if (tb_scene_equal (&earlier->request.before.scene, &before->scene))
    return tb_draw_list_ref (earlier->before_list);
  return tb_scene_validate (&before->scene, asset, error)
             ? tb_draw_list_new (textures, &before->scene, cancellable, error)
             : NULL;
}

gboolean
tb_before_after_run (TbResult *result, const TbResult *earlier, TbRuntime *runtime, GCancellable *cancellable,
                     GError **error)
{
  const TbRequest *request = &result->request;
  const TbDocument *documents[] = { &request->before, &request->document };

  result->names[0] = request->is_before_cure ? _ ("With the cure") : _ ("Before");
  result->names[1] = request->is_before_cure ? _ ("Now") : _ ("After");
  for (int i = 0; i < 2; i++)
    result->details[i] = tb_change_wording_dup_side (documents[i], documents[1 - i]);

  if (!(result->pictures[1] = tb_runtime_draw_reference (result->list, error)))
    return FALSE;
  if (!(result->before_list =
            new_before_list (&request->before, earlier, runtime, cancellable, &result->problem)))
    {
      result->summary = g_strdup_printf (_ ("The earlier state cannot be drawn in this view. %s."),
                                         result->problem->message);
      result->is_alarming = TRUE;
      return TRUE;
    }

  result->pictures[0] = earlier && earlier->before_list == result->before_list
                            ? tb_image_ref (earlier->pictures[0])
                            : tb_runtime_draw_reference (result->before_list, error);
  result->difference =
      result->pictures[0] ? tb_difference_new (result->pictures[0], result->pictures[1], error) : NULL;
  if (!result->difference)
    return FALSE;

  result->summary = tb_change_wording_dup_summary (documents[request->is_before_cure],
                                                   documents[!request->is_before_cure], result->difference);
  return TRUE;
}
