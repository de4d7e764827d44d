/* What the sampler's stages need to know of one patch, worked out once. */
#pragma once

#include "layout/tb-draw-list.h"
#include "sampler/tb-shortcuts.h"

typedef struct
{
  const TbScene *scene;
  const TbTexture *texture;
  int first_level;
  int last_level; /* -1 if the texture is incomplete */

  /* At the centre of pixel (x, y), coordinate `axis` is st[axis] / q. If `is_affine`, q is 1. */
  TbLinear st[2];
  TbLinear q;
  gboolean is_affine;
  gboolean is_rotated; /* a row of pixels crosses rows of texels */

  /* The derivative of u or v (`axis`), in base-level texels, along x or y (`direction`), is
   * (slope · the other of x and y + constant) / q². Indexed [direction][axis]. */
  float slope[2][2];
  float constant[2][2];
  float base_size[2];

  gboolean has_shader; /* which rounds the coordinates, or takes their fractions */
  gboolean has_jumps;  /* the derivatives are those of the fractions */

  TbWrap wrap[2];
  TbFilter min_filter;
  TbMipmap mipmap;
  gboolean needs_lod;

  /* A channel is the bits of a texel under its mask, times its scale. Colours run from 0 to 255. */
  TbRgba masks[4];
  float scales[4];
  gboolean is_srgb;
  gboolean reads_border;
  float border[4];

  TbBlend blend; /* off where nothing can show through */
  gboolean is_faded;
  float factors[4];      /* then, what its opacity and tint make of each channel */
  gboolean keeps_texels; /* one texel, read alone, is the pixel as it stands */

  const TbShortcuts *shortcuts; /* NULL in the reference */
} TbShading;

void tb_shading_init (TbShading *shading, const TbDrawList *list, const TbPatch *patch);

/* Makes it that of an imitated GPU, unless `shortcuts` is NULL. Only drawing heeds them. */
void tb_shading_set_shortcuts (TbShading *shading, const TbShortcuts *shortcuts);
