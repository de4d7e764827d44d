/* Preparing an image's alpha for filtering. Any thread. */
#pragma once

#include "asset/tb-atlas.h"

/* Each wholly clear texel takes the colour of the nearest one that is not, by steps along the axes. In one of
 * `cells`, which may be NULL, that is the nearest of the same cell: a cell then gets the same colours
 * wherever it is packed. */
TbImage *tb_alpha_new_spread (const TbImage *image, const TbAtlas *cells, GError **error);

/* Straight texels premultiplied, or premultiplied ones made straight; with `is_srgb`, as linear light. */
TbImage *tb_alpha_new_converted (const TbImage *image, gboolean is_srgb, GError **error);

/* The share of texels whose alpha is `cutoff` or more. */
double tb_alpha_get_coverage (const TbImage *image, int cutoff);

/* The cutoff, from 1 to 255, that comes closest to giving this coverage. Of equals, the nearest to `usual`.
 */
int tb_alpha_find_cutoff (const TbImage *image, double coverage, int usual);
