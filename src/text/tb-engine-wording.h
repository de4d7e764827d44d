/* A cure in an engine's own terms. Translated, apart from code and the names of settings. Any thread. */
#pragma once

#include "analysis/diagnosis/tb-finding.h"
#include "scene/tb-engine.h"

/* What to do for a fix: a line for each step, with no newline after the last. NULL if the
 * choice has no engine or the fix no keys. `is_possible`, which may be NULL, is FALSE if the engine lacks one
 * of the settings, and a line then says so. */
char *tb_engine_wording_dup_steps (const TbEngineChoice *choice, const TbFix *fix, gboolean *is_possible);

/* What to do for one key=value in any engine, or NULL if that depends on the engine. */
const char *tb_engine_wording_get_common_step (const char *setting);

/* Whether the engine has every setting of the fix, and undoes none. TRUE with no engine. */
gboolean tb_engine_wording_is_possible (const TbEngineChoice *choice, const TbFix *fix);

/* A fault of the engine's own that its preset cannot show, and what to do about it; or NULL. */
const char *tb_engine_wording_get_note (const TbEngineChoice *choice);

/* The finding's `n_fixes` fixes in their order, except that those which the engine cannot make come last. */
void tb_engine_wording_rank_fixes (const TbEngineChoice *choice, const TbFinding *finding,
                                   const TbFix *ranked[TB_MAX_CURES]);
