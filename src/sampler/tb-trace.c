#include "sampler/tb-trace.h"

#include <math.h>

/* Every width gives the same bits, and only the first lane is read. */
#define TB_LANES 4

#include "sampler/tb-raster.h"
#include "sampler/tb-stage-filter.h"

static TbRgba
read_wrapped (const TbShading *shading, const TbImage *level, int i, int j, gboolean *is_border)
{
  const float *border = shading->border;

  *is_border = !shading->texture->has_ring && (i < 0 || j < 0 || i >= level->width || j >= level->height);
  if (*is_border)
    return TB_RGBA (border[0], border[1], border[2], border[3]);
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
    axes[axis] = find_axis_taps (shading->wrap[axis], filter, reduced.st[axis], size[axis]);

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
  filter_samples (shading, &samples, &sums);

  for (int step = samples.first_step; step <= samples.last_step; step++)
    {
      double share = find_share (samples.places[0], step)[0];

      trace->levels[trace->n_levels] = level_of_step (shading, step);
      trace->shares[trace->n_levels++] = share;
      for (int probe = 0; probe < trace->n_probes; probe++)
        {
          TbCoordinates at = *centre;
          double weight =
              shading->scene->anisotropy > 1 ? move_to_probe (shading, &samples.probes[0], probe, &at)[0] : 1;

          record_taps (trace, shading, step, probe, &at, share * weight);
        }
    }
  return resolve_sum (shading, sums.colors[0], &sums.border[0]);
}

static void
trace_footprint (TbTrace *trace, const TbShading *shading, const TbBatch *batch, TbCoordinates *at)
{
  TbFloats inverse_q = find_coordinates (shading, get_x (batch, 0), get_y (batch, 0), at);
  TbFootprint footprint = find_footprint (shading, get_x (batch, 0), get_y (batch, 0), inverse_q);
  TbProbes probes = { floats (1) };
  TbFloats rho_squared = find_rho_squared (shading, &footprint, &probes);

  for (int axis = 0; axis < 2; axis++)
    {
      trace->st[axis] = at->st[axis][0][0];
      trace->d[0][axis] = footprint.d[0][axis][0];
      trace->d[1][axis] = footprint.d[1][axis][0];
    }
  trace->rho = sqrt ((double) rho_squared[0]);
  trace->lambda = find_lambda (shading, 0.5F * log2_floats (rho_squared))[0];
  trace->is_magnified = trace->lambda <= 0;
  trace->filter = trace->is_magnified ? shading->scene->mag_filter : shading->min_filter;
  trace->n_probes = (int) probes.count[0];
}

void
tb_trace_init (TbTrace *trace, const TbDrawList *list, int x, int y)
{
  TbBatch batch = { .count = 1, .x = { (float) x }, .y = { (float) y } };
  TbCoordinates at;
  TbShading shading;

  *trace = (TbTrace){ .x = x, .y = y, .patch = tb_raster_find_patch (list, x, y) };
  trace->pixel = trace->behind = tb_scene_get_background (&list->scene, x, y);
  if (!trace->patch)
    return;

  pad_batch (&batch);
  tb_shading_init (&shading, list, trace->patch);
  trace->texture = shading.texture;
  trace_footprint (trace, &shading, &batch, &at);

  gboolean is_complete = shading.last_level >= 0;
  TbColors filtered = is_complete ? trace_filtering (trace, &shading, &batch, &at) : incomplete_color ();
  TbColors blended =
      is_complete ? blend_colors (&shading, filtered, (TbUints) ints ((int) trace->behind)) : filtered;

  for (int c = 0; c < 4; c++)
    {
      trace->filtered[c] = filtered.c[c][0];
      trace->result[c] = encode_channel (&shading, blended.c[c], c)[0];
    }
  trace->blend = is_complete ? shading.blend : TB_BLEND_OFF;
  trace->pixel = pack_colors (&shading, blended)[0];
}

static int
wrap_any_index (TbWrap wrap, TbFilter filter, double i, int size)
{
  TbDoubles centre = (i + 0.5) / size - (TbDoubles){ 0 };
  TbDoubles s[2] = { reduce_coordinate (wrap == TB_WRAP_CLAMP ? TB_WRAP_CLAMP_TO_BORDER : wrap, centre) };

  return wrap_index (wrap, filter, find_axis_taps (wrap, TB_FILTER_NEAREST, s, size).first, size)[0];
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
