/* The causes of a spoilt picture, each measured by experiment on the CPU reference.
 *
 * They are taken in the order below. Each is measured on a scene from which those before it have been
 * removed, so that no pixel is blamed twice and one cause cannot hide another. */
#pragma once

#include "analysis/diagnosis/tb-error-stats.h"
#include "analysis/diagnosis/tb-trial-renderer.h"

typedef enum
{
  TB_CAUSE_INCOMPLETE_TEXTURE,
  TB_CAUSE_GRID_MISMATCH,
  TB_CAUSE_GEOMETRY_GAP,
  TB_CAUSE_UV_PRECISION,
  TB_CAUSE_DERIVATIVE_JUMP,
  TB_CAUSE_BLOCK_COMPRESSION,
  TB_CAUSE_BORDER_COLOR,
  TB_CAUSE_OPPOSITE_EDGE,
  TB_CAUSE_CUBE_EDGE,
  TB_CAUSE_CUBE_MISMATCH,
  TB_CAUSE_NOT_TILEABLE,
  TB_CAUSE_MIP_EDGES,
  TB_CAUSE_ALPHA_FRINGE,
  TB_CAUSE_ALPHA_THINNING,
  TB_CAUSE_GAMMA_MIPS,
  TB_CAUSE_MSAA_EXTRAPOLATION,

  /* From here on, a filter reaches past what a tile or cell holds. */
  TB_CAUSE_MIP_MISALIGNED,
  TB_CAUSE_MISSING_OVERLAP,
  TB_CAUSE_MIP_REACH,
  TB_CAUSE_ANISOTROPIC_REACH,
  TB_CAUSE_ROUNDING_TIE,
  TB_CAUSE_ATLAS_NEIGHBOR,
} TbCause;

#define TB_N_CAUSES (TB_CAUSE_ATLAS_NEIGHBOR + 1)

/* A set of causes, a bit for each. */
typedef guint32 TbCauses;

#define TB_CAUSE_BIT(cause) ((TbCauses) 1 << (cause))
#define TB_ALL_CAUSES (TB_CAUSE_BIT (TB_N_CAUSES) - 1)

/* Those that show at joins and edges, and not all over the texture. */
#define TB_SEAM_CAUSES                                                                                       \
  (TB_ALL_CAUSES                                                                                             \
   & ~(TB_CAUSE_BIT (TB_CAUSE_ALPHA_FRINGE) | TB_CAUSE_BIT (TB_CAUSE_ALPHA_THINNING)                         \
       | TB_CAUSE_BIT (TB_CAUSE_GAMMA_MIPS)))

/* "atlas-neighbor" and so on. */
const char *tb_cause_get_name (TbCause cause);

/* Measures each of `causes` in a valid scene, and gives the others no harm. Returns the sum of the totals. */
gint64 tb_causes_measure (TbTrialRenderer *renderer, const TbScene *scene, TbCauses causes,
                          TbErrorStats stats_by_cause[TB_N_CAUSES]);

TbErrorStats tb_cause_measure (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause);

/* Whether the cause does no harm. For a filter that reaches too far, nor may those after it: an overlap that
 * only turns missing-overlap into mip-reach is no cure. */
gboolean tb_cause_is_cured (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause);

/* Takes the cause out of the scene, whatever that costs. FALSE, with the scene as it was, if that would take
 * it past a limit. */
gboolean tb_cause_remove (TbTrialRenderer *renderer, TbScene *scene, TbCause cause);
