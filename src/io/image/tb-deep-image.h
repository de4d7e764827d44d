/* An image of 8 or 16 bits a channel, on its way from one file to another. Sixteen bits are two images of
 * eight, so that whatever only moves texels works on each in turn. Any thread. */
#pragma once

#include "asset/tb-asset.h"

typedef struct
{
  TbImage *high; /* each channel's upper byte, or its only one */
  TbImage *low;  /* NULL for 8 bits */
} TbDeepImage;

void tb_deep_image_clear (TbDeepImage *image);

/* Stores the 16-bit R, G, B and A of texel (x, y), counted from the top left. */
void tb_deep_image_set (const TbDeepImage *image, int x, int y, const guint16 texel[4]);

/* Whether 16 bits round to the texels of `rounded`. */
gboolean tb_deep_image_rounds_to (const TbDeepImage *image, const TbImage *rounded);

/* Replaces the image with what the scene's `alpha` makes of it, at the same depth. `material` has its cells.
 */
gboolean tb_deep_image_treat_alpha (TbDeepImage *image, TbMaterial *material, const TbScene *scene,
                                    GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbDeepImage, tb_deep_image_clear)
