#include "engine/tb-wording.h"

#include <glib/gi18n.h>

char *
tb_wording_dup_emulation (const TbDriverInfo *info, const TbScene *scene)
{
  TbEmulation emulation = tb_driver_info_get_emulation (info, scene);
  g_autoptr (GString) text = g_string_new (NULL);

  if (emulation & TB_EMULATED_CLAMP)
    g_string_append_printf (text, "%s ", _ ("This driver has no GL_CLAMP, so the shader emulates it."));
  if (emulation & TB_EMULATED_MIRROR_CLAMP)
    g_string_append_printf (text, "%s ", _ ("This driver cannot mirror once, so the shader emulates it."));
  if (emulation & TB_LIMITED_ANISOTROPY)
    g_string_append_printf (text, _ ("This driver limits anisotropy to %d."), info->max_anisotropy);
  return text->len ? g_strdup (g_strchomp (text->str)) : NULL;
}

char *
tb_wording_dup_incomplete (const TbDrawList *list)
{
  const TbScene *scene = &list->scene;
  const TbTexture *texture =
      list->n_patches ? tb_texture_set_get (list->textures, list->patches[0].texture) : NULL;

  if (!texture || tb_texture_get_last_level (texture, scene) >= 0)
    return NULL;
  if (scene->base_level >= texture->n_levels)
    return g_strdup_printf (
        _ ("The texture is incomplete and reads as black: the base level is %d, but its last level is %d."),
        scene->base_level, texture->n_levels - 1);
  return g_strdup_printf (
      _ ("The texture is incomplete and reads as black: the base level (%d) is past the max level (%d)."),
      scene->base_level, scene->max_level);
}

char *
tb_wording_dup_count (gint64 count)
{
  return g_strdup_printf ("%'lld", (long long) count);
}

char *
tb_wording_dup_share (gint64 part, gint64 whole)
{
  double percent = 100.0 * (double) part / (double) MAX (whole, 1);

  if (part > 0 && percent < 0.1)
    return g_strdup_printf (_ ("under %.1f%%"), 0.1);
  if (part < whole && percent > 99.9)
    return g_strdup_printf (_ ("over %.1f%%"), 99.9);
  return g_strdup_printf (_ ("%.*f%%"), (part > 0 && percent < 10) || (part < whole && percent > 99),
                          percent);
}
