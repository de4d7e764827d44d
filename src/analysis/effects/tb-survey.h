/* What a frame reads of each material, judged from the corners of its patches and not from pixels, so that it
 * is cheap enough to repeat while a control is dragged. Immutable. Any thread. */
#pragma once

#include "layout/tb-draw-list.h"

/* Scene keys that leave the choice of level to the footprint alone. */
#define TB_NO_LEVEL_LIMITS "lod-bias=0 min-lod=-1000 max-lod=1000 base-level=0 max-level=1000 mip-count=all"

/* Ranges are indexed low, then high. */
typedef struct
{
  const TbDrawList *list;
  const TbScene *scene; /* the material's own */
  int material;
  int n_patches; /* with none, the rest is not known */

  int size[2];       /* of level 0 */
  double log_rho[2]; /* λ before the bias and the limits, counted from level 0 */
  double stretch;    /* the most that a footprint is longer than it is wide */
  double st[2][2];   /* by axis */
  double area;       /* in pixels, where overlapping faces count twice */
  gboolean is_opaque;
  gboolean is_on_centers; /* every pixel lies on the centre of a texel */
  gboolean cuts_pixels;   /* the edge of a face runs through pixels, and not between them */
  gboolean cuts_blocks;   /* likewise for the 2×2 blocks of pixels that share derivatives */
} TbReading;

typedef struct
{
  TbDrawList *list;
  int n_readings; /* one for each material in view; if none is, one with no patches */
  TbReading readings[];
} TbSurvey;

TbSurvey *tb_survey_new (TbDrawList *list);
void tb_survey_free (TbSurvey *survey);

/* How a sampler reads at one end of the range (OpenGL 4.6, sections 8.14 and 8.15). */
typedef struct
{
  gboolean is_magnified;
  TbFilter filter;
  double level; /* between two where they are blended; -1 if the texture is incomplete */
} TbLookup;

TbLookup tb_reading_look_up (const TbReading *reading, const TbScene *scene, int end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbSurvey, tb_survey_free)
