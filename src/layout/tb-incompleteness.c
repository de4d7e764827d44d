#include "layout/tb-incompleteness.h"

#include <glib/gi18n.h>

char *
tb_incompleteness_dup_sentence (const TbDrawList *list)
{
  int material = tb_draw_list_find_incomplete (list);
  const TbScene *scene = tb_draw_list_get_scene (list, material);
  TbLayout layout;

  tb_layout_init_material (&layout, scene, list->layout.asset, material);

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  int last = tb_texture_count_given_levels (width, height, scene) - 1;

  switch (tb_draw_list_get_completeness (list))
    {
    case TB_COMPLETE:
      return NULL;
    case TB_INCOMPLETE_NO_BASE:
      return g_strdup_printf (
          _ ("The texture is incomplete and reads as black: the base level is %d, but its last level is %d."),
          scene->sampler.base_level, last);
    case TB_INCOMPLETE_BASE_PAST_MAX:
      return g_strdup_printf (
          _ ("The texture is incomplete and reads as black: the base level (%d) is past the max level (%d)."),
          scene->sampler.base_level, scene->sampler.max_level);
    case TB_INCOMPLETE_SHORT_CHAIN:
      return g_strdup_printf (
          _ ("The texture is incomplete and reads as black: the filter may ask for level %d, "
             "but its last level is %d. Lower the max level to match."),
          MIN (tb_texture_count_levels (width, height) - 1, scene->sampler.max_level), last);
    case TB_INCOMPLETE_ES2_WRAP:
      return g_strdup_printf (
          _ ("In ES 2.0 this texture reads as black: the sides of %d×%d are not both powers "
             "of two, so it must clamp to the edge."),
          width, height);
    case TB_INCOMPLETE_ES2_MIPMAP:
      return g_strdup_printf (
          _ ("In ES 2.0 this texture reads as black: the sides of %d×%d are not both powers "
             "of two, so its filter must not use mip levels."),
          width, height);
    }
  g_assert_not_reached ();
}
