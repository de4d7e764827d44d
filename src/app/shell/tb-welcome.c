#include "app/shell/tb-welcome.h"

#include <glib/gi18n.h>

#include "app/session/tb-session-load.h"

struct _TbWelcome
{
  TbView parent;
};

G_DEFINE_FINAL_TYPE (TbWelcome, tb_welcome, TB_TYPE_VIEW)

static void
dismiss (GtkWidget *self)
{
  gtk_widget_set_visible (self, FALSE);
}

/* A first change that anyone can see, and that undo takes back. */
static void
on_explore (GtkWidget *self)
{
  dismiss (self);
  g_action_group_change_action_state (G_ACTION_GROUP (gtk_widget_get_root (self)), "show-controls",
                                      g_variant_new_boolean (TRUE));
  tb_session_apply (tb_view_get_session (self), "min-filter=nearest");
  gtk_widget_activate_action (self, "win.view", "s", "before-after");
  tb_session_tell (
      tb_view_get_session (self),
      _ ("Now change any setting. Drag to pan, scroll to zoom, and click a pixel to explain it."), NULL);
}

static void
on_learn (GtkWidget *self)
{
  tb_session_open_lesson (tb_view_get_session (self), "lesson:1");
}

static void
on_fix_a_seam (GtkWidget *self)
{
  gtk_widget_activate_action (self, "win.open", NULL);
}

static void
follow_document (TbView *view)
{
  TbSession *session = tb_view_get_session (view);
  const TbSource *source = tb_session_get_document (session)->source;

  if (tb_session_get_lesson (session) || (source && g_strcmp0 (source->location, TB_FIRST_SAMPLE) != 0))
    dismiss (GTK_WIDGET (view));
}

static void
tb_welcome_class_init (TbWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-welcome.ui");
  gtk_widget_class_bind_template_callback (widget_class, dismiss);
  gtk_widget_class_bind_template_callback (widget_class, on_explore);
  gtk_widget_class_bind_template_callback (widget_class, on_learn);
  gtk_widget_class_bind_template_callback (widget_class, on_fix_a_seam);
}

static void
tb_welcome_init (TbWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
