#include "app/help/tb-help-actions.h"

#include "app/help/tb-help-window.h"

static TbHelpWindow *
find_window (GtkWindow *parent)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (TB_IS_HELP_WINDOW (window) && gtk_window_get_transient_for (window) == parent)
        return TB_HELP_WINDOW (window);
    }
  return NULL;
}

/* A manual that is open already keeps its place, unless the glossary is asked for. */
static void
on_help (GSimpleAction *action, GVariant *unused, gpointer data)
{
  const TbActionContext *context = data;
  gboolean is_glossary = g_str_equal (g_action_get_name (G_ACTION (action)), "glossary");
  const char *link = is_glossary ? "glossary.md" : "window.md";
  TbHelpWindow *window = find_window (context->window);

  if (!window)
    window = tb_help_window_new (context->window, link);
  else if (is_glossary)
    tb_help_window_follow (window, link);
  gtk_window_present (GTK_WINDOW (window));
}

void
tb_help_actions_install (TbActionContext *context)
{
  static const GActionEntry entries[] = { { "help", on_help }, { "glossary", on_help } };

  tb_action_context_add (context, entries, G_N_ELEMENTS (entries));
}
