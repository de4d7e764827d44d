/* Runs the stages over a batch. The work goes level by level, so that a level's size and address are the same
 * in every lane; a lane that does not read the level has no share in it and adds an exact zero. */
#pragma once

#include "sampler/tb-stage-color.h"
#include "sampler/tb-stage-habits.h"

/* A level of this many texels stays in a processor's second cache. */
#define TB_CACHED_TEXELS 65536

/* What a batch has gathered so far. */
typedef struct
{
  TbColors colors[TB_BATCH_VECTORS];
  TbFloats border[TB_BATCH_VECTORS];
} TbSums;

/* The taps of one vector on one level: lower left, lower right, upper left, upper right. */
typedef struct
{
  TbInts offsets[4];
  TbFloats weights[4];
  int vector;
  gboolean are_pairs; /* each right tap follows its left one in memory, and needs no offset */
} TbTaps;

TB_INLINE int
count_vectors (const TbBatch *batch)
{
  return (batch->count + TB_LANES - 1) / TB_LANES;
}

TB_INLINE TbFloats
get_x (const TbBatch *batch, int vector)
{
  return ((const TbFloats *) batch->x)[vector];
}

TB_INLINE TbFloats
get_y (const TbBatch *batch, int vector)
{
  return ((const TbFloats *) batch->y)[vector];
}

TB_INLINE int
count_taps (TbFilter filter)
{
  return filter == TB_FILTER_LINEAR ? 4 : 1;
}

TB_INLINE void
clear_sums (const TbShading *shading, TbSums *sums, int n_vectors)
{
  memset (sums->colors, 0, n_vectors * sizeof *sums->colors);
  if (shading->reads_border)
    memset (sums->border, 0, n_vectors * sizeof *sums->border);
}

/* Brings taps that lie past an edge onto the level's stored texels. */
TB_INLINE void
bring_inside (const TbShading *shading, const TbImage *level, TbFilter filter, TbAxisTaps axes[2],
              TbFloats share, TbFloats *border)
{
  const int size[2] = { level->width, level->height };

  TB_EACH (axis, 2)
    wrap_taps (shading->wrap[axis], filter, &axes[axis], size[axis]);

  if (shading->reads_border)
    {
      TB_EACH (axis, 2)
        drop_border_taps (&axes[axis], size[axis]);
      *border +=
          share * (1 - (axes[0].weight[0] + axes[0].weight[1]) * (axes[1].weight[0] + axes[1].weight[1]));
    }

  if (G_UNLIKELY (tb_image_is_sparse (level)))
    TB_EACH (axis, 2)
      TB_EACH (k, 2)
        axes[axis].index[k] =
            clamp_ints (axes[axis].index[k] - level->first_stored[axis], 0, level->n_stored[axis] - 1);
}

TB_INLINE void
find_taps (const TbShading *shading, const TbImage *level, TbFilter filter, const TbCoordinates *at,
           TbFloats share, TbTaps *taps, TbFloats *border)
{
  TbAxisTaps axes[2] = { find_axis_taps (filter, at->st[0], level->width),
                         find_axis_taps (filter, at->st[1], level->height) };
  TbUints i = (TbUints) axes[0].index[0] - level->first_stored[0];
  TbUints j = (TbUints) axes[1].index[0] - level->first_stored[1];
  int span = filter == TB_FILTER_LINEAR ? 2 : 1;
  int last_i = (tb_image_is_sparse (level) ? level->n_stored[0] : level->width) - span;
  int last_j = (tb_image_is_sparse (level) ? level->n_stored[1] : level->height) - span;
  int n_taps = count_taps (filter);

  /* Every wrap leaves an index within the level as it is, and most vectors have no other. */
  if (G_LIKELY (!any_negative ((TbInts) (i | j | (last_i - i) | (last_j - j)))))
    {
      taps->offsets[0] = (TbInts) (j * level->stride + i);
      taps->offsets[2] = taps->offsets[0] + level->stride;
      taps->are_pairs = TRUE;
    }
  else
    {
      bring_inside (shading, level, filter, axes, share, border);
      TB_EACH (k, n_taps)
        taps->offsets[k] = axes[1].index[k / 2] * level->stride + axes[0].index[k % 2];
      taps->are_pairs = !any (axes[0].index[1] != axes[0].index[0] + 1);
    }

  TB_EACH (k, n_taps)
    taps->weights[k] = axes[1].weight[k / 2] * share * axes[0].weight[k % 2];
}

TB_INLINE void
add_taps (const TbShading *shading, const TbRgba *level, TbFilter filter, gboolean is_srgb,
          const TbTaps *taps, TbColors *sum)
{
  int n_taps = count_taps (filter);
  TbUints texels[4];

  if (filter == TB_FILTER_LINEAR && G_LIKELY (taps->are_pairs))
    {
      gather_pairs (level, &taps->offsets[0], &texels[0]);
      gather_pairs (level, &taps->offsets[2], &texels[2]);
    }
  else
    TB_EACH (k, n_taps)
      texels[k] = gather (level, &taps->offsets[k]);

  TB_EACH (c, 4)
    {
      TbFloats total = sum->c[c];

      TB_EACH (k, n_taps)
        total += taps->weights[k] * read_channel (shading, texels[k], c, is_srgb);
      sum->c[c] = total;
    }
}

/* The processor foresees a walk along the texture's rows, but not one across them. */
TB_INLINE gboolean
needs_prefetch (const TbShading *shading, const TbImage *level)
{
  return shading->is_rotated && (gint64) level->width * level->height > TB_CACHED_TEXELS;
}

TB_INLINE void
prefetch_taps (const TbRgba *level, TbFilter filter, const TbTaps *taps)
{
  TB_EACH (lane, TB_LANES)
    __builtin_prefetch (
        level + ((const volatile int *) &taps->offsets[filter == TB_FILTER_LINEAR ? lane % 2 * 2 : 0])[lane]);
}

/* Addresses come first and loads after, so that many cache misses are in flight together. */
TB_INLINE void
add_level_as (const TbShading *restrict shading, TbImage level, TbFilter filter, const TbCoordinates *reduced,
              const TbFloats *shares, int n_vectors, TbSums *restrict sums)
{
  TbTaps taps[TB_BATCH_VECTORS];
  int n = 0;

  for (int v = 0; v < n_vectors; v++)
    if (any (shares[v] > 0))
      {
        find_taps (shading, &level, filter, &reduced[v], shares[v], &taps[n], &sums->border[v]);
        if (needs_prefetch (shading, &level))
          prefetch_taps (level.texels, filter, &taps[n]);
        taps[n++].vector = v;
      }

  if (shading->is_srgb)
    for (int i = 0; i < n; i++)
      add_taps (shading, level.texels, filter, TRUE, &taps[i], &sums->colors[taps[i].vector]);
  else
    for (int i = 0; i < n; i++)
      add_taps (shading, level.texels, filter, FALSE, &taps[i], &sums->colors[taps[i].vector]);
}

/* Adds the level that the whole place `step` stands for, filtered at `reduced`, times `shares`. */
static __attribute__ ((noinline, unused)) void
add_step (const TbShading *restrict shading, int step, const TbCoordinates *reduced, const TbFloats *shares,
          int n_vectors, TbSums *restrict sums)
{
  const TbImage *level = shading->texture->levels[level_of_step (shading, step)];

  if (filter_of_step (shading, step) == TB_FILTER_LINEAR)
    add_level_as (shading, *level, TB_FILTER_LINEAR, reduced, shares, n_vectors, sums);
  else
    add_level_as (shading, *level, TB_FILTER_NEAREST, reduced, shares, n_vectors, sums);
}

/* The whole numbers that enclose every lane of `low` and `high`, which are at least -1. */
TB_INLINE void
find_range (const TbFloats *low, const TbFloats *high, int n_vectors, int *first, int *last)
{
  TbFloats least = low[0];
  TbFloats most = high[0];

  for (int v = 1; v < n_vectors; v++)
    {
      least = min (least, low[v]);
      most = max (most, high[v]);
    }

  TbInts floors = truncate_floats (least + 1) - 1;
  TbInts ceilings = truncate_floats (most);
  ceilings -= to_floats (ceilings) < most;

  *first = floors[0];
  *last = ceilings[0];
  for (int lane = 1; lane < TB_LANES; lane++)
    {
      *first = MIN (*first, floors[lane]);
      *last = MAX (*last, ceilings[lane]);
    }
}

/* Section 11.1.3.5: an incomplete texture reads as opaque black. */
TB_INLINE TbColors
incomplete_color (void)
{
  return (TbColors){ .c[3] = floats (255) };
}

/* Where the pixels of a batch sample the texture. */
typedef struct
{
  int n_vectors;
  TbCoordinates at[TB_BATCH_VECTORS]; /* reduced, unless there are probes to move to first */
  TbProbes probes[TB_BATCH_VECTORS];
  TbFloats places[TB_BATCH_VECTORS];
  int first_step, last_step;
} TbSamples;

/* In a column, an earlier vector may lie in the same 2×2 blocks. Returns it, or -1. */
TB_INLINE int
find_block_twin (const TbShading *shading, const TbBatch *batch, int vector)
{
  int twin = vector - TB_COLUMN_WIDTH / TB_LANES;

  if (twin < 0
      || any ((get_x (batch, twin) != get_x (batch, vector))
              | (find_block_row (shading, get_y (batch, twin))
                 != find_block_row (shading, get_y (batch, vector)))))
    return -1;
  return twin;
}

TB_INLINE void
locate_samples (const TbShading *restrict shading, const TbBatch *restrict batch, TbSamples *restrict samples)
{
  int n_vectors = samples->n_vectors = count_vectors (batch);
  gboolean has_probes = shading->scene->sampler.anisotropy > 1;
  TbFloats *places = samples->places;
  TbFloats inverse_q[TB_BATCH_VECTORS];
  gboolean is_final = !has_probes && !shading->has_shader;

  for (int v = 0; v < n_vectors; v++)
    {
      TbCoordinates at;

      inverse_q[v] = find_coordinates (shading, get_x (batch, v), get_y (batch, v), &at);
      samples->at[v] = is_final ? reduce_coordinates (shading, at) : at;
    }
  if (shading->has_shader)
    run_shader (shading, samples->at, n_vectors);
  for (int v = 0; shading->has_shader && !has_probes && v < n_vectors; v++)
    samples->at[v] = reduce_coordinates (shading, samples->at[v]);

  /* Without perspective, every pixel has the same footprint. */
  int n_distinct =
      shading->needs_lod && (has_probes || shading->has_jumps || !shading->is_affine) ? n_vectors : 1;

  places[0] = floats ((float) shading->scene->sampler.base_level);
  for (int v = 0; shading->needs_lod && v < n_distinct; v++)
    {
      int twin = G_UNLIKELY (shading->has_jumps) && !has_probes ? find_block_twin (shading, batch, v) : -1;

      if (twin >= 0)
        {
          places[v] = places[twin];
          continue;
        }

      TbFootprint footprint =
          find_given_footprint (shading, get_x (batch, v), get_y (batch, v), inverse_q[v]);

      places[v] = find_rho_squared (shading, &footprint, &samples->probes[v]);
    }
  for (int v = 0; shading->needs_lod && v < n_distinct; v++)
    places[v] = find_place (shading, find_lambda (shading, 0.5F * log2_floats (places[v])));

  find_range (places, places, n_distinct, &samples->first_step, &samples->last_step);
  for (int v = n_distinct; v < n_vectors; v++)
    places[v] = places[0];
}

/* add_step(), or what stands in for it. */
typedef void (*TbAddStep) (const TbShading *restrict shading, int step, const TbCoordinates *reduced,
                           const TbFloats *shares, int n_vectors, TbSums *restrict sums);

/* `weights` may be NULL for ones. */
TB_INLINE void
add_steps (const TbShading *restrict shading, const TbSamples *samples, const TbCoordinates *reduced,
           const TbFloats *weights, TbAddStep add, TbSums *restrict sums)
{
  TbFloats shares[TB_BATCH_VECTORS];

  for (int step = samples->first_step; step <= samples->last_step; step++)
    {
      for (int v = 0; v < samples->n_vectors; v++)
        shares[v] = find_share (samples->places[v], step) * (weights ? weights[v] : floats (1));
      add (shading, step, reduced, shares, samples->n_vectors, sums);
    }
}

/* What the texture gives at each sample, before blending. */
TB_INLINE void
filter_samples (const TbShading *restrict shading, const TbSamples *restrict samples, TbAddStep add,
                TbSums *restrict sums)
{
  clear_sums (shading, sums, samples->n_vectors);
  if (shading->scene->sampler.anisotropy == 1)
    {
      add_steps (shading, samples, samples->at, NULL, add, sums);
      return;
    }

  for (int probe = 0; probe < shading->scene->sampler.anisotropy; probe++)
    {
      TbCoordinates reduced[TB_BATCH_VECTORS];
      TbFloats weights[TB_BATCH_VECTORS];
      TbInts has_more = ints (0);

      for (int v = 0; v < samples->n_vectors; v++)
        {
          TbCoordinates at = samples->at[v];

          weights[v] = move_to_probe (shading, &samples->probes[v], probe, &at);
          reduced[v] = reduce_coordinates (shading, at);
          has_more |= samples->probes[v].count > (float) (probe + 1);
        }
      add_steps (shading, samples, reduced, weights, add, sums);
      if (!any (has_more))
        break;
    }
}

/* Fills the last vector with copies of the last pixel, which ask for no level that it does not. */
TB_INLINE void
pad_batch (TbBatch *batch)
{
  /* NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it loses track of what memcpy() has filled */
  TbFloats x = floats (batch->x[batch->count - 1]);
  TbFloats y = floats (batch->y[batch->count - 1]);
  /* NOLINTEND(clang-analyzer-core.CallAndMessage) */

  memcpy (&batch->x[batch->count], &x, sizeof x);
  memcpy (&batch->y[batch->count], &y, sizeof y);
  memset (&batch->pixels[batch->count], 0, sizeof (TbUints));
}
