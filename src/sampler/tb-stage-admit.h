/* Could some permitted sampler have drawn this pixel? The question is the conformance suite's.
 *
 * Between two levels, each channel's bounds are linear in the blend weight, so one weight that suits all four
 * channels is found by intersecting intervals. */
#pragma once

#include "sampler/tb-stage-tolerance.h"

/* Narrows [*from, *to] to where the line from `start` at 0 to `end` at 1 is not above zero. */
TB_INLINE void
keep_below_zero (TbFloats start, TbFloats end, TbFloats *from, TbFloats *to)
{
  TbFloats crossing = start / (start - end);

  *from = choose (start > 0, choose (end > 0, floats (2), max (crossing, *from)), *from);
  *to = choose ((end > 0) & (start <= 0), min (crossing, *to), *to);
}

/* Whether, somewhere between the two ends, the bounds meet the target in all four channels at once. */
TB_INLINE TbInts
meets_target (const TbBounds ends[2], const TbBounds *target)
{
  TbFloats from = floats (0);
  TbFloats to = floats (1);

  TB_EACH (c, 4)
    {
      keep_below_zero (ends[0].low.c[c] - target->high.c[c], ends[1].low.c[c] - target->high.c[c], &from,
                       &to);
      keep_below_zero (target->low.c[c] - ends[0].high.c[c], target->low.c[c] - ends[1].high.c[c], &from,
                       &to);
    }
  return from <= to;
}

/* A cutout either keeps the colour, or leaves the background; an alpha near the cutoff allows both. */
TB_INLINE TbInts
meets_cutout (const TbShading *shading, const TbTolerance *tolerance, const TbBounds ends[2],
              const TbQuestion *question)
{
  float cutoff = (float) shading->scene->cutoff * 255;
  TbBounds kept = question->target;
  TbBounds dropped;
  TbInts shows_background = ints (-1);

  TB_EACH (c, 4)
    {
      TbFloats behind = unpack_channel (question->behind, c, shading->is_srgb);

      shows_background &= (behind >= kept.low.c[c]) & (behind <= kept.high.c[c]);
      dropped.low.c[c] = floats (-TB_UNBOUNDED);
      dropped.high.c[c] = floats (c < 3 ? TB_UNBOUNDED : cutoff + tolerance->codes);
    }

  TbInts is_opaque = kept.high.c[3] >= 255;
  kept.low.c[3] = floats (cutoff - tolerance->codes);
  return (is_opaque & meets_target (ends, &kept)) | (shows_background & meets_target (ends, &dropped));
}

TB_INLINE TbBounds
mix_bounds (const TbBounds *sharper, const TbBounds *softer, TbFloats weight)
{
  TbBounds mixed;

  TB_EACH (c, 4)
    {
      mixed.low.c[c] = sharper->low.c[c] * (1 - weight) + softer->low.c[c] * weight;
      mixed.high.c[c] = sharper->high.c[c] * (1 - weight) + softer->high.c[c] * weight;
    }
  return mixed;
}

/* A sample's bounds as they land in the frame, on a pixel between `low_behind` and `high_behind`. */
TB_INLINE TbBounds
blend_bounds (const TbShading *shading, TbBounds mixed, TbUints low_behind, TbUints high_behind)
{
  if (shading->blend == TB_BLEND_OFF || shading->blend == TB_BLEND_CUTOUT)
    return mixed;

  /* Blending rises with the colour, and is linear in alpha. */
  TbBounds crossed = mixed;
  crossed.low.c[3] = mixed.high.c[3];
  crossed.high.c[3] = mixed.low.c[3];

  TbColors lows[2] = { blend_colors (shading, mixed.low, low_behind),
                       blend_colors (shading, crossed.low, low_behind) };
  TbColors highs[2] = { blend_colors (shading, mixed.high, high_behind),
                        blend_colors (shading, crossed.high, high_behind) };
  TB_EACH (c, 4)
    {
      mixed.low.c[c] = min (lows[0].c[c], lows[1].c[c]);
      mixed.high.c[c] = max (highs[0].c[c], highs[1].c[c]);
    }
  return mixed;
}

TB_INLINE TbInts
meets_between (const TbShading *shading, const TbTolerance *tolerance, const TbBounds *sharper,
               const TbBounds *softer, TbFloats from, TbFloats to, const TbQuestion *question)
{
  /* Straight blending multiplies colour by alpha. Eight chords follow that curve to within a code. */
  int n_chords = shading->blend == TB_BLEND_STRAIGHT && any (from != to) ? 8 : 1;
  TbInts is_met = ints (0);
  TbBounds ends[2];

  for (int i = 0; i <= n_chords; i++)
    {
      TbBounds mixed = mix_bounds (sharper, softer, from + (to - from) * ((float) i / (float) n_chords));

      ends[i % 2] = blend_bounds (shading, mixed, question->behind, question->behind);
      if (i > 0)
        is_met |= shading->blend == TB_BLEND_CUTOUT ? meets_cutout (shading, tolerance, ends, question)
                                                    : meets_target (ends, &question->target);
    }
  return is_met;
}

TB_INLINE void
include_between (TbBounds *hull, TbInts lanes, const TbBounds *sharper, const TbBounds *softer, TbFloats from,
                 TbFloats to)
{
  TB_EACH (end, 2)
    {
      TbBounds mixed = mix_bounds (sharper, softer, end ? to : from);

      include_range (hull, lanes, &mixed.low, &mixed.high);
    }
}

/* Poses the batch's questions and goes through the levels that each may read. With `hulls`, it widens those
 * by every colour found; with NULL, it looks for the questions' targets. */
static void
search_levels (const TbShading *shading, const TbTolerance *tolerance, const TbBatch *batch,
               TbQuestion *questions, TbBounds *hulls)
{
  int n_vectors = count_vectors (batch);
  int base = shading->scene->sampler.base_level;
  TbFloats lows[TB_BATCH_VECTORS];
  TbFloats highs[TB_BATCH_VECTORS];
  TbBounds bounds[2][TB_BATCH_VECTORS];
  int first = 0;
  int last = 0;

  if (n_vectors < 1)
    return;

  for (int v = 0; v < n_vectors; v++)
    pose_question (shading, tolerance, batch, v, &questions[v], &lows[v], &highs[v]);
  find_range (lows, highs, n_vectors, &first, &last);
  if (may_switch_late (shading))
    first = base - 1;

  for (int step = first; step <= last; step++)
    {
      gboolean blends = shading->mipmap == TB_MIPMAP_LINEAR && step > MAX (first, base);
      TbBounds *softer = bounds[step & 1];
      const TbBounds *sharper = blends ? bounds[~step & 1] : softer;
      float before = (float) (step - 1);
      TbInts is_needed[TB_BATCH_VECTORS];
      TbFloats starts[TB_BATCH_VECTORS];

      for (int v = 0; v < n_vectors; v++)
        {
          starts[v] = step < base ? choose (questions[v].switches_late, floats (before), lows[v]) : lows[v];
          is_needed[v] = ~questions[v].is_admitted & (starts[v] < before + 2) & (highs[v] > before);
        }
      bound_step (shading, tolerance, step, questions, is_needed, n_vectors, softer);

      for (int v = 0; v < n_vectors; v++)
        {
          TbInts is_open =
              is_needed[v] & (starts[v] <= before + 1) & (blends ? ints (-1) : highs[v] >= before + 1);
          TbFloats from = blends ? clamp (lows[v] - before, 0, 1) : floats (1);
          TbFloats to = blends ? clamp (highs[v] - before, 0, 1) : floats (1);

          if (hulls)
            include_between (&hulls[v], is_open, &sharper[v], &softer[v], from, to);
          else if (any (is_open))
            questions[v].is_admitted |=
                is_open
                & meets_between (shading, tolerance, &sharper[v], &softer[v], from, to, &questions[v]);
        }
    }
}

static void
admit (const TbShading *shading, const TbTolerance *tolerance, TbBatch *batch,
       TbAdmission answers[TB_BATCH_SIZE])
{
  TbQuestion questions[TB_BATCH_VECTORS];

  pad_batch (batch);
  search_levels (shading, tolerance, batch, questions, NULL);
  for (int i = 0; i < batch->count; i++)
    {
      const TbQuestion *question = &questions[i / TB_LANES];

      answers[i] = question->is_admitted[i % TB_LANES]   ? TB_ADMITTED
                   : question->is_too_wide[i % TB_LANES] ? TB_TOO_WIDE
                                                         : TB_REFUSED;
    }
}
