#include "app/actions/tb-before-after-actions.h"

#include "analysis/seams/tb-seam-difference.h"
#include "app/session/tb-query.h"
#include "runtime/tb-diagnosis.h"

typedef struct
{
  TbActionContext *context;
  TbViewKind other_view; /* that win.compare-last goes back to */
  gboolean awaits_diagnosis;
} Actions;

static void
show_view (TbSession *session, TbViewKind view, TbBeforeKind before)
{
  TbDisplayOptions display = *tb_session_get_display_options (session);

  display.view = view;
  display.before = before;
  tb_session_set_display_options (session, &display);
}

static void
on_hold (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbSession *session = ((Actions *) data)->context->session;

  if (!tb_session_get_document (session)->source)
    return;

  tb_session_set_before (session, tb_session_get_document (session));
  show_view (session, TB_VIEW_KIND_BEFORE_AFTER, TB_BEFORE_HELD);
}

static void
on_compare_last (GSimpleAction *action, GVariant *unused, gpointer data)
{
  Actions *actions = data;
  const TbDisplayOptions *display = tb_session_get_display_options (actions->context->session);
  gboolean is_there = display->view == TB_VIEW_KIND_BEFORE_AFTER && display->before == TB_BEFORE_LAST_CHANGE;

  show_view (actions->context->session, is_there ? actions->other_view : TB_VIEW_KIND_BEFORE_AFTER,
             TB_BEFORE_LAST_CHANGE);
}

static void
on_before (GSimpleAction *action, GVariant *state, gpointer data)
{
  TbSession *session = ((Actions *) data)->context->session;
  gboolean is_held = g_str_equal (g_variant_get_string (state, NULL), "held");

  if (is_held && !tb_session_has_held (session))
    on_hold (NULL, NULL, data);
  else
    show_view (session, TB_VIEW_KIND_BEFORE_AFTER, is_held ? TB_BEFORE_HELD : TB_BEFORE_LAST_CHANGE);
}

static void
follow_display (Actions *actions)
{
  const TbDisplayOptions *display = tb_session_get_display_options (actions->context->session);

  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (actions->context->window), "before")),
      g_variant_new_string (display->before == TB_BEFORE_HELD ? "held" : "last-change"));
  if (display->view != TB_VIEW_KIND_BEFORE_AFTER && !tb_session_get_lesson (actions->context->session))
    actions->other_view = display->view;
}

static void
on_diagnosis_wanted (Actions *actions)
{
  GtkWidget *window = GTK_WIDGET (actions->context->window);

  gtk_widget_activate_action (window, "win.view", "s", "seams");
  gtk_widget_activate_action (window, "win.page", "s", "causes");
  actions->awaits_diagnosis = TRUE;
}

/* A fault such as a fringe is in the ideal too, so the seams' comparison would hide most of it. */
static void
on_answer (Actions *actions)
{
  TbSession *session = actions->context->session;
  const TbQuery *query = tb_query_get (session, &tb_query_diagnosis);
  const TbResult *result = tb_session_get_result (session);

  if (!actions->awaits_diagnosis || !result || !tb_query_is_fresh (query) || !tb_session_is_settled (session))
    return;

  const TbDiagnosis *diagnosis = tb_query_get_answer (query);
  actions->awaits_diagnosis = FALSE;
  if (diagnosis && diagnosis->fix.keys && result->request.compare.comparison == TB_COMPARE_SEAMS
      && !tb_session_get_lesson (session)
      && 2 * tb_seam_difference_count_affected (result->seams) < diagnosis->findings[0].stats.pixels)
    {
      tb_session_preview_cure (session, diagnosis->fix.keys);
      show_view (session, TB_VIEW_KIND_BEFORE_AFTER, TB_BEFORE_CURE);
    }
}

void
tb_before_after_actions_install (TbActionContext *context)
{
  static const GActionEntry entries[] = {
    { "hold", on_hold },
    { "compare-last", on_compare_last },
    { "before", NULL, "s", "'last-change'", on_before },
  };
  Actions *actions = g_new0 (Actions, 1);

  actions->context = context;
  g_object_set_data_full (G_OBJECT (context->session), "tb-before-after", actions, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (context->window), entries, G_N_ELEMENTS (entries), actions);
  tb_action_context_watch (context, "display-changed", G_CALLBACK (follow_display), actions);
  tb_action_context_watch (context, "diagnosis-wanted", G_CALLBACK (on_diagnosis_wanted), actions);
  tb_action_context_watch (context, "query-changed", G_CALLBACK (on_answer), actions);
  tb_action_context_watch (context, "result-changed", G_CALLBACK (on_answer), actions);
}
