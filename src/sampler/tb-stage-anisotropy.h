/* Bounds on what an anisotropic filter can give. OpenGL prescribes no method, but every one averages texels
 * under the footprint, evenly about its centre. The least and greatest of those texels would let almost any
 * detailed picture pass, so the bounds are those of such averages: a row of probes is a mean of opposite
 * pairs, and the rest are near an elliptical weighted average (EWA). */
#pragma once

#include "sampler/tb-stage-ellipse.h"

/* The most texels, or probes, that are tried to each side of the centre. */
#define TB_MAX_RADIUS 16

/* The share of the contrast under a footprint by which a filter may miss the averages that are tried. */
#define TB_FILTER_TOLERANCE (1 / 32.0F)

/* What has been found on one level. */
typedef struct
{
  const TbImage *level;
  TbInts lanes;
  TbFloats scale[2]; /* from base-level texels to this level's */
  TbBounds texels;
  TbBounds averages;
} TbLevelSearch;

/* How an EWA finds its texels. Before Mesa 25, the software drivers take a level's size to be halved without
 * rounding, and address each texel by its corner in single precision. */
typedef enum
{
  TB_ADDRESS_CENTRES,
  TB_ADDRESS_CORNERS, /* softpipe, which also scales the footprint as if the base level were 0 */
  TB_ADDRESS_WRAPPED_CORNERS,
  TB_N_ADDRESSINGS,
} TbAddressing;

TB_INLINE TbFloats
floor_floats (TbFloats value)
{
  TbFloats nearest = round_floats (value);

  return nearest - keep (nearest > value, floats (1));
}

/* The largest among some lanes, rounded up and kept to what is tried. */
TB_INLINE int
find_radius (TbFloats radii, TbInts lanes)
{
  TbFloats kept = keep (lanes, clamp (radii, 0, TB_MAX_RADIUS));
  int least = 0;
  int most = 0;

  find_range (&kept, &kept, 1, &least, &most);
  return most;
}

static __attribute__ ((noinline)) void
read_level (const TbShading *shading, const TbImage *level, TbFilter filter, const TbCoordinates *at,
            TbColors *color)
{
  TbCoordinates reduced = reduce_coordinates (shading, *at);
  TbFloats border = floats (0);
  TbColors sum = { 0 };
  TbTaps taps;

  if (filter == TB_FILTER_LINEAR)
    {
      find_taps (shading, level, TB_FILTER_LINEAR, &reduced, floats (1), &taps, &border);
      add_taps (shading, level->texels, TB_FILTER_LINEAR, shading->is_srgb, &taps, &sum);
    }
  else
    {
      find_taps (shading, level, TB_FILTER_NEAREST, &reduced, floats (1), &taps, &border);
      add_taps (shading, level->texels, TB_FILTER_NEAREST, shading->is_srgb, &taps, &sum);
    }
  *color = resolve_sum (shading, sum, &border);
}

TB_INLINE gboolean
is_mirrored (TbWrap wrap)
{
  return wrap == TB_WRAP_MIRRORED_REPEAT || wrap == TB_WRAP_MIRROR_CLAMP_TO_EDGE;
}

/* Whether every addressing finds the same texels. */
TB_INLINE gboolean
is_addressed_exactly (const TbShading *shading, int level)
{
  const TbImage *top = shading->texture->levels[0];

  return shading->scene->sampler.base_level == 0 && __builtin_popcount (top->width) == 1
         && __builtin_popcount (top->height) == 1 && MIN (top->width, top->height) >> level > 0
         && !is_mirrored (shading->wrap[0]) && !is_mirrored (shading->wrap[1]);
}

TB_INLINE void
move_to_texel (const TbShading *shading, TbAddressing addressing, int axis, int size, TbFloats index,
               TbCoordinates *at)
{
  if (addressing != TB_ADDRESS_CENTRES)
    {
      TbFloats corner = index / (float) size;

      if (addressing == TB_ADDRESS_WRAPPED_CORNERS)
        {
          TbDoubles reduced[2] = { reduce_coordinate (shading->wrap[axis], widen (corner, 0)),
                                   reduce_coordinate (shading->wrap[axis], widen (corner, 1)) };

          corner = is_mirrored (shading->wrap[axis]) ? absolute (narrow (reduced)) : narrow (reduced);
        }
      index = floor_floats (corner * (float) size);
    }
  TB_EACH (half, 2)
    at->st[axis][half] = (widen (index, half) + 0.5) * (1.0 / size);
}

/* Widens bounds by a share of the contrast among `texels`, and no further than those. */
TB_INLINE TbBounds
add_margin (TbBounds bounds, const TbBounds *texels, TbFloats share)
{
  TB_EACH (c, 4)
    {
      TbFloats margin = share * (texels->high.c[c] - texels->low.c[c]);

      bounds.low.c[c] = max (bounds.low.c[c] - margin, texels->low.c[c]);
      bounds.high.c[c] = min (bounds.high.c[c] + margin, texels->high.c[c]);
    }
  return bounds;
}

/* exp (−2r²), within 0.002 inside the ellipse. */
TB_INLINE TbFloats
weigh_gaussian (TbFloats r2)
{
  TbFloats root = 1 - r2 * (1 / 2.0F - r2 * (1 / 8.0F - r2 * (1 / 48.0F)));

  return (root * root) * (root * root);
}

/* Heckbert's filter, whose ellipse is the footprint widened by a texel. */
static void
try_ewa (const TbShading *shading, const TbEllipses *ellipses, int level, TbAddressing addressing,
         TbLevelSearch *search)
{
  const TbImage *top = shading->texture->levels[0];
  const int size[2] = { search->level->width, search->level->height };
  TbFloats d[2][2];
  TbFloats nearest[2];
  TbFloats past[2];

  TB_EACH (axis, 2)
    {
      double extent = addressing == TB_ADDRESS_CENTRES
                          ? size[axis]
                          : (axis ? top->height : top->width) / (double) (1 << level);
      float scale = addressing == TB_ADDRESS_CORNERS ? 1 / (float) (1 << level)
                                                     : (float) extent / shading->base_size[axis];
      const TbDoubles *s = ellipses->question->at.st[axis];
      TbFloats centre = narrow ((TbDoubles[]){ s[0] * extent - 0.5, s[1] * extent - 0.5 });

      nearest[axis] = round_floats (clamp (centre, -0x1p21F, 0x1p21F));
      past[axis] = clamp (centre - nearest[axis], -1, 1);
      TB_EACH (direction, 2)
        d[direction][axis] = ellipses->axes[direction][axis] * scale;
    }

  TbFloats uu = d[0][0] * d[0][0] + d[1][0] * d[1][0] + 1;
  TbFloats vv = d[0][1] * d[0][1] + d[1][1] * d[1][1] + 1;
  TbFloats uv = d[0][0] * d[0][1] + d[1][0] * d[1][1];
  TbFloats inverse_area = 1 / max (uu * vv - uv * uv, floats (1));
  TbFloats rim_width = 0.02F + min (ellipses->spread, floats (0.25F));
  int radii[2] = { find_radius (square_root (uu * (1 + rim_width)) - 0.5F, search->lanes),
                   find_radius (square_root (vv * (1 + rim_width)) - 0.5F, search->lanes) };
  TbColors sum = { 0 };
  TbFloats total = floats (0);
  TbFloats rim = floats (0); /* the weight that rounding may put in or out of the ellipse */
  TbCoordinates at;

  for (int j = -radii[1]; j <= radii[1]; j++)
    {
      move_to_texel (shading, addressing, 1, size[1], nearest[1] + (float) j, &at);
      for (int i = -radii[0]; i <= radii[0]; i++)
        {
          TbFloats u = (float) i - past[0];
          TbFloats v = (float) j - past[1];
          TbFloats r2 = (vv * u * u - 2 * uv * u * v + uu * v * v) * inverse_area;
          TbInts is_read = search->lanes & (r2 < 1 + rim_width);
          TbFloats weight = keep (r2 < 1, weigh_gaussian (r2));
          TbColors texel;

          if (!any (is_read))
            continue;

          move_to_texel (shading, addressing, 0, size[0], nearest[0] + (float) i, &at);
          read_level (shading, search->level, TB_FILTER_NEAREST, &at, &texel);
          include_range (&search->texels, is_read, &texel, &texel);
          TB_EACH (c, 4)
            sum.c[c] += weight * texel.c[c];
          total += weight;
          rim += keep (is_read & (r2 > 1 - rim_width), weigh_gaussian (floats (1)));
        }
    }

  TB_EACH (c, 4)
    sum.c[c] /= total;

  TbBounds average = add_margin ((TbBounds){ sum, sum }, &search->texels, rim / total);
  include_range (&search->averages, search->lanes & (total > 0), &average.low, &average.high);
}

/* Reads at `offset` times an axis from the centre. A nearest filter is read at each corner of the
 * coordinates' tolerance, since a probe may fall on a tie. */
TB_INLINE void
read_probe (const TbShading *shading, const TbTolerance *tolerance, const TbEllipses *ellipses,
            const TbFloats along[2], TbFloats offset, TbFilter filter, TbLevelSearch *search, TbColors *color)
{
  for (int corner = 0; corner < (filter == TB_FILTER_NEAREST ? 4 : 1); corner++)
    {
      TbCoordinates at = ellipses->question->at;

      TB_EACH (axis, 2)
        {
          TbFloats by = clamp (offset * along[axis] * (1 / shading->base_size[axis]), -1e6F, 1e6F);
          TbFloats reach = ellipses->question->reach[axis]
                           + tolerance->texels / (search->scale[axis] * shading->base_size[axis]);

          shift_axis (&at, axis,
                      filter == TB_FILTER_LINEAR ? by
                      : corner >> axis & 1       ? by + reach
                                                 : by - reach);
        }
      read_level (shading, search->level, filter, &at, color);
      include_range (&search->texels, search->lanes, color, color);
      if (filter == TB_FILTER_NEAREST)
        include_range (&search->averages, search->lanes, color, color);
    }
}

/* Pairs of probes along each axis that a driver could take for the longest, a quarter of a texel apart. A
 * probe stands for at least half of the minor axis, so the last stops that much short of the end. */
static void
try_probes (const TbShading *shading, const TbTolerance *tolerance, const TbEllipses *ellipses,
            TbFilter filter, TbLevelSearch *search)
{
  TbFloats longer = max (ellipses->lengths[0], ellipses->lengths[1]);

  for (int k = 0; k < 3; k++)
    {
      TbInts lanes = search->lanes & (ellipses->lengths[k] >= (0.9F - ellipses->spread) * longer);
      TbFloats span = 1 - ellipses->minor / 2 / max (ellipses->lengths[k], floats (1e-12F));
      TbFloats counts = -floor_floats (-clamp (
          2 * span * ellipses->lengths[k] * max (search->scale[0], search->scale[1]), 1, TB_MAX_RADIUS));
      int most = find_radius (counts, lanes);

      for (int i = 1; i <= most; i++)
        {
          TbFloats offset = keep (lanes, min ((float) i / counts, floats (1)) * span / 2);
          TbColors pair[2];

          for (int side = 0; side < 2; side++)
            read_probe (shading, tolerance, ellipses, ellipses->axes[k], side ? offset : -offset, filter,
                        search, &pair[side]);
          TB_EACH (c, 4)
            pair[0].c[c] = (pair[0].c[c] + pair[1].c[c]) / 2;
          include_range (&search->averages, lanes, &pair[0], &pair[0]);
        }
    }
}

/* Widens `bounds` by what one level can give, and returns the lanes in which too little of it was searched.
 */
TB_INLINE TbInts
bound_level (const TbShading *shading, const TbTolerance *tolerance, TbSearch extent,
             const TbEllipses *ellipses, int level, TbInts lanes, TbBounds *bounds)
{
  const TbImage *image = shading->texture->levels[level];
  TbLevelSearch search = {
    .level = image,
    .lanes = lanes,
    .scale = { floats ((float) image->width / shading->base_size[0]),
               floats ((float) image->height / shading->base_size[1]) },
    .texels = empty_bounds (),
    .averages = empty_bounds (),
  };
  int n_addressings = is_addressed_exactly (shading, level) ? 1 : TB_N_ADDRESSINGS;
  gboolean may_be_nearest = shading->min_filter == TB_FILTER_NEAREST
                            || (shading->scene->sampler.mag_filter == TB_FILTER_NEAREST
                                && level == shading->scene->sampler.base_level);
  TbColors centre;

  read_probe (shading, tolerance, ellipses, ellipses->axes[0], floats (0), TB_FILTER_LINEAR, &search,
              &centre);
  include_range (&search.averages, lanes, &centre, &centre);

  /* On the last level, softpipe gives up and takes the nearest texel. */
  if (level == shading->last_level)
    read_probe (shading, tolerance, ellipses, ellipses->axes[0], floats (0), TB_FILTER_NEAREST, &search,
                &centre);
  for (int addressing = 0; addressing < n_addressings; addressing++)
    try_ewa (shading, ellipses, level, addressing, &search);
  if (extent == TB_SEARCH_ALL)
    try_probes (shading, tolerance, ellipses, TB_FILTER_LINEAR, &search);
  if (extent == TB_SEARCH_ALL && may_be_nearest)
    try_probes (shading, tolerance, ellipses, TB_FILTER_NEAREST, &search);

  /* A shift by some share of a texel changes an average by at most that share of the contrast. */
  TbFloats doubt = ellipses->spread + 2 * tolerance->texels
                   + ellipses->question->reach[0] * (float) image->width
                   + ellipses->question->reach[1] * (float) image->height;
  TbBounds found = add_margin (search.averages, &search.texels, TB_FILTER_TOLERANCE + doubt);

  include_range (bounds, lanes, &found.low, &found.high);
  return lanes
         & ~((doubt < 1) & (ellipses->lengths[2] * max (search.scale[0], search.scale[1]) <= TB_MAX_RADIUS));
}

/* The same for all the levels that a driver may use. The suggested method's λ goes down to that of half the
 * minor axis, as far as the limit lets it, while llvmpipe's EWA takes the shorter derivative whatever the
 * limit. A driver that takes fewer probes goes up to the major axis. The quick search
 * keeps to the shorter derivative. */
static __attribute__ ((noinline)) void
bound_anisotropy (const TbShading *shading, const TbTolerance *tolerance, TbSearch extent,
                  const TbBatch *batch, int vector, TbQuestion *question, TbBounds *bounds)
{
  TbEllipses ellipses =
      find_ellipses (shading, tolerance, get_x (batch, vector), get_y (batch, vector), question);
  TbFloats shorter = min (ellipses.lengths[0], ellipses.lengths[1]);
  TbFloats longer = max (ellipses.lengths[0], ellipses.lengths[1]);
  TbFloats least =
      min (shorter, max (longer / (float) shading->scene->sampler.anisotropy, ellipses.minor / 2));
  TbFloats rhos[2] = { least * max (1 - ellipses.spread, floats (0.25F)),
                       ellipses.lengths[2] * (1 + ellipses.spread) };
  TbFloats levels[2];
  int first = 0;
  int last = 0;

  TB_EACH (end, 2)
    {
      TbFloats lambda = extent == TB_SEARCH_ALL ? find_lambda (shading, log2_floats (rhos[end]))
                                                      + (end ? tolerance->lod : -tolerance->lod)
                                                : floor_floats (find_lambda (shading, log2_floats (shorter)));

      levels[end] = clamp (lambda + (float) shading->scene->sampler.base_level, (float) shading->first_level,
                           (float) shading->last_level);
    }
  find_range (&levels[0], &levels[1], 1, &first, &last);
  for (int level = first; level <= last; level++)
    question->is_too_wide |=
        bound_level (shading, tolerance, extent, &ellipses, level,
                     (levels[0] < (float) (level + 1)) & (levels[1] > (float) (level - 1)), bounds);
}
