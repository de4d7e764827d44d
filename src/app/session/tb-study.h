/* The latest answer to one slow question about a session's document. It is worked out only when a view asks,
 * and the session's study-changed signal says when it has come. */
#pragma once

#include "app/session/tb-session.h"
#include "runtime/tb-study-kind.h"

typedef struct TbStudy TbStudy;

/* The session keeps one of each kind. */
TbStudy *tb_study_get (TbSession *session, const TbStudyKind *kind);

/* Starts work, unless the answer for the present document is there or on its way. */
void tb_study_update (TbStudy *study, int parameter);

/* Stops work and forgets the answer. */
void tb_study_reset (TbStudy *study);

/* The last answer, even an outdated one, so that a view can dim it and need not flicker. NULL after an error.
 */
gconstpointer tb_study_get_answer (const TbStudy *study);
const GError *tb_study_get_error (const TbStudy *study);

/* Whether the answer, or the error, is that of the present document. */
gboolean tb_study_is_fresh (const TbStudy *study);

gboolean tb_study_is_running (const TbStudy *study);
double tb_study_get_progress (const TbStudy *study);
