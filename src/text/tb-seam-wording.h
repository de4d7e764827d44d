/* The sentences about seams that the window and the command line both use. Translated. Any thread. */
#pragma once

#include "analysis/diagnosis/tb-finding.h"
#include "analysis/seams/tb-overlap-table.h"
#include "analysis/seams/tb-seam-difference.h"

/* What to say, and perhaps a button to go with it. */
typedef struct
{
  char *sentence;
  char *fix;       /* scene keys for tb_scene_set_all(), or NULL */
  char *fix_label; /* "Use overlap 4" */
} TbSeamSummary;

/* Of the list's view. `diagnosis` gives the reason and the fix, and is NULL while it is not known yet. */
void tb_seam_summary_init (TbSeamSummary *summary, const TbDrawList *list, const TbDifference *seams,
                           const TbDiagnosis *diagnosis);

/* The recommended overlap, with its cost. */
void tb_seam_summary_init_advice (TbSeamSummary *summary, const TbScene *scene, const TbOverlapTable *table,
                                  const TbOverlapAdvice *advice);

/* The other way out, which keeps the overlap and sets the max level. The sentence is NULL if there is none.
 */
void tb_seam_summary_init_max_level (TbSeamSummary *summary, const TbScene *scene,
                                     const TbOverlapAdvice *advice);

void tb_seam_summary_clear (TbSeamSummary *summary);

/* Why a split's overlap is misaligned, or NULL. */
char *tb_seam_wording_dup_misalignment (const TbScene *scene);

/* Whether the image tiles along one axis, with the figures. */
char *tb_seam_wording_dup_tileability (const TbTileability axes[2], int axis);

/* A row's memory: "5.6 MB", or "8.7 MB (+56%)" where it is more than the first row's. */
char *tb_seam_wording_dup_memory (const TbOverlapTable *table, int row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbSeamSummary, tb_seam_summary_clear)
