#include "app/details/tb-study-bar.h"

#define TICK_MS 150

struct _TbStudyBar
{
  AdwBin parent;

  GtkWidget *bar;
  const TbStudy *study;
  guint ticker;
};

G_DEFINE_FINAL_TYPE (TbStudyBar, tb_study_bar, ADW_TYPE_BIN)

static gboolean
tick (gpointer data)
{
  TbStudyBar *self = data;

  gtk_widget_set_opacity (self->bar, 1);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), tb_study_get_progress (self->study));
  if (!tb_study_is_running (self->study))
    tb_study_bar_watch (self, self->study);
  return G_SOURCE_CONTINUE;
}

void
tb_study_bar_watch (TbStudyBar *self, const TbStudy *study)
{
  self->study = study;
  if (!tb_study_is_running (study))
    {
      g_clear_handle_id (&self->ticker, g_source_remove);
      gtk_widget_set_opacity (self->bar, 0);
    }
  else if (!self->ticker)
    self->ticker = g_timeout_add (TICK_MS, tick, self);
}

static void
tb_study_bar_dispose (GObject *object)
{
  g_clear_handle_id (&TB_STUDY_BAR (object)->ticker, g_source_remove);
  G_OBJECT_CLASS (tb_study_bar_parent_class)->dispose (object);
}

static void
tb_study_bar_class_init (TbStudyBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tb_study_bar_dispose;
}

static void
tb_study_bar_init (TbStudyBar *self)
{
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "opacity", 0.0, NULL);
  gtk_widget_add_css_class (self->bar, "osd");
  adw_bin_set_child (ADW_BIN (self), self->bar);
}
