/* MSAA with four samples (OpenGL 4.6, section 14.3.1). Coverage is tested at each sample, and the texture is
 * read once for each patch and pixel. Where samples lie is the driver's choice; these are the standard
 * positions of Vulkan and Direct3D, with their y running up the frame as it does in Mesa. */
#pragma once

#include "sampler/tb-raster.h"
#include "sampler/tb-trace.h"

#define TB_ALL_SAMPLES ((1U << TB_N_SAMPLES) - 1)

typedef struct
{
  TbCoverage centre;
  TbCoverage samples[TB_N_SAMPLES];
} TbSampleCoverage;

/* Without MSAA, every sample is at the centre. */
void tb_multisample_cover (const TbBand *band, const TbPatch *patch, TbSampleCoverage *coverage);

/* A bit for each sample of the pixel that the patch covers. */
guint tb_multisample_get_mask (const TbSampleCoverage *coverage, int x, int y);

/* Where a patch that covers these samples takes its coordinates, from the pixel's centre. */
TbPoint tb_multisample_get_offset (const TbScene *scene, guint mask);

/* The mean of the samples; with sRGB, of their light. */
TbRgba tb_multisample_resolve (const TbScene *scene, const TbRgba samples[TB_N_SAMPLES]);

/* In a band that has been drawn without MSAA, draws again each pixel that some patch covers in part.
 * `shortcuts` may be NULL. */
void tb_multisample_draw_edges (const TbKernel *kernel, const TbBand *band, const TbShortcuts *shortcuts,
                                TbImage *frame);
