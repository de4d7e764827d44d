/* The least and greatest value that a patch can leave in each channel of a pixel, given those of what lies
 * behind it. That is looser than admit(), but it can be carried from layer to layer. */
#pragma once

#include "sampler/tb-stage-admit.h"
#include "sampler/tb-stage-anisotropy.h"

TB_INLINE TbColors
unpack_colors (const TbShading *shading, TbUints pixels)
{
  TbColors colors;

  TB_EACH (c, 4)
    colors.c[c] = unpack_channel (pixels, c, shading->is_srgb);
  return colors;
}

/* Widens `bounds` by what the texture can give, before blending, and marks the lanes that are too wide. */
TB_INLINE void
bound_samples (const TbShading *shading, const TbTolerance *tolerance, TbSearch extent, const TbBatch *batch,
               TbBounds *bounds, TbInts *is_too_wide)
{
  TbQuestion questions[TB_BATCH_VECTORS];
  TbFloats places[2];
  TbShading clamped = *shading;
  gboolean has_two_clamps = FALSE;

  /* A nearest filter makes GL_CLAMP clamp to the edge, which may hold though anisotropy then filters
   * linearly. */
  for (int axis = 0; shading->min_filter == TB_FILTER_NEAREST && !shading->texture->has_ring && axis < 2;
       axis++)
    if (shading->wrap[axis] == TB_WRAP_CLAMP)
      {
        clamped.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
        has_two_clamps = TRUE;
      }

  /* A driver may also ignore anisotropy. */
  if (extent == TB_SEARCH_ALL)
    search_levels (shading, tolerance, batch, questions, bounds);

  for (int v = 0; v < count_vectors (batch); v++)
    {
      if (extent != TB_SEARCH_ALL)
        pose_question (shading, tolerance, batch, v, &questions[v], &places[0], &places[1]);
      for (int i = 0; shading->scene->sampler.anisotropy > 1 && i <= has_two_clamps; i++)
        bound_anisotropy (i ? &clamped : shading, tolerance, extent, batch, v, &questions[v], &bounds[v]);
      is_too_wide[v] |= questions[v].is_too_wide;
    }
}

TB_INLINE void
include_texels (const TbShading *shading, const TbColorRange *texels, TbInts lanes, TbBounds *bounds)
{
  TbColors low = unpack_colors (shading, (TbUints) ints ((int) texels->low));
  TbColors high = unpack_colors (shading, (TbUints) ints ((int) texels->high));
  TbColors border;

  TB_EACH (c, 4)
    border.c[c] = floats (shading->border[c]);
  include_range (bounds, lanes, &low, &high);
  if (shading->reads_border)
    include_range (bounds, lanes, &border, &border);
}

/* A cutout either keeps the colour, or leaves what is behind; an alpha near the cutoff allows both. */
TB_INLINE TbBounds
cut_bounds (const TbShading *shading, const TbTolerance *tolerance, TbBounds sample, const TbUints behind[2])
{
  float cutoff = (float) shading->scene->cutoff * 255;
  TbInts may_keep = sample.high.c[3] >= cutoff - tolerance->codes;
  TbInts may_drop = sample.low.c[3] <= cutoff + tolerance->codes;
  TbBounds dropped = { unpack_colors (shading, behind[0]), unpack_colors (shading, behind[1]) };
  TbBounds result = empty_bounds ();

  sample.low.c[3] = sample.high.c[3] = floats (255);
  include_range (&result, may_keep, &sample.low, &sample.high);
  include_range (&result, may_drop, &dropped.low, &dropped.high);
  return result;
}

/* Each blend may add an error of its own to those beneath it, by `codes`. A clear sample adds none. */
TB_INLINE void
allow_blending_error (const TbBounds *sample, float codes, TbUints ends[2])
{
  TbInts error = (sample->high.c[3] > 0) & (int) (codes + 0.5F);
  TbUints widened[2] = { { 0 } };

  TB_EACH (end, 2)
    {
      TB_EACH (c, 4)
        widened[end] |=
            (TbUints) clamp_ints ((TbInts) (ends[end] >> 8 * c & 0xff) + (end ? error : -error), 0, 255)
            << 8 * c;
      ends[end] = widened[end];
    }
}

static void
bound (const TbShading *shading, const TbTolerance *tolerance, TbSearch extent, const TbColorRange *texels,
       TbBatch *batch, TbColorRange ranges[TB_BATCH_SIZE])
{
  guint n_sides = shading->scene->shader_wrap == TB_SHADER_WRAP_OFF ? 1 : 4;
  TbBounds samples[TB_BATCH_VECTORS];
  TbInts is_too_wide[TB_BATCH_VECTORS] = { { 0 } };
  TbTolerance sided = *tolerance;

  pad_batch (batch);
  for (int v = 0; v < TB_BATCH_VECTORS; v++)
    samples[v] =
        shading->last_level < 0 ? (TbBounds){ incomplete_color (), incomplete_color () } : empty_bounds ();
  for (sided.jump_sides = 0; shading->last_level >= 0 && sided.jump_sides < n_sides; sided.jump_sides++)
    bound_samples (shading, &sided, extent, batch, samples, is_too_wide);

  for (int v = 0; v < count_vectors (batch); v++)
    {
      TbColorRange *range = &ranges[(gssize) v * TB_LANES];
      int n_lanes = MIN (batch->count - v * TB_LANES, TB_LANES);
      TbUints ends[2] = { { 0 } };

      for (int lane = 0; lane < n_lanes; lane++)
        {
          ends[0][lane] = range[lane].low;
          ends[1][lane] = range[lane].high;
        }
      if (texels)
        include_texels (shading, texels, is_too_wide[v], &samples[v]);
      if (shading->blend != TB_BLEND_CUTOUT)
        allow_blending_error (&samples[v], tolerance->codes / 2, ends);

      TbBounds drawn = shading->blend == TB_BLEND_CUTOUT
                           ? cut_bounds (shading, tolerance, samples[v], ends)
                           : blend_bounds (shading, samples[v], ends[0], ends[1]);
      ends[0] = pack_colors (shading, drawn.low);
      ends[1] = pack_colors (shading, drawn.high);
      for (int lane = 0; lane < n_lanes; lane++)
        range[lane] =
            (TbColorRange){ ends[0][lane], ends[1][lane], range[lane].is_too_wide || is_too_wide[v][lane] };
    }
}
