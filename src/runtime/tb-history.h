/* The document, and the earlier and later ones that undo and redo reach. */
#pragma once

#include "io/tb-document.h"

typedef struct TbHistory TbHistory;

TbHistory *tb_history_new (const TbDocument *first);
void tb_history_free (TbHistory *history);

/* The present document. Changing it in place records no step. */
TbDocument *tb_history_get (TbHistory *history);

/* The document that so many steps of undo would reach, or NULL. */
const TbDocument *tb_history_peek (const TbHistory *history, int back);

/* Makes a copy of `document` the present one. Changes that come close together with the same `gesture`, which
 * may be any pointer, are one step; NULL always starts a new one. `time` is in microseconds. */
void tb_history_push (TbHistory *history, const TbDocument *document, gconstpointer gesture, gint64 time);

/* `direction` is -1 to undo and 1 to redo. */
gboolean tb_history_can_move (const TbHistory *history, int direction);
void tb_history_move (TbHistory *history, int direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbHistory, tb_history_free)
