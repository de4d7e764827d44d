/* All that is known of a view, in one sentence: whether the driver follows the specification, whether there
 * are seams, and what else spoils the picture. Any thread. */
#pragma once

#include "runtime/tb-diagnosis.h"
#include "runtime/tb-result.h"

typedef enum
{
  TB_STANDING_OPEN, /* nothing is known to be wrong, but not everything has been looked at */
  TB_STANDING_WELL, /* everything has, and nothing is wrong */
  TB_STANDING_WRONG,
} TbStanding;

typedef struct
{
  TbStanding standing;
  char *sentence;
  const char *fix, *fix_label; /* scene keys for a button, or NULL; lent by the result or the diagnosis */
  gboolean has_findings;
} TbAssessment;

/* The diagnosis that completes the result's assessment, or NULL if that needs none. */
const TbQueryKind *tb_assessment_choose_query (const TbResult *result);

/* `diagnosis` is of the result's scene, or NULL while there is none. */
void tb_assessment_init (TbAssessment *assessment, const TbResult *result, const TbDiagnosis *diagnosis);
void tb_assessment_clear (TbAssessment *assessment);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbAssessment, tb_assessment_clear)
