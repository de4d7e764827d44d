/* A line under a key's control that says why the key has no effect on this view, with a button that sets up
 * one where it has. Nothing moves under the pointer: while that is over the panel, a note opens only under
 * the row that it has just touched, and none closes. */
#pragma once

#include "app/session/tb-session.h"
#include "scene/tb-key.h"

#define TB_TYPE_EFFECT_NOTE (tb_effect_note_get_type ())
G_DECLARE_FINAL_TYPE (TbEffectNote, tb_effect_note, TB, EFFECT_NOTE, GtkBox)

/* For a child of `row`, which has the style class "no-effect" while there is a reason. */
GtkWidget *tb_effect_note_new (TbSession *session, const TbKey *key, GtkWidget *row);

/* From now on it opens only once its row has been clicked or has the focus. */
void tb_effect_note_make_quiet (TbEffectNote *self);

/* NULL where the key has an effect. */
const char *tb_effect_note_get_reason (TbEffectNote *self);
