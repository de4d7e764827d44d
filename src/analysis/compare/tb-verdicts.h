/* Whether each pixel of a frame is one that the specification permits, and why it differs from the reference.
 * Immutable and counted. Any thread. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "analysis/compare/tb-reason.h"
#include "layout/tb-draw-list.h"

/* What a driver must keep. With n bits, a quantity may be off by 2^-n. */
typedef struct
{
  const char *name;
  const char *label;   /* untranslated */
  int coordinate_bits; /* of s and t, relative to their size */
  int subtexel_bits;
  int subpixel_bits; /* of a vertex's position */
  int lod_bits;
  int color_bits;         /* of the result, where anything is filtered */
  int nearest_color_bits; /* where nothing is */
} TbPrecision;

/* The first is the default. Ended by one with no name. */
extern const TbPrecision tb_precisions[];

typedef struct
{
  TbDifference *difference; /* of the judged frame, then the reference */
  const TbPrecision *precision;
  guint8 *reasons; /* a TbReason for each pixel, row by row from the top */
  gint64 by_reason[TB_N_REASONS];
  gint64 by_verdict[TB_N_VERDICTS];
  gboolean is_inconclusive; /* over half of the pixels that quads cover are unjudged */

  /* x and y of the pixel with the largest error among those outside, or among all if none is. */
  int worst[2];
  int worst_error;
} TbVerdicts;

/* `difference` compares the frame to judge with the list's reference. */
TbVerdicts *tb_verdicts_new (const TbDrawList *list, TbDifference *difference, const TbPrecision *precision,
                             GError **error);
TbVerdicts *tb_verdicts_ref (TbVerdicts *verdicts);
void tb_verdicts_unref (TbVerdicts *verdicts);

/* Whether the frame is known to be as the specification permits. */
static inline gboolean
tb_verdicts_pass (const TbVerdicts *verdicts)
{
  return verdicts->by_verdict[TB_VERDICT_OUTSIDE] == 0 && !verdicts->is_inconclusive;
}

static inline TbReason
tb_verdicts_get_reason (const TbVerdicts *verdicts, int x, int y)
{
  return verdicts->reasons[(gssize) y * verdicts->difference->frames[0]->width + x];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbVerdicts, tb_verdicts_unref)
