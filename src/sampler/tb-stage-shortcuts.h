/* What an imitated GPU does between the stages. The reference never comes here. */
#pragma once

#include "sampler/tb-stage-filter.h"

/* Keeps a difference across the horizon finite when it is squared. */
#define TB_LONGEST_STEP 1e15F

TB_INLINE TbFootprint
estimate_footprint (const TbShading *shading, TbFloats x, TbFloats y)
{
  TbCoordinates at;
  TbFootprint footprint;

  /* Without perspective, differences are the derivatives. */
  if (!shading->shortcuts->shares_lod || shading->is_affine)
    return find_given_footprint (shading, x, y, find_coordinates (shading, x, y, &at));

  difference_block (shading, x, y, shading->has_jumps, &footprint);
  TB_EACH (direction, 2)
    TB_EACH (axis, 2)
      footprint.d[direction][axis] = clamp (footprint.d[direction][axis], -TB_LONGEST_STEP, TB_LONGEST_STEP);
  return footprint;
}

TB_INLINE TbFloats
estimate_rho_squared (const TbShading *shading, const TbFootprint *footprint, TbProbes *probes)
{
  TbFloats exact = find_rho_squared (shading, footprint, probes);
  TbFloats largest = floats (0);

  if (!shading->shortcuts->largest_step)
    return exact;

  TB_EACH (direction, 2)
    TB_EACH (axis, 2)
      largest = max (largest, absolute (footprint->d[direction][axis]));
  if (shading->scene->sampler.anisotropy > 1)
    largest /= probes->count;
  return largest * largest;
}

/* A float's bits, read as a number with the point after the exponent, are that straight line. */
TB_INLINE TbFloats
estimate_log2 (const TbShortcuts *shortcuts, TbFloats value)
{
  return shortcuts->straight_log ? to_floats ((TbInts) value - 0x3f800000) * 0x1p-23F : log2_floats (value);
}

/* A whole place stays as it is, and with it the choice between magnifying and minifying. */
TB_INLINE TbFloats
snap_place (const TbShortcuts *shortcuts, TbFloats place)
{
  float steps = (float) (1 << shortcuts->weight_bits);

  if (shortcuts->is_brilinear)
    {
      TbFloats whole = round_floats (place - 0.5F);

      place = whole + clamp (2 * (place - whole) - 0.5F, 0, 1);
    }
  return shortcuts->weight_bits ? round_floats (place * steps) / steps : place;
}

/* Replaces the levels and probes that locate_samples() has chosen. */
TB_INLINE void
estimate_levels (const TbShading *shading, const TbBatch *batch, TbSamples *samples)
{
  for (int v = 0; v < samples->n_vectors; v++)
    {
      TbFootprint footprint = estimate_footprint (shading, get_x (batch, v), get_y (batch, v));
      TbFloats rho_squared = estimate_rho_squared (shading, &footprint, &samples->probes[v]);
      TbFloats lambda = find_lambda (shading, 0.5F * estimate_log2 (shading->shortcuts, rho_squared));

      samples->places[v] = snap_place (shading->shortcuts, find_place (shading, lambda));
    }
  find_range (samples->places, samples->places, samples->n_vectors, &samples->first_step,
              &samples->last_step);
}

/* As add_step(). Rounding u to a fraction of a texel is rounding the weights. */
static void
add_step_inexactly (const TbShading *restrict shading, int step, const TbCoordinates *reduced,
                    const TbFloats *shares, int n_vectors, TbSums *restrict sums)
{
  const TbShortcuts *shortcuts = shading->shortcuts;
  const TbImage *level = shading->texture->levels[level_of_step (shading, step)];
  gboolean rounds = shortcuts->weight_bits && filter_of_step (shading, step) == TB_FILTER_LINEAR;
  TbCoordinates moved[TB_BATCH_VECTORS];

  TB_EACH (axis, 2)
    {
      double size = axis ? level->height : level->width;
      double steps = size * (1 << shortcuts->weight_bits);

      for (int v = 0; v < n_vectors; v++)
        TB_EACH (half, 2)
          {
            TbDoubles s = reduced[v].st[axis][half] + shortcuts->shift / size;

            moved[v].st[axis][half] =
                reduce_coordinate (shading->wrap[axis], rounds ? round_doubles (s * steps) / steps : s);
          }
    }
  add_step (shading, step, moved, shares, n_vectors, sums);
}
