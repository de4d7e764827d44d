/* Asks the driver what a scene cannot: single samples with chosen derivatives, read back as floats, and what
 * it does with border texels. It has a context of its own, holds one texture, and
 * belongs to the thread that made it. */
#pragma once

#include "gl/tb-driver.h"

#define TB_PROBE_MAX_POINTS 4096

/* In texels of level 0, and texels per pixel. */
typedef struct
{
  double u, v;
  double ux, vx;
  double uy, vy;
} TbProbePoint;

/* From 0 to 1. An sRGB texture gives linear light. */
typedef struct
{
  float red, green, blue, alpha;
} TbProbeColor;

typedef struct TbDriverProbe TbDriverProbe;

/* `info` describes the same device. */
TbDriverProbe *tb_driver_probe_new (int device, const TbDriverInfo *info, GError **error);
void tb_driver_probe_free (TbDriverProbe *probe);

/* A run of the calls below goes between these two, and its answers hold only if the second succeeds. */
gboolean tb_driver_probe_begin (TbDriverProbe *probe, GError **error);
gboolean tb_driver_probe_end (TbDriverProbe *probe, GError **error);

void tb_driver_probe_upload (TbDriverProbe *probe, const TbTexture *texture, gboolean is_srgb);

/* Uploads one level whose outermost texels are its border. FALSE if the driver refuses. */
gboolean tb_driver_probe_upload_bordered (TbDriverProbe *probe, const TbImage *image);

/* Samples the last upload with the scene's wraps, filters and limits on the level of detail. */
void tb_driver_probe_sample (TbDriverProbe *probe, const TbScene *scene, const TbProbePoint *points,
                             int n_points, TbProbeColor *colors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbDriverProbe, tb_driver_probe_free)
