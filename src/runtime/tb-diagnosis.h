/* Makes a diagnosis: measures each cause, finds its cures, and puts both into words. */
#pragma once

#include "analysis/diagnosis/tb-finding.h"
#include "analysis/scan/tb-scan.h"
#include "runtime/tb-query-kind.h"

/* Looks for `causes`. Each `fix` is one that `engine`, which may be NULL, can make; a finding's only where
 * there is one. Only a diagnosis of TB_ALL_CAUSES takes the time to list each finding's `fixes`. Runs on the
 * thread that builds the list's textures. */
TbDiagnosis *tb_diagnosis_new (const TbDrawList *list, const TbEngineChoice *engine, TbCauses causes,
                               GCancellable *cancellable, GError **error);

/* The same for the worst frame that tb-sweep.h finds. `progress` may be NULL. */
TbDiagnosis *tb_diagnosis_new_sweep (const TbDrawList *list, const TbEngineChoice *engine,
                                     TbProgress *progress, GCancellable *cancellable, GError **error);

/* One finding, with all its cures, for a cause that a scan has seen. FALSE if its renderer has failed. */
gboolean tb_finding_init_sighted (TbFinding *finding, const TbSighting *sighting,
                                  const TbEngineChoice *engine);
void tb_finding_clear (TbFinding *finding);

/* Whether every cause was measured, and none found. */
gboolean tb_diagnosis_is_clean (const TbDiagnosis *diagnosis);

TbDiagnosis *tb_diagnosis_ref (TbDiagnosis *diagnosis);
void tb_diagnosis_unref (TbDiagnosis *diagnosis);

/* Each answers with a TbDiagnosis of all causes. */
extern const TbQueryKind tb_query_diagnosis;
extern const TbQueryKind tb_query_sweep;

/* With one of TB_SEAM_CAUSES. */
extern const TbQueryKind tb_query_seam_causes;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbDiagnosis, tb_diagnosis_unref)
