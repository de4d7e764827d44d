#include "app/actions/tb-action-context.h"

void
tb_action_context_add (TbActionContext *context, const GActionEntry *entries, int count)
{
  g_action_map_add_action_entries (G_ACTION_MAP (context->window), entries, count, context);
}

void
tb_action_context_watch (TbActionContext *context, const char *signal, GCallback callback, gpointer data)
{
  GClosure *closure = g_cclosure_new_swap (callback, data, NULL);

  g_object_watch_closure (G_OBJECT (context->window), closure);
  g_signal_connect_closure (context->session, signal, closure, FALSE);
}

void
tb_action_context_ask (TbActionContext *context, AdwMessageDialog *dialog, const char *signal,
                       GCallback callback)
{
  GClosure *closure = g_cclosure_new_swap (callback, context, NULL);

  g_object_watch_closure (G_OBJECT (context->window), closure);
  g_signal_connect_closure (dialog, signal, closure, FALSE);
  gtk_window_present (GTK_WINDOW (dialog));
}

const char *
tb_action_context_get_nearby_path (const TbActionContext *context)
{
  const TbDocument *document = tb_session_get_document (context->session);

  return document->path || !document->source ? document->path : tb_source_get_path (document->source);
}

void
tb_action_map_enable (GActionMap *window, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (window, name)), is_enabled);
}
