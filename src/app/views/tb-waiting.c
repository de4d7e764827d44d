#include "app/views/tb-waiting.h"

/* A frame that comes sooner shows nothing, which would only flicker. */
#define DELAY_MS 350

struct _TbWaiting
{
  TbView parent;

  GtkWidget *card;
  guint delay;
};

G_DEFINE_FINAL_TYPE (TbWaiting, tb_waiting, TB_TYPE_VIEW)

/* The style sheet dims the widgets of class "outdated" in a window of class "waiting". */
static void
set_shown (TbWaiting *self, gboolean is_shown)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));

  g_clear_handle_id (&self->delay, g_source_remove);
  gtk_widget_set_visible (self->card, is_shown);
  if (window)
    (is_shown ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (window, "waiting");
}

static gboolean
on_delay_over (gpointer self)
{
  set_shown (self, !tb_session_is_settled (tb_view_get_session (self)));
  return G_SOURCE_REMOVE;
}

static void
on_busy_changed (TbWaiting *self)
{
  if (!tb_session_is_settled (tb_view_get_session (self)) && !self->delay)
    self->delay = g_timeout_add (DELAY_MS, on_delay_over, self);
}

static void
on_result_changed (TbWaiting *self)
{
  set_shown (self, FALSE);
}

static void
attached (TbView *view)
{
  TbSession *session = tb_view_get_session (view);

  g_signal_connect_object (session, "busy-changed", G_CALLBACK (on_busy_changed), view, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "result-changed", G_CALLBACK (on_result_changed), view,
                           G_CONNECT_SWAPPED);
}

static void
tb_waiting_dispose (GObject *object)
{
  TbSession *session = tb_view_get_session (object);

  if (session)
    g_signal_handlers_disconnect_by_data (session, object);
  g_clear_handle_id (&TB_WAITING (object)->delay, g_source_remove);
  G_OBJECT_CLASS (tb_waiting_parent_class)->dispose (object);
}

static void
tb_waiting_class_init (TbWaitingClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tb_waiting_dispose;
  TB_VIEW_CLASS (klass)->attached = attached;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass), TB_RESOURCES "tb-waiting.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), TbWaiting, card);
}

static void
tb_waiting_init (TbWaiting *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
