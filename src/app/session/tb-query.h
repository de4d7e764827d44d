/* The latest answer to one slow question about a session's document. It is worked out only when a view asks,
 * and the session's query-changed signal says when it has come. */
#pragma once

#include "app/session/tb-session.h"
#include "runtime/tb-query-kind.h"

typedef struct TbQuery TbQuery;

/* The session keeps one of each kind. */
TbQuery *tb_query_get (TbSession *session, const TbQueryKind *kind);

/* Starts work, unless the answer for the present document is there or on its way. */
void tb_query_update (TbQuery *query, int parameter);

/* Stops work and forgets the answer. */
void tb_query_reset (TbQuery *query);

/* The last answer, even an outdated one, so that a view can dim it and need not flicker. NULL after an error.
 */
gconstpointer tb_query_get_answer (const TbQuery *query);
const GError *tb_query_get_error (const TbQuery *query);

/* Whether the answer, or the error, is that of the present document. */
gboolean tb_query_is_fresh (const TbQuery *query);

gboolean tb_query_is_running (const TbQuery *query);
double tb_query_get_progress (const TbQuery *query);
