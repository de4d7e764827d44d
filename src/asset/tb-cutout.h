/* A frame that was packed as a polygon, without what else lies in its rectangle. Its own texels are those
 * that its triangles touch, less those whose centres lie only in another polygon. Any thread. */
#pragma once

#include "asset/tb-regions.h"

#define TB_CUTOUT_WHOLE G_MAXINT

typedef enum
{
  TB_MASK_OUTSIDE,
  TB_MASK_SHARED, /* touched, and a neighbour's */
  TB_MASK_OWN,
  TB_MASK_CENTRE, /* its own, with its centre in a triangle */
} TbMaskValue;

/* A TbMaskValue in each texel of the frame. */
TbImage *tb_cutout_new_mask (const TbRegions *regions, int frame, GError **error);

/* The frame's part of `page`. A texel that the triangles do not touch has the `kept` bits of the nearest own
 * one, up to `reach` steps away, and is clear past that. */
TbImage *tb_cutout_new (const TbRegions *regions, int frame, const TbImage *page, int reach, TbRgba kept,
                        GError **error);
