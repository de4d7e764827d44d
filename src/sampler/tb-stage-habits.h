/* What an engine's shader does to the coordinates and their derivatives before the sampler sees them. */
#pragma once

#include "sampler/tb-stage-taps.h"

#define TB_LARGEST_HALF 65504.0F

/* To the nearest 16-bit float, and on a tie to the even one. */
TB_INLINE TbFloats
round_to_half (TbFloats value)
{
  TbFloats finite = clamp (value, -TB_LARGEST_HALF, TB_LARGEST_HALF);
  TbFloats binade = max (keep (ints (0x7f800000), finite), floats (0x1p-14F));
  TbFloats shift = binade * 0x1.8p13F;

  return (finite + shift) - shift;
}

TB_INLINE void
set_axis (TbCoordinates *at, int axis, TbFloats value)
{
  TB_EACH (half, 2)
    at->st[axis][half] = widen (value, half);
}

/* The margin keeps a coordinate that is whole in exact arithmetic from rounding down. */
TB_INLINE TbDoubles
floor_doubles (TbDoubles value)
{
  return round_doubles (value - (0.5 - 0x1p-40));
}

/* It may be a hair below 0. */
TB_INLINE TbDoubles
find_fraction (TbDoubles value)
{
  return value - floor_doubles (value);
}

static __attribute__ ((noinline, unused)) void
run_shader (const TbShading *shading, TbCoordinates *at, int n_vectors)
{
  for (int v = 0; shading->scene->uv_precision == TB_UV_HALF && v < n_vectors; v++)
    TB_EACH (axis, 2)
      set_axis (&at[v], axis, round_to_half (narrow (at[v].st[axis])));
  for (int v = 0; shading->scene->shader_wrap != TB_SHADER_WRAP_OFF && v < n_vectors; v++)
    TB_EACH (axis, 2)
      TB_EACH (half, 2)
        at[v].st[axis][half] = clamp_doubles (find_fraction (at[v].st[axis][half]), 0, 1);
}

/* The lower row of each pixel's 2×2 block. Blocks count from the frame's lower left. */
TB_INLINE TbInts
find_block_row (const TbShading *shading, TbFloats y)
{
  int last_row = shading->scene->size[1] - 1;

  return last_row - ((last_row - truncate_floats (y + 0.5F)) & ~1);
}

/* Hardware takes differences within those blocks. Like Mesa, this takes one set for each, from its lower left
 * pixel. */
TB_INLINE void
difference_block (const TbShading *shading, TbFloats xs, TbFloats ys, gboolean of_fractions,
                  TbFootprint *footprint)
{
  const TbLinear *f = shading->st;
  TbFloats left = to_floats (truncate_floats (xs + 0.5F) & ~1);
  TbFloats bottom = to_floats (find_block_row (shading, ys));
  TbDoubles d[2][2][2]; /* [direction][axis][half] */

  TB_EACH (half, 2)
    {
      TbDoubles x = widen (left, half);
      TbDoubles y = widen (bottom, half);
      TbDoubles q = evaluate (shading->q, x, y);
      TbDoubles first[2] = { evaluate (f[0], x, y), evaluate (f[1], x, y) };
      TbDoubles right[2] = { first[0] + f[0].x, first[1] + f[1].x };
      TbDoubles above[2] = { first[0] - f[0].y, first[1] - f[1].y };

      project (shading, q, first);
      project (shading, q + shading->q.x, right);
      project (shading, q - shading->q.y, above);
      TB_EACH (axis, 2)
        {
          TbDoubles from = of_fractions ? find_fraction (first[axis]) : first[axis];

          d[0][axis][half] = (of_fractions ? find_fraction (right[axis]) : right[axis]) - from;
          d[1][axis][half] = from - (of_fractions ? find_fraction (above[axis]) : above[axis]);
        }
    }

  TB_EACH (direction, 2)
    TB_EACH (axis, 2)
      footprint->d[direction][axis] = narrow (d[direction][axis]) * shading->base_size[axis];
}

static __attribute__ ((noinline, unused)) void
difference_fractions (const TbShading *shading, const TbFloats *xs, const TbFloats *ys,
                      TbFootprint *footprint)
{
  difference_block (shading, *xs, *ys, TRUE, footprint);
}

/* The footprint that the sampler is given, which is the true one unless the shader's fraction breaks it. */
TB_INLINE TbFootprint
find_given_footprint (const TbShading *shading, TbFloats x, TbFloats y, TbFloats inverse_q)
{
  if (G_LIKELY (!shading->has_jumps))
    return find_footprint (shading, x, y, inverse_q);

  TbFloats position[2] = { x, y };
  TbFootprint footprint;

  difference_fractions (shading, &position[0], &position[1], &footprint);
  return footprint;
}

TB_INLINE TbFloats
distance_to_whole (const TbCoordinates *at, int axis)
{
  TbDoubles past[2] = { offset_from_whole (at->st[axis][0]), offset_from_whole (at->st[axis][1]) };

  return absolute (narrow (past));
}

/* Where the shader takes a box that reaches `reach` from `at`. The fraction's jump would cut it in two, so a
 * bit of `sides` for each axis chooses the upper part or the lower. */
TB_INLINE void
run_shader_on_box (const TbShading *shading, guint sides, TbCoordinates *at, TbFloats reach[2])
{
  TB_EACH (axis, 2)
    {
      if (shading->scene->uv_precision == TB_UV_HALF)
        {
          TbFloats low = round_to_half (narrow (at->st[axis]) - reach[axis]);
          TbFloats high = round_to_half (narrow (at->st[axis]) + reach[axis]);

          set_axis (at, axis, (low + high) / 2);
          reach[axis] = (high - low) / 2;
        }
      if (shading->scene->shader_wrap != TB_SHADER_WRAP_OFF)
        TB_EACH (half, 2)
          at->st[axis][half] -= floor_doubles (
              at->st[axis][half] + widen (sides >> axis & 1 ? reach[axis] : -reach[axis], half));
    }
}
