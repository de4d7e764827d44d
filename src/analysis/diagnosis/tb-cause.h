/* The causes of a spoilt picture, each measured by experiment on the CPU reference.
 *
 * They are taken in the order below. Each is measured on a scene from which those before it have been
 * removed, so that no pixel is blamed twice and one cause cannot hide another. */
#pragma once

#include "analysis/diagnosis/tb-error-stats.h"
#include "analysis/diagnosis/tb-trial-renderer.h"

typedef enum
{
  TB_SHOWS_ALL_OVER,
  TB_SHOWS_AT_EDGES,

  /* A filter reaches past what a tile or cell holds. These come last, and are told apart by shortening its
   * reach a step at a time: no levels off the tiles' grid, no levels, no anisotropy, and no filter. */
  TB_SHOWS_PAST_JOINS,
} TbCausePlace;

/* ROW (constant, name, place). tb-cause-class.h says what each one's file holds. */
/* clang-format off */
#define TB_CAUSES(ROW) \
  ROW (INCOMPLETE_TEXTURE, incomplete_texture, TB_SHOWS_AT_EDGES) \
  ROW (GRID_MISMATCH, grid_mismatch, TB_SHOWS_AT_EDGES) \
  ROW (GEOMETRY_GAP, geometry_gap, TB_SHOWS_AT_EDGES) \
  ROW (EDGE_COVERAGE, edge_coverage, TB_SHOWS_AT_EDGES) \
  ROW (UV_PRECISION, uv_precision, TB_SHOWS_AT_EDGES) \
  ROW (DERIVATIVE_JUMP, derivative_jump, TB_SHOWS_AT_EDGES) \
  ROW (BLOCK_COMPRESSION, block_compression, TB_SHOWS_AT_EDGES) \
  ROW (BORDER_COLOR, border_color, TB_SHOWS_AT_EDGES) \
  ROW (OPPOSITE_EDGE, opposite_edge, TB_SHOWS_AT_EDGES) \
  ROW (CUBE_EDGE, cube_edge, TB_SHOWS_AT_EDGES) \
  ROW (CUBE_MISMATCH, cube_mismatch, TB_SHOWS_AT_EDGES) \
  ROW (NOT_TILEABLE, not_tileable, TB_SHOWS_AT_EDGES) \
  ROW (MIP_EDGES, mip_edges, TB_SHOWS_AT_EDGES) \
  ROW (NORMAL_AS_COLOR, normal_as_color, TB_SHOWS_ALL_OVER) \
  ROW (ALPHA_FRINGE, alpha_fringe, TB_SHOWS_ALL_OVER) \
  ROW (ALPHA_THINNING, alpha_thinning, TB_SHOWS_ALL_OVER) \
  ROW (GAMMA_MIPS, gamma_mips, TB_SHOWS_ALL_OVER) \
  ROW (MSAA_EXTRAPOLATION, msaa_extrapolation, TB_SHOWS_AT_EDGES) \
  ROW (MIP_MISALIGNED, mip_misaligned, TB_SHOWS_PAST_JOINS) \
  ROW (MISSING_OVERLAP, missing_overlap, TB_SHOWS_PAST_JOINS) \
  ROW (MIP_REACH, mip_reach, TB_SHOWS_PAST_JOINS) \
  ROW (ANISOTROPIC_REACH, anisotropic_reach, TB_SHOWS_PAST_JOINS) \
  ROW (ROUNDING_TIE, rounding_tie, TB_SHOWS_PAST_JOINS) \
  ROW (ATLAS_NEIGHBOR, atlas_neighbor, TB_SHOWS_PAST_JOINS)
/* clang-format on */

#define TB_CAUSE_ROW_CONSTANT(constant, name, place) TB_CAUSE_##constant,

typedef enum
{
  TB_CAUSES (TB_CAUSE_ROW_CONSTANT) TB_N_CAUSES
} TbCause;

/* A set of causes, a bit for each. */
typedef guint32 TbCauses;

G_STATIC_ASSERT (TB_N_CAUSES < 8 * sizeof (TbCauses));

#define TB_CAUSE_BIT(cause) ((TbCauses) 1 << (cause))
#define TB_ALL_CAUSES (TB_CAUSE_BIT (TB_N_CAUSES) - 1)

/* Those that show at joins and edges, and not all over the texture. */
#define TB_CAUSE_ROW_SEAM(constant, name, place)                                                             \
  | (TbCauses) ((place) != TB_SHOWS_ALL_OVER) << TB_CAUSE_##constant
#define TB_SEAM_CAUSES (0 TB_CAUSES (TB_CAUSE_ROW_SEAM))

#define TB_MAX_CURES 8

#define TB_GALLERY_PREFIX "gallery:"

/* A ready scene that shows one cause. */
typedef struct
{
  const char *cause;
  int rank;                /* in the gallery: the commonest is 1, and equals go in the table's order */
  const char *title;       /* what a person sees; untranslated, as is the description */
  const char *description; /* one line */
  const char *sample;
  const char *keys;      /* for tb_scene_set_implying(); they give a size only if the bug needs it */
  const char *card_keys; /* further keys that bring the fault into a card's small frame; may be NULL */
} TbExhibit;

/* Every cause's, by rank. Ended by one with no cause. Any thread. */
const TbExhibit *tb_causes_get_exhibits (void);

/* "atlas-neighbor" and so on. */
const char *tb_cause_get_name (TbCause cause);

/* Translated. `cured` is the list's scene with the cause's main cure. */
const char *tb_cause_get_title (TbCause cause);
char *tb_cause_dup_sentence (TbCause cause, const TbDrawList *list, const TbScene *cured);

/* Measures each of `causes` in a valid scene, and gives the others no errors. Returns the sum of the totals.
 */
gint64 tb_causes_measure (TbTrialRenderer *renderer, const TbScene *scene, TbCauses causes,
                          TbErrorStats stats_by_cause[TB_N_CAUSES]);

TbErrorStats tb_cause_measure (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause);

/* Whether the cause leaves no errors. For a filter that reaches too far, nor may those after it: an overlap
 * that only turns missing-overlap into mip-reach is no cure. */
gboolean tb_cause_is_cured (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause);

/* Takes the cause out of the scene, whatever that costs. FALSE, with the scene as it was, if that would take
 * it past a limit. */
gboolean tb_cause_remove (TbTrialRenderer *renderer, TbScene *scene, TbCause cause);
