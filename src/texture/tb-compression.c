#include "texture/tb-compression.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"

gboolean
tb_compression_apply (TbTexture *texture, const TbPreparedImage *prepared, TbFormat format, GError **error)
{
  int ring = texture->has_ring ? 1 : 0;

  if (!prepared->driver.compress)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER, _ ("Block compression needs OpenGL"));
      return FALSE;
    }

  for (int level = 0; level < texture->n_levels; level++)
    {
      g_autoptr (TbImage) plain = g_steal_pointer (&texture->levels[level]);
      TbImage outer =
          tb_image_get_window (plain, -ring, -ring, plain->width + 2 * ring, plain->height + 2 * ring);
      g_autoptr (TbImage) decoded = tb_image_try_new (outer.width, outer.height, error);
      g_autoptr (GBytes) blocks =
          decoded ? prepared->driver.compress (&outer, format, decoded, prepared->driver.data, error) : NULL;

      if (!blocks)
        return FALSE;

      texture->levels[level] = tb_image_new_part (decoded, ring, ring, plain->width, plain->height, error);
      texture->is_opaque = texture->is_opaque && tb_image_is_opaque (decoded);
      if (!texture->has_ring)
        texture->blocks[level] = g_steal_pointer (&blocks);
    }
  return TRUE;
}
