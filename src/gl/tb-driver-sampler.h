/* Asks the driver what a scene cannot: single samples with chosen derivatives, read back as floats, and what
 * it does with border texels. It has a context of its own, holds one texture, and
 * belongs to the thread that made it. */
#pragma once

#include "gl/tb-driver.h"

#define TB_MAX_SAMPLE_POINTS 4096

/* In texels of level 0, and texels per pixel. */
typedef struct
{
  double u, v;
  double ux, vx;
  double uy, vy;
} TbSamplePoint;

/* From 0 to 1. An sRGB texture gives linear light. */
typedef struct
{
  float red, green, blue, alpha;
} TbSampledColor;

typedef struct TbDriverSampler TbDriverSampler;

/* `info` describes the same device. */
TbDriverSampler *tb_driver_sampler_new (int device, const TbDriverInfo *info, GError **error);
void tb_driver_sampler_free (TbDriverSampler *self);

/* A run of the calls below goes between these two, and its answers hold only if the second succeeds. */
gboolean tb_driver_sampler_begin (TbDriverSampler *self, GError **error);
gboolean tb_driver_sampler_end (TbDriverSampler *self, GError **error);

void tb_driver_sampler_upload (TbDriverSampler *self, const TbTexture *texture, gboolean is_srgb);

/* Uploads one level whose outermost texels are its border. FALSE if the driver refuses. */
gboolean tb_driver_sampler_upload_bordered (TbDriverSampler *self, const TbImage *image);

/* Samples the last upload with the scene's wraps, filters and limits on the level of detail. */
void tb_driver_sampler_sample (TbDriverSampler *self, const TbScene *scene, const TbSamplePoint *points,
                               int n_points, TbSampledColor *colors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbDriverSampler, tb_driver_sampler_free)
