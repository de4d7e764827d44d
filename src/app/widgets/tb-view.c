#include "app/widgets/tb-view.h"

typedef struct
{
  TbSession *session;
  int updating;
} TbViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TbView, tb_view, GTK_TYPE_WIDGET)

static TbViewPrivate *
get_private (gpointer view)
{
  return tb_view_get_instance_private (view);
}

static void
update (TbView *self, void (*method) (TbView *self))
{
  TbViewPrivate *priv = get_private (self);

  if (!method || !priv->session || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  priv->updating++;
  method (self);
  priv->updating--;
}

static void
on_document_changed (TbView *self)
{
  update (self, TB_VIEW_GET_CLASS (self)->document_changed);
}

static void
on_display_changed (TbView *self)
{
  update (self, TB_VIEW_GET_CLASS (self)->display_changed);
}

static void
on_result_changed (TbView *self)
{
  update (self, TB_VIEW_GET_CLASS (self)->result_changed);
}

static void
on_pixel_changed (TbView *self)
{
  update (self, TB_VIEW_GET_CLASS (self)->pixel_changed);
}

static void
on_query_changed (TbView *self)
{
  update (self, TB_VIEW_GET_CLASS (self)->query_changed);
}

static const struct
{
  const char *signal;
  void (*handler) (TbView *self);
} changes[] = {
  { "document-changed", on_document_changed }, { "display-changed", on_display_changed },
  { "result-changed", on_result_changed },     { "pixel-changed", on_pixel_changed },
  { "query-changed", on_query_changed },
};

static void
catch_up (TbView *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    changes[i].handler (self);
}

static void
attach (TbView *self, TbSession *session)
{
  get_private (self)->session = g_object_ref (session);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (session, changes[i].signal, G_CALLBACK (changes[i].handler), self,
                             G_CONNECT_SWAPPED);
  if (TB_VIEW_GET_CLASS (self)->attached)
    TB_VIEW_GET_CLASS (self)->attached (self);
  catch_up (self);
}

void
tb_view_attach_all (GtkWidget *widget, TbSession *session)
{
  GtkWidget *next = widget;

  while (next)
    {
      if (TB_IS_VIEW (next) && !get_private (next)->session)
        attach (TB_VIEW (next), session);

      GtkWidget *visited = next;
      next = gtk_widget_get_first_child (visited);
      for (; !next && visited != widget; visited = gtk_widget_get_parent (visited))
        next = gtk_widget_get_next_sibling (visited);
    }
}

TbSession *
tb_view_get_session (gpointer view)
{
  return get_private (view)->session;
}

const TbScene *
tb_view_get_scene (gpointer view)
{
  return tb_session_get_scene (tb_view_get_session (view));
}

const TbDisplayOptions *
tb_view_get_display_options (gpointer view)
{
  return tb_session_get_display_options (tb_view_get_session (view));
}

TbResult *
tb_view_get_result (gpointer view)
{
  return tb_session_get_result (tb_view_get_session (view));
}

gboolean
tb_view_is_updating (gpointer view)
{
  return get_private (view)->updating > 0 || !get_private (view)->session;
}

static void
tb_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tb_view_parent_class)->map (widget);
  catch_up (TB_VIEW (widget));
}

static void
tb_view_dispose (GObject *object)
{
  GtkWidget *child = NULL;

  /* Controls that lose the focus as they go must not write to the scene. */
  get_private (object)->updating++;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))))
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (tb_view_parent_class)->dispose (object);
}

static void
tb_view_finalize (GObject *object)
{
  g_clear_object (&get_private (object)->session);
  G_OBJECT_CLASS (tb_view_parent_class)->finalize (object);
}

static void
tb_view_class_init (TbViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tb_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = tb_view_finalize;
  GTK_WIDGET_CLASS (klass)->map = tb_view_map;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
}

static void
tb_view_init (TbView *self)
{
}
