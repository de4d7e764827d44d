#include "layout/tb-texture-sets.h"

static TbTextureSet *
take_set (GQueue *sets, TbTextureSet *known, const TbScene *scene)
{
  for (GList *link = sets->head; link; link = link->next)
    {
      TbTextureSet *set = link->data;

      if (tb_texture_set_matches (set, tb_texture_set_get_asset (set), scene))
        {
          g_queue_delete_link (sets, link);
          return set;
        }
      if (tb_texture_set_get_alpha (known) != scene->recipe.alpha)
        known = set;
    }
  return tb_texture_set_new_variant (known, scene);
}

TbTextureSet *
tb_texture_sets_get (GQueue *sets, TbTextureSet *known, const TbScene *scene, guint max_unused,
                     gsize max_unused_bytes)
{
  TbTextureSet *set = take_set (sets, known, scene);
  gsize bytes = 0;
  guint n_kept = 0;

  for (GList *link = sets->head; link && n_kept < max_unused; link = link->next, n_kept++)
    if ((bytes += tb_texture_set_count_bytes (link->data)) > max_unused_bytes)
      break;
  while (sets->length > n_kept)
    tb_texture_set_unref (g_queue_pop_tail (sets));
  g_queue_push_head (sets, set);
  return set;
}
