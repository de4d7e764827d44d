#include "text/tb-wording.h"

#include <glib/gi18n.h>

#include "gl/tb-long-footprints.h"

char *
tb_wording_dup_emulation (const TbDriverInfo *info, const TbScene *scene, const TbDrawList *list)
{
  TbEmulation emulation = tb_driver_info_get_emulation (info, scene);
  g_autoptr (GString) text = g_string_new (NULL);

  if (emulation & TB_EMULATED_CLAMP)
    g_string_append_printf (text, "%s ", _ ("This driver has no GL_CLAMP, so the shader emulates it."));
  if (emulation & TB_EMULATED_MIRROR_CLAMP)
    g_string_append_printf (text, "%s ", _ ("This driver cannot mirror once, so the shader emulates it."));
  if (emulation & TB_EMULATED_TILE_BORDER)
    g_string_append_printf (text, "%s ",
                            _ ("Drivers refuse or drop texture borders, so the shader emulates them, and the "
                               "filtering too."));
  if (emulation & TB_EMULATED_ES2)
    g_string_append_printf (text, "%s ", _ ("ES 2.0’s size rules are emulated."));
  if (emulation & TB_LIMITED_MSAA)
    g_string_append_printf (text, "%s ", _ ("This driver has no MSAA, so it draws one sample a pixel."));
  if (list && tb_long_footprints_would_stall (info, list))
    g_string_append_printf (
        text, "%s ",
        _ ("This driver’s anisotropy would stall on such long footprints, so the shader emulates it."));
  if (emulation & TB_LIMITED_ANISOTROPY)
    g_string_append_printf (text, _ ("This driver limits anisotropy to %d."), info->max_anisotropy);
  return text->len ? g_strdup (g_strchomp (text->str)) : NULL;
}

char *
tb_wording_dup_driver (const TbDriverInfo *info, const TbDrawList *list)
{
  g_autofree char *name = g_strchomp (g_strndup (info->renderer, strcspn (info->renderer, "(/")));
  g_autofree char *emulation = tb_wording_dup_emulation (info, &list->scene, list);

  return g_strdup_printf (emulation ? _ ("%s, partly emulated") : "%s", name);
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

char *
tb_wording_dup_rgba (TbRgba rgba)
{
  return g_strdup_printf ("%d %d %d %d", tb_rgba_channel (rgba, 0), tb_rgba_channel (rgba, 1),
                          tb_rgba_channel (rgba, 2), tb_rgba_channel (rgba, 3));
}
