#include "app/details/tb-query-bar.h"

#define TICK_MS 150

struct _TbQueryBar
{
  AdwBin parent;

  GtkWidget *bar;
  const TbQuery *query;
  guint ticker;
};

G_DEFINE_FINAL_TYPE (TbQueryBar, tb_query_bar, ADW_TYPE_BIN)

static gboolean
tick (gpointer data)
{
  TbQueryBar *self = data;

  gtk_widget_set_opacity (self->bar, 1);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), tb_query_get_progress (self->query));
  if (!tb_query_is_running (self->query))
    tb_query_bar_watch (self, self->query);
  return G_SOURCE_CONTINUE;
}

void
tb_query_bar_watch (TbQueryBar *self, const TbQuery *query)
{
  self->query = query;
  if (!tb_query_is_running (query))
    {
      g_clear_handle_id (&self->ticker, g_source_remove);
      gtk_widget_set_opacity (self->bar, 0);
    }
  else if (!self->ticker)
    self->ticker = g_timeout_add (TICK_MS, tick, self);
}

static void
tb_query_bar_dispose (GObject *object)
{
  g_clear_handle_id (&TB_QUERY_BAR (object)->ticker, g_source_remove);
  G_OBJECT_CLASS (tb_query_bar_parent_class)->dispose (object);
}

static void
tb_query_bar_class_init (TbQueryBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tb_query_bar_dispose;
}

static void
tb_query_bar_init (TbQueryBar *self)
{
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "opacity", 0.0, NULL);
  gtk_widget_add_css_class (self->bar, "osd");
  adw_bin_set_child (ADW_BIN (self), self->bar);
}
