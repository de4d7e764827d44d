#include "texture/tb-pyramid.h"

#define GAP 2

static TbRectangle
arrange (const TbTexture *texture, const int *shown, int first, TbRectangle levels[TB_MAX_LEVELS])
{
  int ring = texture->has_ring ? 1 : 0;
  TbRectangle bounds = { 0 };
  int x = ring;
  int y = ring;

  for (int level = first; level < texture->n_levels; level++)
    {
      TbImage part = tb_texture_get_part (texture, level, shown);

      levels[level] = (TbRectangle){ x, y, part.width, part.height };
      bounds.width = MAX (bounds.width, x + part.width + ring);
      bounds.height = MAX (bounds.height, y + part.height + ring);
      if (level == first)
        x += part.width + 2 * ring + GAP;
      else
        y += part.height + 2 * ring + GAP;
    }
  return bounds;
}

TbRectangle
tb_pyramid_arrange (const TbTexture *texture, TbRectangle levels[TB_MAX_LEVELS])
{
  return arrange (texture, NULL, 0, levels);
}

static TbImage *
copy_middle (const TbImage *level, int max_side, GError **error)
{
  TbImage *copy = tb_image_try_new (MIN (level->width, max_side), MIN (level->height, max_side), error);

  if (copy)
    {
      TbImage middle = tb_image_get_window (level, (level->width - copy->width) / 2,
                                            (level->height - copy->height) / 2, copy->width, copy->height);

      tb_image_paste (copy, &middle, 0, 0);
    }
  return copy;
}

TbPyramid *
tb_pyramid_new (const TbTexture *texture, const int *shown, int max_side, GError **error)
{
  g_autoptr (TbPyramid) pyramid = g_new (TbPyramid, 1);
  int ring = texture->has_ring ? 1 : 0;

  *pyramid = (TbPyramid){ .n_levels = texture->n_levels, .has_ring = texture->has_ring };
  for (; pyramid->first_level + 1 < texture->n_levels; pyramid->first_level++)
    {
      TbImage part = tb_texture_get_part (texture, pyramid->first_level, shown);

      if (MAX (part.width, part.height) <= max_side)
        break;
      pyramid->levels[pyramid->first_level] = (TbRectangle){ 0, 0, part.width, part.height };
      if (!(pyramid->middles[pyramid->first_level] = copy_middle (&part, max_side, error)))
        return NULL;
    }

  TbRectangle bounds = arrange (texture, shown, pyramid->first_level, pyramid->levels);
  if (!(pyramid->image = tb_image_try_new (bounds.width, bounds.height, error)))
    return NULL;

  memset (pyramid->image->texels, 0, (gsize) pyramid->image->stride * bounds.height * sizeof (TbRgba));
  for (int level = pyramid->first_level; level < texture->n_levels; level++)
    {
      TbRectangle at = pyramid->levels[level];
      TbImage part = tb_image_get_window (texture->levels[level], -ring, -ring, at.width + 2 * ring,
                                          at.height + 2 * ring);

      tb_image_paste (pyramid->image, &part, at.x - ring, at.y - ring);
    }
  return g_steal_pointer (&pyramid);
}

void
tb_pyramid_free (TbPyramid *pyramid)
{
  g_clear_pointer (&pyramid->image, tb_image_unref);
  for (int level = 0; level < pyramid->first_level; level++)
    tb_image_unref (pyramid->middles[level]);
  g_free (pyramid);
}

gint64
tb_pyramid_count_bytes (const TbPyramid *pyramid, int first, int last, TbFormat format)
{
  int rings = pyramid->has_ring ? 2 : 0;
  gint64 bytes = 0;

  for (int level = first; level <= last; level++)
    bytes += tb_texture_count_level_bytes (pyramid->levels[level].width + rings,
                                           pyramid->levels[level].height + rings, format);
  return bytes;
}
