/* The positions and levels that a sampler's tolerances allow, and each channel's least and greatest value on
 * one level. They come from running the stages that draw over the box that the coordinates may stray in. */
#pragma once

#include "sampler/tb-stage-filter.h"

/* The most points tried along one side of a box. */
#define TB_MAX_GRID 8
#define TB_UNBOUNDED 1e9F

typedef struct
{
  TbColors low, high;
} TbBounds;

TB_INLINE TbBounds
empty_bounds (void)
{
  return (TbBounds){ .low = { { floats (255), floats (255), floats (255), floats (255) } } };
}

TB_INLINE void
include_range (TbBounds *bounds, TbInts lanes, const TbColors *low, const TbColors *high)
{
  TB_EACH (c, 4)
    {
      bounds->low.c[c] = min (choose (lanes, low->c[c], floats (255)), bounds->low.c[c]);
      bounds->high.c[c] = max (keep (lanes, high->c[c]), bounds->high.c[c]);
    }
}

/* One vector of the batch, and how far each of its pixels may stray. */
typedef struct
{
  TbCoordinates at;
  TbFloats reach[2]; /* in s and t, besides the tolerance in texels */
  TbUints behind;
  TbBounds target;      /* the observed pixel, give or take the tolerance in codes */
  TbInts switches_late; /* it may be magnified, though λ is above 0 */
  TbInts is_admitted;
  TbInts is_too_wide;
} TbQuestion;

/* OpenGL 4.6, section 8.14.1: ρ is at least the largest derivative. It gives two upper limits: the largest of
 * u plus the largest of v, and √2 times the larger sum along x or y, which the ellipse's major axis is
 * within. `noise` is the error of each, in texels. */
TB_INLINE void
widen_rho (const TbShading *shading, const TbQuestion *question, const TbFootprint *footprint,
           const TbFloats noise[2], TbFloats *least, TbFloats *most)
{
  TbFloats low[2];
  TbFloats high[2];

  TB_EACH (axis, 2)
    {
      TbFloats across = absolute (footprint->d[0][axis]);
      TbFloats down = absolute (footprint->d[1][axis]);

      low[axis] = high[axis] = max (across, down);
      if (shading->has_jumps)
        {
          /* Differences may be taken to either side, so one within a pixel of the jump may span it. */
          float size = shading->base_size[axis];
          TbInts is_near =
              distance_to_whole (&question->at, axis) <= (across + down) / size + question->reach[axis];

          low[axis] = choose (is_near, min (low[axis], size - low[axis]), low[axis]);
          high[axis] = choose (is_near, floats (size), high[axis]);
        }
    }

  *least = min (*least, max (max (low[0] - noise[0], low[1] - noise[1]), floats (0)));
  *most = max (*most, high[0] + noise[0] + high[1] + noise[1]);
  TB_EACH (direction, 2)
    *most = max (*most, (float) G_SQRT2
                            * (absolute (footprint->d[direction][0]) + noise[0]
                               + absolute (footprint->d[direction][1]) + noise[1]));
}

/* OpenGL ES 2.0, section 3.7.8: with these filters, minification starts at λ = ½. */
TB_INLINE gboolean
may_switch_late (const TbShading *shading)
{
  return shading->scene->profile == TB_PROFILE_ES2 && shading->scene->sampler.mag_filter == TB_FILTER_LINEAR
         && shading->min_filter == TB_FILTER_NEAREST && shading->mipmap != TB_MIPMAP_NONE;
}

TB_INLINE void
find_places (const TbShading *shading, const TbTolerance *tolerance, TbFloats x, TbFloats y,
             TbQuestion *question, const TbFloats noise[2], TbFloats *low, TbFloats *high)
{
  TbFloats least = floats (G_MAXFLOAT);
  TbFloats most = floats (0);

  /* A driver takes differences within a 2×2 block, so it may see the derivatives of any neighbour. */
  for (int corner = 0; corner < (shading->is_affine ? 1 : 4); corner++)
    {
      TbFloats near_x = x + (corner & 1 ? 1.0F : -1.0F);
      TbFloats near_y = y + (corner & 2 ? 1.0F : -1.0F);
      TbCoordinates at;
      TbFootprint footprint =
          find_footprint (shading, near_x, near_y, find_coordinates (shading, near_x, near_y, &at));

      widen_rho (shading, question, &footprint, noise, &least, &most);
    }

  TbFloats least_lambda = find_lambda (shading, log2_floats (least)) - tolerance->lod;

  if (may_switch_late (shading))
    question->switches_late = least_lambda <= 0.5F;
  *low = find_place (shading, least_lambda);
  *high = find_place (shading, find_lambda (shading, log2_floats (most)) + tolerance->lod);
}

TB_INLINE void
find_target (const TbShading *shading, const TbTolerance *tolerance, TbUints pixels, TbBounds *target)
{
  TB_EACH (c, 4)
    {
      TbFloats low = unpack_channel (pixels, c, FALSE) - tolerance->codes;
      TbFloats high = unpack_channel (pixels, c, FALSE) + tolerance->codes;
      gboolean is_encoded = shading->is_srgb && c < 3;

      target->low.c[c] = is_encoded ? decode_srgb (low) : low;
      target->high.c[c] = choose (high >= 255, floats (TB_UNBOUNDED), is_encoded ? decode_srgb (high) : high);
    }
}

TB_INLINE void
pose_question (const TbShading *shading, const TbTolerance *tolerance, const TbBatch *batch, int vector,
               TbQuestion *question, TbFloats *low, TbFloats *high)
{
  TbFloats x = get_x (batch, vector);
  TbFloats y = get_y (batch, vector);
  TbFloats inverse_q = find_coordinates (shading, x, y, &question->at);
  TbFootprint footprint = find_footprint (shading, x, y, inverse_q);
  TbFloats noise[2];

  TB_EACH (axis, 2)
    {
      float size = shading->base_size[axis];
      TbFloats rounding =
          tolerance->rounding / 2 * inverse_q
          * (tolerance->largest[axis] + absolute (narrow (question->at.st[axis])) * tolerance->largest[2]);

      noise[axis] = rounding * size;
      question->reach[axis] =
          rounding
          + (absolute (footprint.d[0][axis]) + absolute (footprint.d[1][axis])) * (tolerance->pixels / size)
          + absolute (narrow (question->at.st[axis])) * inverse_q * tolerance->q_error;
    }

  question->switches_late = ints (0);
  if (tolerance->estimates)
    find_places (shading, tolerance, x, y, question, noise, low, high);
  else
    {
      TbProbes probes;
      TbFootprint given = find_given_footprint (shading, x, y, inverse_q);
      TbFloats rho_squared = find_rho_squared (shading, &given, &probes);

      *low = *high = find_place (shading, find_lambda (shading, 0.5F * log2_floats (rho_squared)));
    }

  if (shading->has_shader && tolerance->moves)
    run_shader_on_box (shading, tolerance->jump_sides, &question->at, question->reach);
  else if (shading->has_shader)
    run_shader (shading, &question->at, 1);

  question->behind = (TbUints) ints ((int) shading->scene->background);
  if (shading->scene->background_checker)
    question->behind =
        (TbUints) choose_ints (((truncate_floats (x) ^ truncate_floats (y)) & TB_CHECKER_SIZE) != 0,
                               ints ((int) TB_CHECKER_ODD), ints ((int) TB_CHECKER_EVEN));
  question->is_admitted = question->is_too_wide = ints (0);
  find_target (shading, tolerance, ((const TbUints *) batch->pixels)[vector], &question->target);
}

/* The points to try along one side of a box, in texels from the sample: its two ends and the texel centres
 * between them. A filter has its extremes nowhere else. */
typedef struct
{
  TbFloats first; /* the texel centre at or before the box */
  TbFloats reach;
} TbSide;

TB_INLINE TbSide
find_side (const TbTolerance *tolerance, TbQuestion *question, int axis, int size, TbInts is_needed)
{
  const float widest = (TB_MAX_GRID - 2) / 2.0F;
  TbDoubles s[2] = { offset_from_whole (question->at.st[axis][0]),
                     offset_from_whole (question->at.st[axis][1]) };
  TbFloats past_centre = find_axis_taps (TB_FILTER_LINEAR, s, size).weight[1];
  TbFloats reach = tolerance->texels + question->reach[axis] * (float) size;

  question->is_too_wide |= is_needed & (reach > widest);
  reach = min (reach, floats (widest));
  return (TbSide){ round_floats (past_centre - reach - 0.5F) - past_centre, reach };
}

/* Moves to point `index` of the side, and returns the lanes in which that is a new point. */
TB_INLINE TbInts
move_along_side (const TbSide *side, int index, int axis, int size, TbCoordinates *at)
{
  shift_axis (at, axis,
              min (max (side->first + (float) index, -side->reach), side->reach) * (1 / (float) size));
  return side->first + (float) (index - 1) < side->reach;
}

/* Filters at `reduced` where `shares` is 1, and takes the results into the bounds. */
TB_INLINE void
widen_bounds (const TbShading *shading, int step, const TbCoordinates *reduced, const TbFloats *shares,
              int n_vectors, TbBounds *bounds)
{
  TbSums sums;

  clear_sums (shading, &sums, n_vectors);
  add_step (shading, step, reduced, shares, n_vectors, &sums);
  for (int v = 0; v < n_vectors; v++)
    if (any (shares[v] > 0))
      {
        TbColors color = resolve_sum (shading, sums.colors[v], &sums.border[v]);

        include_range (&bounds[v], shares[v] > 0, &color, &color);
      }
}

TB_INLINE void
bound_step (const TbShading *shading, const TbTolerance *tolerance, int step, TbQuestion *questions,
            const TbInts *is_needed, int n_vectors, TbBounds *bounds)
{
  const TbImage *level = shading->texture->levels[level_of_step (shading, step)];
  int grid = tolerance->moves ? TB_MAX_GRID : 1;
  TbSide sides[TB_BATCH_VECTORS][2];

  for (int v = 0; v < n_vectors; v++)
    {
      bounds[v] = empty_bounds ();
      for (int axis = 0; tolerance->moves && axis < 2; axis++)
        sides[v][axis] =
            find_side (tolerance, &questions[v], axis, axis ? level->height : level->width, is_needed[v]);
    }

  for (int point = 0; point < grid * grid; point++)
    {
      TbCoordinates reduced[TB_BATCH_VECTORS];
      TbFloats shares[TB_BATCH_VECTORS];
      TbInts is_used = ints (0);

      for (int v = 0; v < n_vectors; v++)
        {
          TbCoordinates at = questions[v].at;
          TbInts is_new = is_needed[v];

          if (tolerance->moves)
            is_new &= move_along_side (&sides[v][0], point % grid, 0, level->width, &at)
                      & move_along_side (&sides[v][1], point / grid, 1, level->height, &at);
          reduced[v] = reduce_coordinates (shading, at);
          shares[v] = keep (is_new, floats (1));
          is_used |= is_new;
        }

      if (any (is_used))
        widen_bounds (shading, step, reduced, shares, n_vectors, bounds);
      else if (point % grid == 0)
        break;
      else
        point += grid - 1 - point % grid;
    }
}
