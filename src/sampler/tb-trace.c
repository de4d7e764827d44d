#include "sampler/tb-trace.h"

#include <math.h>

/* Every width gives the same bits, and only the first lane is read. */
#define TB_LANES 4

#include "sampler/tb-multisample.h"
#include "sampler/tb-stage-filter.h"

static TbRgba
read_wrapped (const TbShading *shading, const TbImage *level, int i, int j, gboolean *is_border)
{
  const float *border = shading->border;

  *is_border = !shading->texture->has_ring && (i < 0 || j < 0 || i >= level->width || j >= level->height);
  if (*is_border)
    return TB_RGBA (border[0], border[1], border[2], border[3]);
  if (tb_image_is_sparse (level))
    {
      i = CLAMP (i - level->first_stored[0], 0, level->n_stored[0] - 1);
      j = CLAMP (j - level->first_stored[1], 0, level->n_stored[1] - 1);
    }
  return level->texels[(gssize) j * level->stride + i];
}

static void
record_taps (TbTrace *trace, const TbShading *shading, int step, int probe, const TbCoordinates *at,
             double share)
{
  const TbImage *level = shading->texture->levels[level_of_step (shading, step)];
  const int size[2] = { level->width, level->height };
  TbFilter filter = filter_of_step (shading, step);
  TbCoordinates reduced = reduce_coordinates (shading, *at);
  TbAxisTaps axes[2];

  for (int axis = 0; axis < 2; axis++)
    {
      axes[axis] = find_axis_taps (filter, reduced.st[axis], size[axis]);
      wrap_taps (shading->wrap[axis], filter, &axes[axis], size[axis]);
    }

  for (int k = 0; k < count_taps (filter); k++)
    {
      TbTap *tap = &trace->taps[trace->n_taps++];

      *tap = (TbTap){ .level = level_of_step (shading, step), .probe = probe, .weight = share };
      for (int axis = 0; axis < 2; axis++)
        {
          int side = k >> axis & 1;

          /* GL_CLAMP alone clamps the coordinate, before there is an index. */
          tap->at[axis] = (shading->wrap[axis] == TB_WRAP_CLAMP ? &reduced : at)->st[axis][0][0] * size[axis];
          tap->unwrapped[axis] =
              floor (tap->at[axis] - (filter == TB_FILTER_LINEAR ? 0.5 : 0) + 0x1p-33) + side;
          tap->index[axis] = CLAMP (axes[axis].index[side][0], -1, size[axis]);
          tap->weight *= axes[axis].weight[side][0];
        }
      tap->rgba = read_wrapped (shading, level, tap->index[0], tap->index[1], &tap->is_border);
    }
}

static TbColors
trace_filtering (TbTrace *trace, const TbShading *shading, const TbBatch *batch, const TbCoordinates *centre)
{
  TbSamples samples;
  TbSums sums;

  locate_samples (shading, batch, &samples);
  filter_samples (shading, &samples, add_step, &sums);

  for (int step = samples.first_step; step <= samples.last_step; step++)
    {
      double share = find_share (samples.places[0], step)[0];

      trace->levels[trace->n_levels] = level_of_step (shading, step);
      trace->shares[trace->n_levels++] = share;
      for (int probe = 0; probe < trace->n_probes; probe++)
        {
          TbCoordinates at = *centre;
          double weight = shading->scene->sampler.anisotropy > 1
                              ? move_to_probe (shading, &samples.probes[0], probe, &at)[0]
                              : 1;

          record_taps (trace, shading, step, probe, &at, share * weight);
        }
    }
  return resolve_sum (shading, sums.colors[0], &sums.border[0]);
}

static void
trace_footprint (TbTrace *trace, const TbShading *shading, const TbBatch *batch, TbCoordinates *at)
{
  TbFloats inverse_q = find_coordinates (shading, get_x (batch, 0), get_y (batch, 0), at);
  TbFootprint exact = find_footprint (shading, get_x (batch, 0), get_y (batch, 0), inverse_q);
  TbFootprint footprint = find_given_footprint (shading, get_x (batch, 0), get_y (batch, 0), inverse_q);
  TbProbes probes = { floats (1) };
  TbFloats rho_squared = find_rho_squared (shading, &footprint, &probes);

  for (int axis = 0; axis < 2; axis++)
    trace->interpolated[axis] = at->st[axis][0][0];
  run_shader (shading, at, 1);

  for (int axis = 0; axis < 2; axis++)
    {
      for (int direction = 0; direction < 2; direction++)
        trace->is_jump |= fabsf (footprint.d[direction][axis][0] - exact.d[direction][axis][0])
                          > shading->base_size[axis] / 2;
      trace->st[axis] = at->st[axis][0][0];
      trace->d[0][axis] = footprint.d[0][axis][0];
      trace->d[1][axis] = footprint.d[1][axis][0];
    }
  trace->rho = sqrt ((double) rho_squared[0]);
  trace->lambda = find_lambda (shading, 0.5F * log2_floats (rho_squared))[0];
  trace->is_magnified = trace->lambda <= 0;
  trace->filter = trace->is_magnified ? shading->scene->sampler.mag_filter : shading->min_filter;
  trace->n_probes = (int) probes.count[0];
}

/* Follows the trace's patch from `offset` and `behind` to `written`. */
static void
trace_fragment (TbTrace *trace, const TbDrawList *list)
{
  TbBatch batch = { 0 };
  TbCoordinates at;
  TbShading shading;

  tb_batch_add (&batch, (float) (trace->x + trace->offset.x), (float) (trace->y + trace->offset.y), 0);
  pad_batch (&batch);
  tb_shading_init (&shading, list, trace->patch);
  trace->texture = shading.texture;
  trace_footprint (trace, &shading, &batch, &at);

  gboolean is_complete = shading.last_level >= 0;
  TbColors filtered = is_complete ? trace_filtering (trace, &shading, &batch, &at) : incomplete_color ();
  TbColors blended = blend_colors (&shading, filtered, (TbUints) ints ((int) trace->behind));

  for (int c = 0; c < 4; c++)
    {
      trace->filtered[c] = filtered.c[c][0];
      trace->result[c] = encode_channel (&shading, blended.c[c], c)[0];
    }
  trace->blend = is_complete ? shading.blend : TB_BLEND_OFF;
  trace->written = pack_colors (&shading, blended)[0];
}

void
tb_trace_init (TbTrace *trace, const TbDrawList *list, int x, int y)
{
  TbBand row = { .list = list, .top = y, .bottom = y + 1 };
  TbRgba background = tb_scene_get_background (&list->scene, x, y);
  TbRgba samples[TB_N_SAMPLES] = { background, background, background, background };
  guint drawn = 0;
  guint followed = 0; /* the samples that the trace's patch still shows in */

  *trace = (TbTrace){ .x = x, .y = y, .behind = background };
  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    {
      TbSampleCoverage coverage;

      tb_multisample_cover (&row, patch, &coverage);
      guint mask = tb_multisample_get_mask (&coverage, x, y);
      gboolean covers_centre = tb_coverage_has (&coverage.centre, x, y);

      followed &= ~mask;
      for (int i = 0; i < TB_N_SAMPLES; i++)
        if (mask >> i & 1)
          {
            TbTrace fragment = {
              .x = x,
              .y = y,
              .behind = samples[i],
              .patch = patch,
              .n_covered = __builtin_popcount (mask),
              .covers_centre = covers_centre,
              .is_overlap = (drawn >> i & 1) != 0,
              .offset = tb_multisample_get_offset (&list->scene, mask),
            };

            trace_fragment (&fragment, list);
            samples[i] = fragment.written;
            if (!followed || (trace->covers_centre && !covers_centre))
              {
                *trace = fragment;
                followed = mask;
              }
          }
      drawn |= mask;
    }

  memcpy (trace->samples, samples, sizeof samples);
  trace->pixel = tb_multisample_resolve (&list->scene, samples);
}

static int
wrap_any_index (TbWrap wrap, TbFilter filter, double i, int size)
{
  TbDoubles centre = (i + 0.5) / size - (TbDoubles){ 0 };
  TbDoubles s[2] = { reduce_coordinate (wrap == TB_WRAP_CLAMP ? TB_WRAP_CLAMP_TO_BORDER : wrap, centre) };

  return wrap_index (wrap, filter, find_axis_taps (TB_FILTER_NEAREST, s, size).index[0], size)[0];
}

TbImage *
tb_trace_read_texels (const TbTrace *trace, const TbDrawList *list, int level, const double *is, int width,
                      const double *js, int height)
{
  const TbImage *image = trace->texture->levels[level];
  TbImage *texels = tb_image_new (width, height);
  g_autofree int *columns = g_new (int, width);
  gboolean is_border = FALSE;
  TbShading shading;

  tb_shading_init (&shading, list, trace->patch);
  for (int x = 0; x < width; x++)
    columns[x] = wrap_any_index (shading.wrap[0], trace->filter, is[x], image->width);

  for (int y = 0; y < height; y++)
    {
      int j = wrap_any_index (shading.wrap[1], trace->filter, js[y], image->height);

      for (int x = 0; x < width; x++)
        tb_image_get_row (texels, y)[x] = read_wrapped (&shading, image, columns[x], j, &is_border);
    }
  return texels;
}
