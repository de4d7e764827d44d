/* The first stages: from a pixel to its coordinates, its footprint and its levels.
 * Section numbers are those of OpenGL 4.6. */
#pragma once

#include "sampler/tb-kernel.h"
#include "sampler/tb-lanes.h"

#define TB_BATCH_VECTORS (TB_BATCH_SIZE / TB_LANES)

/* s and t, indexed [axis][half]. Doubles keep a texel sharp a million repeats from the origin. */
typedef struct
{
  TbDoubles st[2][2];
} TbCoordinates;

/* How u and v change per pixel, in base-level texels. Indexed [x or y][u or v]. */
typedef struct
{
  TbFloats d[2][2];
} TbFootprint;

/* The samples that stand for a footprint: `count` of them along `along`, in base-level texels. */
typedef struct
{
  TbFloats count;
  TbFloats along[2];
} TbProbes;

TB_INLINE TbDoubles
evaluate (TbLinear f, TbDoubles x, TbDoubles y)
{
  return f.x * x + (f.y * y + f.c);
}

/* Turns the interpolated s and t into coordinates, and returns 1 / q. */
TB_INLINE TbDoubles
project (const TbShading *shading, TbDoubles q, TbDoubles st[2])
{
  if (shading->is_affine)
    return 1 - (TbDoubles){ 0 };

  /* Snapping can give a patch a pixel that lies a hair beyond the horizon. */
  TbDoubles inverse = 1 / max_doubles (q, 1e-9 - (TbDoubles){ 0 });
  TB_EACH (axis, 2)
    st[axis] *= inverse;
  return inverse;
}

/* Returns 1 / q. */
TB_INLINE TbFloats
find_coordinates (const TbShading *shading, TbFloats xs, TbFloats ys, TbCoordinates *at)
{
  TbDoubles inverse[2];

  TB_EACH (half, 2)
    {
      TbDoubles x = widen (xs, half);
      TbDoubles y = widen (ys, half);
      TbDoubles st[2] = { evaluate (shading->st[0], x, y), evaluate (shading->st[1], x, y) };

      inverse[half] = project (shading, evaluate (shading->q, x, y), st);
      TB_EACH (axis, 2)
        at->st[axis][half] = st[axis];
    }
  return shading->is_affine ? floats (1) : narrow (inverse);
}

TB_INLINE TbFootprint
find_footprint (const TbShading *shading, TbFloats x, TbFloats y, TbFloats inverse_q)
{
  TbFloats other[2] = { y, x };
  TbFootprint footprint;

  TB_EACH (direction, 2)
    TB_EACH (axis, 2)
      footprint.d[direction][axis] =
          (shading->slope[direction][axis] * other[direction] + shading->constant[direction][axis])
          * (inverse_q * inverse_q);
  return footprint;
}

/* Exact at powers of two, and within 2.1e-6 between them. */
TB_INLINE TbFloats
log2_floats (TbFloats value)
{
  TbInts bits = (TbInts) absolute (value);
  TbFloats m = (TbFloats) ((bits & 0x007fffff) | 0x3f800000) - 1;
  TbFloats m2 = m * m;

  return to_floats ((bits >> 23) - 127)
         + m
               * ((1.44255314F - 0.718281778F * m) + m2 * (0.458270068F - 0.27953647F * m)
                  + m2 * m2 * (0.123449795F - 0.0264568174F * m));
}

TB_INLINE TbFloats
round_floats (TbFloats value)
{
  return (value + 0x1.8p23F) - 0x1.8p23F;
}

/* ρ² (section 8.14.1). With anisotropy it is that of one probe, by the method that section 8.14 suggests. */
TB_INLINE TbFloats
find_rho_squared (const TbShading *shading, const TbFootprint *footprint, TbProbes *probes)
{
  const TbFloats (*d)[2] = footprint->d;
  TbFloats px2 = d[0][0] * d[0][0] + d[0][1] * d[0][1];
  TbFloats py2 = d[1][0] * d[1][0] + d[1][1] * d[1][1];
  TbFloats longer = max (px2, py2);

  if (shading->scene->sampler.anisotropy == 1)
    return longer;

  /* The count is the ratio's ceiling. The margin keeps rounding from adding a probe at a whole ratio. */
  TbFloats ratio = square_root (longer / min (px2, py2));
  probes->count = round_floats (clamp (ratio + 0.49999F, 1, (float) shading->scene->sampler.anisotropy));
  probes->along[0] = choose (px2 > py2, d[0][0], d[1][0]);
  probes->along[1] = choose (px2 > py2, d[0][1], d[1][1]);
  return longer / (probes->count * probes->count);
}

/* λ from log2 ρ (section 8.14.1). It is rounded to 2^-16, so that a λ which is exactly 0 or a half in exact
 * arithmetic is so here too. */
TB_INLINE TbFloats
find_lambda (const TbShading *shading, TbFloats log2_rho)
{
  const TbScene *scene = shading->scene;
  TbFloats lambda = (log2_rho + (float) scene->sampler.lod_bias + 192) - 192;

  return clamp (lambda, (float) scene->sampler.min_lod, (float) scene->sampler.max_lod);
}

/* Where a sample lies in the pyramid (section 8.14.3): a whole level, or between two that it blends.
 * The place one below the base level stands for magnification. */
TB_INLINE TbFloats
find_place (const TbShading *shading, TbFloats lambda)
{
  float base = (float) shading->scene->sampler.base_level;
  TbFloats place = min (base + lambda, floats ((float) shading->last_level));

  /* ceil (place + ½) − 1: a tie goes to the sharper level. */
  if (shading->mipmap == TB_MIPMAP_NEAREST)
    place = round_floats (place - 0x1p-17F);
  return choose (lambda <= 0, floats (base - 1), place);
}

/* How much of a sample at `place` comes from the whole place `step`. */
TB_INLINE TbFloats
find_share (TbFloats place, int step)
{
  return max (1 - absolute (place - (float) step), floats (0));
}

TB_INLINE int
level_of_step (const TbShading *shading, int step)
{
  return MAX (step, shading->first_level);
}

TB_INLINE TbFilter
filter_of_step (const TbShading *shading, int step)
{
  return step < shading->scene->sampler.base_level ? shading->scene->sampler.mag_filter : shading->min_filter;
}

/* Moves coordinates by a fraction of a texture. */
TB_INLINE void
shift_axis (TbCoordinates *at, int axis, TbFloats by)
{
  TB_EACH (half, 2)
    at->st[axis][half] += widen (by, half);
}

/* Moves coordinates to probe `index`, and returns its weight: none in lanes with fewer probes. */
TB_INLINE TbFloats
move_to_probe (const TbShading *shading, const TbProbes *probes, int index, TbCoordinates *at)
{
  TbFloats offset = (float) (index + 1) / (probes->count + 1) - 0.5F;

  shift_axis (at, 0, offset * probes->along[0] * (1 / shading->base_size[0]));
  shift_axis (at, 1, offset * probes->along[1] * (1 / shading->base_size[1]));
  return keep (probes->count > (float) index, 1 / probes->count);
}
