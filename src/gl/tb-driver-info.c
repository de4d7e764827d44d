/* Which driver it is, for the workarounds that only some need. */
#include "gl/tb-driver.h"

gboolean
tb_driver_info_is_mesa_before (const TbDriverInfo *info, const char *name, int major, int minor)
{
  const char *mesa = strstr (info->version, "Mesa ");
  char *end = NULL;

  if (!mesa || !g_str_has_prefix (info->renderer, name))
    return FALSE;

  gint64 its_major = g_ascii_strtoll (mesa + strlen ("Mesa "), &end, 10);
  return *end == '.'
         && (its_major == major ? g_ascii_strtoll (end + 1, NULL, 10) < minor : its_major < major);
}
