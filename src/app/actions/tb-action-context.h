/* What actions work on. The window holds one, so a reference to the window keeps it. */
#pragma once

#include "app/views/tb-pane.h"

typedef struct
{
  GtkWindow *window; /* the actions' map, and the dialogs' parent */
  TbSession *session;
  AdwToastOverlay *toasts;
  TbPane *first_pane; /* whose picture is meant while no pane has the focus */
} TbActionContext;

/* Each action gets the context as its data. */
void tb_action_context_add (TbActionContext *context, const GActionEntry *entries, int count);

void tb_action_map_enable (GActionMap *window, const char *name, gboolean is_enabled);

/* Calls `callback` with `data` on one of the session's signals, for as long as the window is there. */
void tb_action_context_watch (TbActionContext *context, const char *signal, GCallback callback,
                              gpointer data);

/* Shows the dialog. On `signal`, `callback` gets the context, the response and the dialog. */
void tb_action_context_ask (TbActionContext *context, AdwMessageDialog *dialog, const char *signal,
                            GCallback callback);

/* The scene file or else the image, where file dialogs start; NULL if there is neither. */
const char *tb_action_context_get_nearby_path (const TbActionContext *context);
