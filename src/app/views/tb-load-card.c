#include "app/views/tb-load-card.h"

#include <glib/gi18n.h>

#include "app/session/tb-session-load.h"
#include "lessons/tb-lesson.h"

struct _TbLoadCard
{
  TbView parent;

  GtkWidget *card;
  GtkLabel *label;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE (TbLoadCard, tb_load_card, TB_TYPE_VIEW)

/* NULL unless `name` is the location of one. */
static TbLesson *
read_built_in_lesson (const char *name)
{
  gint64 number = 0;

  if (!g_str_has_prefix (name, TB_LESSON_PREFIX)
      || !g_ascii_string_to_signed (name + strlen (TB_LESSON_PREFIX), 10, 1, tb_lesson_count (), &number,
                                    NULL))
    return NULL;
  return tb_lesson_read_built_in ((int) number, NULL);
}

static void
on_progress (TbLoadCard *self, const char *name, double fraction)
{
  gtk_widget_set_visible (self->card, name != NULL);
  if (!name)
    {
      gtk_progress_bar_set_fraction (self->bar, 0);
      return;
    }

  g_autoptr (TbLesson) lesson = read_built_in_lesson (name);
  g_autofree char *text = g_strdup_printf (_ ("Opening “%s”"), lesson ? lesson->title : name);
  gtk_label_set_text (self->label, text);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->bar, fraction);
  else
    gtk_progress_bar_pulse (self->bar);
}

static void
on_cancel (TbLoadCard *self)
{
  tb_session_cancel_load (tb_view_get_session (self));
}

static void
attached (TbView *view)
{
  g_signal_connect_object (tb_view_get_session (view), "load-progress", G_CALLBACK (on_progress), view,
                           G_CONNECT_SWAPPED);
}

static void
tb_load_card_class_init (TbLoadCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->attached = attached;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-load-card.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLoadCard, card);
  gtk_widget_class_bind_template_child (widget_class, TbLoadCard, label);
  gtk_widget_class_bind_template_child (widget_class, TbLoadCard, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
tb_load_card_init (TbLoadCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
