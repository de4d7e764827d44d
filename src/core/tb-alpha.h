/* Preparing an image's alpha for filtering. Any thread. */
#pragma once

#include "core/tb-image.h"

/* Each wholly clear texel takes the colour of the nearest one that is not, by steps along the axes. */
TbImage *tb_alpha_new_spread (const TbImage *image, GError **error);

/* Colour times alpha; with `is_srgb`, as linear light. */
TbImage *tb_alpha_new_premultiplied (const TbImage *image, gboolean is_srgb, GError **error);

/* The share of texels whose alpha is `cutoff` or more. */
double tb_alpha_get_coverage (const TbImage *image, int cutoff);

/* The cutoff, from 1 to 255, that comes closest to giving this coverage. Of equals, the nearest to `usual`.
 */
int tb_alpha_find_cutoff (const TbImage *image, double coverage, int usual);
