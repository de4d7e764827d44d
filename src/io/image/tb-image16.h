/* An image of 8 or 16 bits a channel, on its way from one file to another. Sixteen bits are two images of
 * eight, so that whatever only moves texels works on each in turn. Any thread. */
#pragma once

#include "asset/tb-asset.h"

typedef struct
{
  TbImage *high; /* each channel's upper byte, or its only one */
  TbImage *low;  /* NULL for 8 bits */
} TbImage16;

void tb_image16_clear (TbImage16 *image);

/* Stores the 16-bit R, G, B and A of texel (x, y), counted from the top left. */
void tb_image16_set (const TbImage16 *image, int x, int y, const guint16 texel[4]);

/* Whether 16 bits round to the texels of `rounded`. */
gboolean tb_image16_rounds_to (const TbImage16 *image, const TbImage *rounded);

/* Replaces the image with what the scene's `alpha` makes of it, at the same depth. `material` has its cells.
 */
gboolean tb_image16_treat_alpha (TbImage16 *image, TbMaterial *material, const TbScene *scene,
                                 GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbImage16, tb_image16_clear)
